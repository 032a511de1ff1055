"""Which case endings of one language stand for which of the other, as parallel text shows."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from sitafilters.formats.model_folder import ModelFolder, shipped
from sitafilters.morphology.case_table import PERSON_CASES, PLACE_CASES, READ_ONLY, Case
from sitafilters.text.scripts import Language

KIND = "cases"
FILE = "cases.json"
NAME_KINDS = ("PERSON", "LOCATION")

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


def shipped_correspondences() -> list[Correspondence]:
    return [Correspondence(*row) for row in ModelFolder(shipped("cases"), KIND).read_json(FILE)]


class CaseMap:
    def __init__(self, source: Language, correspondences: Iterable[Correspondence]) -> None:
        self._counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for kind, si, ta, sightings in correspondences:
            ending, counterpart = (si, ta) if source == "si" else (ta, si)
            self._counts[kind, ending][counterpart] += sightings
            self._counts[_ALL, ending][counterpart] += sightings
        self._priors = {"PERSON": _priors(PERSON_CASES, source), "LOCATION": _priors(PLACE_CASES, source)}
        self.counterparts = lru_cache(maxsize=10_000)(self._counterparts)

    def is_case(self, ending: str, kind: str) -> bool:
        return ending in self._priors[_animacy(kind)]

    def _counterparts(self, ending: str, kind: str) -> dict[str, float]:
        """The other language's endings, with probabilities. Empty if there is no telling."""
        pooled = self._counts.get((_ALL, ending), Counter())
        if priors := self._priors[_animacy(kind)].get(ending):
            own = self._counts.get((_animacy(kind), ending), Counter())
            weights = {
                other: prior + own[other] + _POOLED_WEIGHT * pooled[other] for other, prior in priors.items()
            }
            weights |= {other: _PARTICLE_WEIGHT * weight for other, weight in weights.items() if " " in other}
        elif kind not in NAME_KINDS and pooled.total() >= _LEAST_SIGHTINGS:
            # Plurals and the like, which names do not take, are known from the text alone.
            weights = {other: n for other, n in pooled.items() if other and n > pooled.total() / 3}
        else:
            return {}
        kept = {
            other: weight
            for other, weight in weights.items()
            if weight >= _LEAST_SHARE * max(weights.values())
        }
        return {other: weight / sum(kept.values()) for other, weight in kept.items()}


def _animacy(kind: str) -> str:
    return "PERSON" if kind in ("PERSON", "DESIGNATION") else "LOCATION"


def _priors(cases: list[Case], source: Language) -> dict[str, dict[str, float]]:
    priors: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for si, ta in cases:
        endings, counterparts = (si, ta) if source == "si" else (ta, si)
        for ending in filter(None, endings):
            for counterpart in (each for each in counterparts if each not in READ_ONLY):
                priors[ending].setdefault(counterpart, _PRIOR_SIGHTINGS / (len(priors[ending]) + 1) ** 2)
    return priors
