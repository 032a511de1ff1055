"""Which stems translate each other: a shipped table, and what is learnt from sentence pairs."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np

from sitafilters.aligning.terms import stems_of
from sitafilters.formats.credits import credited
from sitafilters.formats.files import read_parallel
from sitafilters.formats.model_folder import ModelFolder, shipped, write_model

KIND = "stems"

# For a stem of either language, the probability of each stem of the other.
Translations = dict[str, dict[str, float]]

_FILE = "translations.json"
_ROUNDS = 5
_LEAST_PROBABILITY = 0.04
# In a corpus, and in the aligner's own pairs, where a wrong one must not vouch for itself.
_LEAST_SIGHTINGS, _LEAST_OWN_SIGHTINGS = 1.5, 3.5
_LONGEST = 60  # stems in a sentence that is learnt from
_MOST_PAIRS = 30_000


@cache
def shipped_translations() -> Translations:
    translations: Translations = ModelFolder(shipped(KIND), KIND).read_json(_FILE)
    return translations


def train_translations(sinhala: Path, tamil: Path, out: Path) -> None:
    table = _learn(read_parallel(sinhala, tamil), _LEAST_SIGHTINGS)
    write_model(
        out,
        KIND,
        {_FILE: json.dumps(table, ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode()},
        description="How likely the stems of common words are to translate each other, by IBM Model 1.",
        sources=credited([sinhala, tamil]),
    )


def adapted(pairs: Iterable[tuple[str, str]]) -> Translations:
    """The shipped table, with whatever these pairs make likelier."""
    table = dict(shipped_translations())
    for stem, learnt in _learn(pairs, _LEAST_OWN_SIGHTINGS).items():
        known = table.get(stem, {})
        table[stem] = known | {each: p for each, p in learnt.items() if p > known.get(each, 0)}
    return table


def _learn(pairs: Iterable[tuple[str, ...]], least_sightings: float) -> Translations:
    stemmed = ((stems_of(si), stems_of(ta)) for si, ta in pairs)
    usable = list(islice((p for p in stemmed if all(0 < len(side) <= _LONGEST for side in p)), _MOST_PAIRS))
    if not usable:
        return {}
    sinhala, tamil = zip(*usable, strict=True)
    return _model_one(sinhala, tamil, least_sightings) | _model_one(tamil, sinhala, least_sightings)


def _model_one(
    sources: Sequence[list[str]], targets: Sequence[list[str]], least_sightings: float
) -> Translations:
    """IBM Model 1. Each target word shares itself out among its sentence's source words and an empty one."""
    stems = ["", *dict.fromkeys(stem for side in (sources, targets) for each in side for stem in each)]
    number = {stem: n for n, stem in enumerate(stems)}
    links, choices = [], []
    for source, target in zip(sources, targets, strict=True):
        own, theirs = (np.array([number[stem] for stem in side]) for side in (["", *source], target))
        links.append((own * len(stems) + theirs[:, None]).ravel())
        choices += [len(own)] * len(theirs)
    entries, entry_of_link = np.unique(np.concatenate(links), return_inverse=True)
    source_of, target_of = np.divmod(entries, len(stems))
    starts = np.cumsum([0, *choices[:-1]])
    probability = np.ones(len(entries))
    for _ in range(_ROUNDS):
        shares = probability[entry_of_link]
        shares /= np.repeat(np.add.reduceat(shares, starts), choices)
        sightings = np.bincount(entry_of_link, shares)
        probability = sightings / np.bincount(source_of, sightings)[source_of]
    table: defaultdict[str, dict[str, float]] = defaultdict(dict)
    is_kept = (probability >= _LEAST_PROBABILITY) & (sightings >= least_sightings) & (source_of > 0)
    for entry in np.flatnonzero(is_kept):
        table[stems[source_of[entry]]][stems[target_of[entry]]] = round(float(probability[entry]), 2)
    return dict(table)
