"""Mined names as the rows of a glossary, which wait for approval."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import IO, NamedTuple

from sitafilters.aligning.cleaning import misread_among
from sitafilters.aligning.mining import Sighting
from sitafilters.documents.words import known_share
from sitafilters.formats.sheets import WORD_JOINER
from sitafilters.lexicon.keys import phrase_key

UNAPPROVED = "not approved"

_HEADINGS = ["Sinhala", "Tamil", "type", "approval", "count", "other spellings", "example", "its translation"]
_NO_SLIP = 5  # A spelling that is seen so often is meant, however like a misreading it looks.
_MOST_SPELLINGS = 5
_GOOD_EXAMPLE = 100  # characters
_FORMULA = re.compile(r"""(^|[,;])([\s"]*)(?=[=+\-@])""")  # A spreadsheet may begin a cell at , or ;


class Proposal(NamedTuple):
    usual: Sighting
    count_: int
    others: Counter[str]  # other spellings of either side


def proposals(sightings: Iterable[Sighting], least_count: int) -> list[Proposal]:
    """The commonest first. A rarer pair that shares a side with one of them is another spelling of it."""
    groups: defaultdict[tuple[str, str], list[Sighting]] = defaultdict(list)
    for each in sightings:
        groups[_keys(each)].append(each)
    rows = []
    row_with: dict[str, Proposal] = {}
    for group in sorted(groups.values(), key=_weight, reverse=True):
        best = min(group, key=lambda each: abs(len(each.example.si) - _GOOD_EXAMPLE))
        keys = _keys(best)
        if not (row := row_with.get(keys[0]) or row_with.get(keys[1])):
            rows.append(row := Proposal(best, len(group), Counter()))
        for key, text in zip(keys, (best.si, best.ta), strict=True):
            row_with.setdefault(key, row)
            if key not in _keys(row.usual):
                row.others[text] += len(group)
    rows = [row for row in rows if row.count_ >= least_count]
    misread = misread_among(
        [side for row in rows if row.count_ < _NO_SLIP for side in (row.usual.si, row.usual.ta)]
    )
    return [row for row in rows if misread.isdisjoint((row.usual.si, row.usual.ta))]


def _keys(sighting: Sighting) -> tuple[str, str]:
    return phrase_key(sighting.si), phrase_key(sighting.ta)


def _weight(group: list[Sighting]) -> tuple[int, float]:
    """Of two spellings that are as common, the one in known words is less likely to be misread."""
    return len(group), known_share(f"{group[0].si} {group[0].ta}")


def write_proposals(rows: Iterable[Proposal], file: IO[str]) -> None:
    file.write("\ufeff")  # Excel needs it to take the file for UTF-8.
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)
    writer.writerow(_HEADINGS)
    for (si, ta, kind, example), count, others in rows:
        spellings = "; ".join(f"{text} ({times})" for text, times in others.most_common(_MOST_SPELLINGS))
        cells = [si, ta, kind, UNAPPROVED, str(count), spellings, example.si, example.ta]
        writer.writerow(_FORMULA.sub(rf"\1\2{WORD_JOINER}", cell) for cell in cells)
