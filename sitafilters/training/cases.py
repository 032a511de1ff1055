"""Learn which endings correspond, from sentence pairs in which both sides of a listed pair occur."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from sitafilters.errors import SitaError
from sitafilters.formats.credits import credited
from sitafilters.formats.files import read_parallel
from sitafilters.formats.lists import list_files, read_all_pairs
from sitafilters.formats.model_folder import write_model
from sitafilters.lexicon.lexicon import Lexicon
from sitafilters.morphology.cases import FILE, KIND
from sitafilters.systems.correspondences import mine_cases
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import is_word
from sitafilters.text.tokenize import tokenize


def train_cases(sinhala: Path, tamil: Path, lists: Mapping[str, Sequence[Path]], out: Path) -> None:
    """`lists` holds the lists of each kind. A pair keeps the first kind that it is found under."""
    anchors = lexicon_anchors(Lexicon())
    for kind, paths in lists.items():
        for pair in read_all_pairs(paths):
            anchors.setdefault((lookup_key(pair.si), lookup_key(pair.ta)), kind)
    sentences = ((tokenize(si), tokenize(ta)) for si, ta in read_parallel(sinhala, tamil))
    correspondences = mine_cases(sentences, anchors)
    if not correspondences:
        raise SitaError(f"no listed pair occurs in both {sinhala} and {tamil}; is Sinhala given first?")
    rows = ",\n".join(json.dumps(row, ensure_ascii=False) for row in correspondences)
    write_model(
        out,
        KIND,
        {FILE: f"[{rows}]\n".encode()},
        description="How often each Sinhala ending met each Tamil one, on persons, places and other nouns.",
        sources=credited([sinhala, tamil, *list_files(path for paths in lists.values() for path in paths)]),
        scores={"correspondences": len(correspondences)},
    )


def lexicon_anchors(lexicon: Lexicon) -> dict[tuple[str, str], str]:
    # Office holders take the endings that persons do, and carry them more often than bare names.
    kinds = {"LOCATION": "LOCATION", "PERSON": "PERSON", "DESIGNATION": "PERSON"}
    return {
        (key, lookup_key(entry.text)): kinds.get(entry.kind, "WORD")
        for key in sorted(lexicon.all_keys())
        for entry in lexicon.lookup(key)
        if is_word(key, "si") and entry.kind not in ("LETTER", "TITLE")
    }
