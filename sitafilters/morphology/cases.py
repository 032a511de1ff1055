"""Which case endings of one language stand for which of the other, and how often parallel text has each."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sitafilters.formats.model_folder import ModelFolder, shipped
from sitafilters.languages.endings import PERSON, PLACE, POST, THING, cases
from sitafilters.text.nbest import NBest
from sitafilters.text.scripts import Language, other

KIND = "cases"
FILE = "cases.json"
NAME_KINDS = ("PERSON", "LOCATION")

_NOUNS = {"PERSON": PERSON, "LOCATION": PLACE, "DESIGNATION": POST}
_ALL = ""
_PRIOR_SIGHTINGS = 12  # what the case table's first choice counts as
_POOLED_WEIGHT = 0.03  # what a sighting on any noun counts as
_PARTICLE_WEIGHT = 0.4  # the language model favours an ending written apart, whose words it knows
_LEAST_SIGHTINGS = 20
_LEAST_SHARE = 0.05  # of the best counterpart


class Correspondence(NamedTuple):
    """How often two endings met on pairs of roots. A particle follows its ending after a space."""

    kind: str  # PERSON, LOCATION or WORD
    si: str
    ta: str
    sightings: int


def read_correspondences(model: Path | None = None) -> list[Correspondence]:
    return [Correspondence(*row) for row in ModelFolder(model or shipped("cases"), KIND).read_json(FILE)]


def is_animate(kind: str) -> bool:
    return kind in ("PERSON", "DESIGNATION")


class CaseMap:
    def __init__(self, source: Language, correspondences: Iterable[Correspondence]) -> None:
        self._counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for each in correspondences:
            for kind in (each.kind, _ALL):
                self._counts[kind, getattr(each, source)][getattr(each, other(source))] += each.sightings
        self._priors: defaultdict[tuple[str, str], NBest] = defaultdict(dict)
        for read, written, nouns in cases():
            for priors in (self._priors[noun, ending] for noun in nouns for ending in read[source] if ending):
                for counterpart in written[other(source)]:
                    priors.setdefault(counterpart, _PRIOR_SIGHTINGS / (len(priors) + 1) ** 2)
        self.counterparts = lru_cache(maxsize=10_000)(self._counterparts)

    def is_case(self, ending: str, kind: str) -> bool:
        return (_NOUNS.get(kind, THING), ending) in self._priors

    def _counterparts(self, ending: str, kind: str) -> NBest:
        """The other language's endings, with probabilities. Empty if there is no telling."""
        if not ending:
            return {"": 1.0}
        pooled = self._counts.get((_ALL, ending), Counter())
        if priors := self._priors.get((_NOUNS.get(kind, THING), ending)):
            own = self._counts.get(("PERSON" if is_animate(kind) else "LOCATION", ending), Counter())
            weights = {
                each: prior + own[each] + _POOLED_WEIGHT * pooled[each] for each, prior in priors.items()
            }
            weights |= {each: _PARTICLE_WEIGHT * weight for each, weight in weights.items() if " " in each}
        elif kind not in NAME_KINDS and pooled.total() >= _LEAST_SIGHTINGS:
            # Endings that the table lacks, and that names do not take, are known from the text alone.
            weights = {each: n for each, n in pooled.items() if each and n > pooled.total() / 3}
        else:
            return {}
        kept = {each: n for each, n in weights.items() if n >= _LEAST_SHARE * max(weights.values())}
        return {each: weight / sum(kept.values()) for each, weight in kept.items()}
