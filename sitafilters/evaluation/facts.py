"""How many labelled names a translation has right, and in how many lines it has a wrong figure."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sitafilters.checking.facts import SCALE, FactReader
from sitafilters.errors import InputError
from sitafilters.formats.files import read_lines
from sitafilters.languages.grammar import from_both
from sitafilters.text.normalize import visible
from sitafilters.text.scripts import LANGUAGES, SINHALA, TAMIL, TAMIL_VIRAMA, Language, language_of
from sitafilters.text.tokenize import tokenize
from sitafilters.translation.annotator import Annotator
from sitafilters.translation.settings import Settings

GROUPS = ("all names", "persons and places", "organisations")

_ALIKE = {ord(letter): group[0] for group in from_both("spelling", "scored_alike") for letter in group}
_OVERLOOKED = list(map(re.compile, from_both("spelling", "scored_away")))
_LINKS = from_both("endings", "links")
_LINK_INSIDE = re.compile("|".join(f"(?<=[^{TAMIL_VIRAMA}]){link}(?= {link[0]})" for link in _LINKS))
_GAP = f"(?:[ .,-]*|(?:{'|'.join(_LINKS)}) )"
_THOUSANDS = re.compile("(?<=[0-9]),(?=[0-9]{3})")


class Label(NamedTuple):
    line: int  # from 0
    is_organisation: bool
    stem: str


def read_labels(path: Path, language: Language, lines: int) -> Iterator[Label]:
    """A row is a line number, a type, a note, and the Sinhala and Tamil names with | after each stem."""
    for number, row in enumerate(read_lines(path), 1):
        cells = row.strip().split("\t")
        if len(cells) == 5 and cells[0].isdecimal() and 0 < int(cells[0]) <= lines:
            stem = cells[3 + LANGUAGES.index(language)].partition("|")[0]
            yield Label(int(cells[0]) - 1, cells[1] == "ORGANIZATION", stem)
        elif row.strip():
            raise InputError(
                path, number, "expected a line of the reference, a type, a note, Sinhala and Tamil"
            )


def names_right(labels: Sequence[Label], lines: Sequence[str]) -> dict[str, float]:
    """The per cent of each of the GROUPS that its line has, with any ending."""
    verdicts = defaultdict(list)
    for line, is_organisation, stem in labels:
        letters = (
            re.escape(each) for each in _loose(_LINK_INSIDE.sub("", visible(stem))) if each not in " .,-"
        )
        found = re.search(f"(?<![{SINHALA}{TAMIL}])" + _GAP.join(letters), _loose(visible(lines[line])))
        for group in (GROUPS[0], GROUPS[1 + is_organisation]):
            verdicts[group].append(found is not None)
    return {group: 100 * sum(own) / len(own) for group, own in verdicts.items()}


def _loose(text: str) -> str:
    text = text.translate(_ALIKE)
    for pattern in _OVERLOOKED:
        text = pattern.sub("", text)
    return text


class FigureScorer:
    def __init__(self) -> None:
        annotator = Annotator(Settings())
        self._facts = {each: FactReader(annotator.translator(each).words).facts for each in LANGUAGES}

    def is_wrong(self, source: str, translation: str) -> bool:
        """Whether the runs of digits differ, or the scale words of a line that has digits."""
        digits = _digits(source)
        return digits != _digits(translation) or (
            bool(digits) and self._scales(source) != self._scales(translation)
        )

    def _scales(self, line: str) -> set[str]:
        facts = (self._facts[own](token) for token in tokenize(line) if (own := language_of(token)))
        return {fact.value for each in facts for fact in each if fact.kind == SCALE}


def _digits(line: str) -> Counter[str]:
    return Counter(run.lstrip("0") for run in re.findall("[0-9]+", _THOUSANDS.sub("", line)))
