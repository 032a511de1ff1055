"""Mined names as the rows of a glossary, which wait for approval."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import IO, NamedTuple

from sitafilters.aligning.cleaning import misread_among
from sitafilters.aligning.mining import Sighting
from sitafilters.documents.words import known_share
from sitafilters.formats.lists import UNAPPROVED
from sitafilters.formats.sheets import WORD_JOINER
from sitafilters.lexicon.keys import phrase_key

_HEADINGS = ["Sinhala", "Tamil", "type", "approval", "count", "other spellings", "example", "its translation"]
_NO_SLIP = 5  # A spelling that is seen so often is meant, however like a misreading it looks.
_MOST_SPELLINGS = 5
_GOOD_EXAMPLE = 100  # characters
_FORMULA = re.compile(r"""(^|[,;])([\s"]*)(?=[=+\-@])""")  # A spreadsheet may begin a cell at , or ;

_Wording = list[Sighting]  # all those that spell both sides alike


class Proposal(NamedTuple):
    usual: Sighting
    count_: int
    others: Counter[str]  # other spellings of either side


def proposals(sightings: Iterable[Sighting], least_count: int) -> list[Proposal]:
    """The commonest first."""
    rows = [row for name in _by_name(sightings) if (row := _proposal(name, least_count))]
    misread = misread_among([side for row in rows if row.count_ < _NO_SLIP for side in _sides(row.usual)])
    return sorted((row for row in rows if misread.isdisjoint(_sides(row.usual))), key=lambda row: -row.count_)


def _by_name(sightings: Iterable[Sighting]) -> list[list[_Wording]]:
    """A wording that shares a side with a commoner one is of the same name."""
    wordings: defaultdict[tuple[str, ...], _Wording] = defaultdict(list)
    for each in sightings:
        wordings[_keys(each)].append(each)
    names: list[list[_Wording]] = []
    name_with: dict[str, list[_Wording]] = {}
    for (si, ta), wording in sorted(wordings.items(), key=lambda each: -len(each[1])):
        if not (name := name_with.get(si) or name_with.get(ta)):
            names.append(name := [])
        name.append(wording)
        name_with.setdefault(si, name)
        name_with.setdefault(ta, name)
    return names


def _proposal(wordings: list[_Wording], least_count: int) -> Proposal | None:
    """The wording whose sides are commonest. Where two are level, known words are less often misread."""
    counts = Counter(key for wording in wordings for each in wording for key in _keys(each))

    def weight(wording: _Wording) -> tuple[int, float]:
        return sum(counts[key] for key in _keys(wording[0])), known_share(" ".join(_sides(wording[0])))

    if not (usual := max((each for each in wordings if len(each) >= least_count), key=weight, default=None)):
        return None
    texts = {phrase_key(side): side for wording in reversed(wordings) for side in _sides(wording[0])}
    others = Counter({texts[key]: count for key, count in counts.items() if key not in _keys(usual[0])})
    return Proposal(
        min(usual, key=lambda each: abs(len(each.example.si) - _GOOD_EXAMPLE)), len(usual), others
    )


def _sides(sighting: Sighting) -> tuple[str, str]:
    return sighting.si, sighting.ta


def _keys(sighting: Sighting) -> tuple[str, ...]:
    return tuple(map(phrase_key, _sides(sighting)))


def write_proposals(rows: Iterable[Proposal], file: IO[str]) -> None:
    file.write("\ufeff")  # Excel needs it to take the file for UTF-8.
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)
    writer.writerow(_HEADINGS)
    for (si, ta, kind, example), count, others in rows:
        spellings = "; ".join(f"{text} ({times})" for text, times in others.most_common(_MOST_SPELLINGS))
        cells = [si, ta, kind, UNAPPROVED, str(count), spellings, example.si, example.ta]
        writer.writerow(_FORMULA.sub(rf"\1\2{WORD_JOINER}", cell) for cell in cells)
