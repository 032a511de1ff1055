"""Where a sheet's list begins, and which of its columns hold what. Scripts and headings tell."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

from sitafilters.formats.cells import script_of
from sitafilters.formats.kinds import kind_named
from sitafilters.languages.grammar import from_both
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import LANGUAGES, Language, other

Row = list[str]

NEVER_WORDS = frozenset(
    written(words)
    for words in ("never", "never mark", "never mark this", "do not mark")
    for written in (str.lower, str.upper, str.capitalize, str.title)
)
DASHES = frozenset("-–—")

_HEADING_ROWS = 20
_SAMPLE = 1000  # rows

_TYPE_HEADINGS = {"type", "kind", "category", *from_both("headings", "type")}
_LANGUAGE_HEADINGS = {
    language: {language, *english.split(), *from_both("headings", language)}
    for language, english in zip(LANGUAGES, ("sin sinhala sinhalese", "tam tamil"), strict=True)
}
_OTHER_HEADINGS = {
    *"name names word term text source target translation in".split(),
    *from_both("headings", "other"),
}
_HEADINGS = _OTHER_HEADINGS.union(*_LANGUAGE_HEADINGS.values())


class Columns(NamedTuple):
    first: Language  # that of the left column
    left: int
    right: int
    kind: int  # -1 if there is none

    def of(self, language: Language) -> int:
        return self.left if language == self.first else self.right


def first_row(rows: list[Row]) -> int:
    """Where the entries begin: under the headings, if only titles stand above those."""
    pairs = 0
    for number, row in enumerate(rows[:_HEADING_ROWS], 1):
        words = list(map(_words, row))
        headings = [cell for cell in words if cell and cell <= _HEADINGS]
        named = [any(cell & names for cell in headings) for names in _LANGUAGE_HEADINGS.values()]
        # The two languages' words for "Sinhala" are an entry, and so are those for "name" but at the top.
        if all(named) or (len(headings) > 1 and not any(named) and not pairs and not _has_entry(row, words)):
            return 0 if pairs > 1 else number
        pairs += set(LANGUAGES) <= set(map(script_of, row))
    return 0


def find_columns(headings: Row, rows: list[Row]) -> Columns | None:
    """The first two columns that hold a pair, passing over sparse ones such as notes."""

    def doubt(pair: tuple[int, int]) -> list[tuple[bool, bool]]:
        return sorted(((not language_over(headings, i), _repeats(rows, i)) for i in pair), reverse=True)

    headed = {language_over(headings, column): column for column in reversed(range(len(headings)))}
    for pairs_in in (_bilingual_cells, _never_cells):
        if counts := Counter(islice((pair for row in rows for pair in pairs_in(row)), _SAMPLE)):
            full = sorted(pair for pair, count in counts.items() if count > 0.8 * max(counts.values()))
            left, right = min(full, key=doubt)
            break
    else:
        left, right = -1, -1
    if headed.keys() >= set(LANGUAGES) and (left < 0 or not _is_headed(headings, left, right)):
        named = sorted(headed[language] for language in LANGUAGES)
        if left < 0 or any(script_of(cell) for column in named for cell in _cells(rows, column)):
            left, right = named
    if left < 0:
        return None
    votes = Counter(map(script_of, _cells(rows, left)))
    votes.update(other(script) for script in map(script_of, _cells(rows, right)) if script)
    first = max(LANGUAGES, key=lambda language: (votes[language], language_over(headings, left) == language))
    return Columns(first, left, right, _type_column(headings, rows))


def next_list(headings: Row, rows: list[Row], columns: Columns) -> int | None:
    """The column at which a second list begins, beside the first."""
    start = columns.right + 1
    headings, rows = headings[start:], [row[start:] for row in rows[:_SAMPLE]]
    if not any(map(any, map(_bilingual_cells, rows))) or not (found := find_columns(headings, rows)):
        return None
    is_notes = any(_words("".join(headings[i : i + 1])) - _HEADINGS for i in (found.left, found.right))
    # A lone pair beyond the list's columns is a row that has slipped, and is read as one.
    is_sparse = not any(headings) and len(_cells(rows, found.left)) < 2 < len(rows)
    return None if is_notes or is_sparse or _repeats(rows, found.left) else start + found.left


def _words(cell: str) -> set[str]:
    return set(lookup_key(cell).casefold().replace("(", " ").replace(")", " ").split())


def _cells(rows: list[Row], column: int) -> list[str]:
    return [row[column] for row in rows[:_SAMPLE] if len(row) > column and row[column].strip()]


def _repeats(rows: list[Row], column: int) -> bool:
    """As a column of categories does."""
    return 2 * len(set(cells := _cells(rows, column))) < len(cells)


def language_over(headings: Row, column: int) -> str | None:
    words = _words("".join(headings[column : column + 1]))
    return next((language for language, names in _LANGUAGE_HEADINGS.items() if words & names), None)


def _is_headed(headings: Row, *columns: int) -> bool:
    return all(language_over(headings, column) for column in columns)


def _has_entry(row: Row, words: list[set[str]]) -> bool:
    return set(LANGUAGES) <= {
        script_of(cell) for cell, own in zip(row, words, strict=True) if own - _HEADINGS
    }


def _bilingual_cells(row: Row) -> Iterator[tuple[int, int]]:
    scripts = [(column, script) for column, script in enumerate(map(script_of, row)) if script]
    return ((i, j) for (i, first), (j, second) in combinations(scripts, 2) if first != second)


def _never_cells(row: Row) -> Iterator[tuple[int, int]]:
    marks = [column for column, cell in enumerate(row) if cell.strip() in NEVER_WORDS | DASHES]
    return ((min(i, j), max(i, j)) for i in marks[:1] for j, cell in enumerate(row) if script_of(cell))


def _type_column(headings: Row, rows: list[Row]) -> int:
    """The column headed `type`, or else the first that mostly names kinds; -1 if there is none."""
    for column, heading in enumerate(headings):
        if heading.strip().casefold() in _TYPE_HEADINGS:
            return column
    balance: Counter[int] = Counter()
    for row in rows[:_SAMPLE]:
        for column, cell in enumerate(map(str.strip, row)):
            if cell and cell not in NEVER_WORDS and any(map(script_of, row)):
                balance[column] += 1 if kind_named(cell) else -1
    return min((column for column, votes in balance.items() if votes > 0), default=-1)
