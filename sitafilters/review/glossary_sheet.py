"""The glossaries given to a review, as one sheet that keeps all their cells and translates as they do."""

from collections.abc import Iterator

from sitafilters.formats.columns import Columns, language_over
from sitafilters.formats.lists import NEVER, SPARE, USES, WRITTEN_FOR, Table
from sitafilters.lexicon.glossary import Glossary, Terms
from sitafilters.lexicon.keys import phrase_key
from sitafilters.text.scripts import LANGUAGE_NAMES, LANGUAGES, Language

_USE_HEADING = "direction"
_UNNAMED_HEADING = "note"


class GlossarySheet:
    """Later files come first, since they win. The first table keeps its layout, and the rest take it."""

    def __init__(self, glossary: Glossary) -> None:
        tables = [table for tables in reversed(glossary.files) for table in tables]
        self._terms: dict[Language, Terms] = {language: glossary.terms(language) for language in LANGUAGES}
        layout = tables[0].columns if tables else Columns(LANGUAGES[0], 0, 1, -1)
        self.first = layout.first
        self.titles = _titles(tables[0]) if tables else []
        self.headings = _headings(tables[0]) if tables else ["", ""]
        self.columns: dict[str, int] = {language: layout.of(language) for language in LANGUAGES}
        for language in LANGUAGES:
            if language_over(self.headings, layout.of(language)) != language:
                self.headings[layout.of(language)] = LANGUAGE_NAMES[language].lower()
        self.columns["type"] = layout.kind if layout.kind >= 0 else self._new_column("type")
        self.headings[self.columns["type"]] = self.headings[self.columns["type"]] or "type"
        self.rows: list[list[str]] = []
        self._starts: dict[Table, int] = {}
        for table in tables:
            self._starts[table] = len(self.rows) - _title_count(table) * (table is tables[0])
            self.rows += self._fitted(table, is_first=table is tables[0])
        self.columns["use"] = self._use_column()
        for row in self.rows:
            row += [""] * (len(self.headings) - len(row))
        if len(tables) > 1:
            for table in tables:
                self._settle(table)

    def row_for(self, word: str, language: Language) -> int | None:
        """The row to change if this word is corrected: one that is about this word, and no other."""
        if not (row := self._terms[language].rows.get(phrase_key(word))) or row.is_shortened:
            return None
        table, index, _ = row
        is_its_own = (table.uses[index] or WRITTEN_FOR[table.columns.first]) == WRITTEN_FOR[language]
        return (
            self._starts[table] + index if is_its_own and len(table.spellings(index, language)) == 1 else None
        )

    def _new_column(self, heading: str) -> int:
        self.headings.append(heading)
        return len(self.headings) - 1

    def _use_column(self) -> int:
        used = (column for row in self.rows for column, cell in enumerate(row) if cell.strip() in USES)
        if (column := next(used, None)) is not None:
            return column
        is_free = self.headings[-1] == _USE_HEADING and not any(
            "".join(row[len(self.headings) - 1 :]) for row in self.rows
        )
        return len(self.headings) - 1 if is_free else self._new_column(_USE_HEADING)

    def _fitted(self, table: Table, is_first: bool) -> Iterator[list[str]]:
        places = list(range(len(_headings(table)))) if is_first else self._places(table)
        for index in range(_title_count(table) * is_first, len(table.rows)):
            cells = table.rows[index] + [""] * (len(places) - len(table.rows[index]))
            if moved := table.moved.get(index):
                cells = _put_back(cells, moved, table.columns)
            row = [""] * len(self.headings)
            for place, cell in zip(places, cells, strict=True):
                row[place] = cell
            yield row

    def _places(self, table: Table) -> list[int]:
        """Our column for each of the table's. Other columns share one of ours if they share its heading."""
        known = {table.columns.of(language): self.columns[language] for language in LANGUAGES}
        known[table.columns.kind] = self.columns["type"]
        taken = set(self.columns.values())
        places = []
        for column, heading in enumerate(_headings(table)):
            heading = heading or _UNNAMED_HEADING
            alike = (i for i, ours in enumerate(self.headings) if ours == heading and i not in taken)
            place = known.get(column, next(alike, None))
            places.append(self._new_column(heading) if place is None else place)
            taken.add(places[-1])
        return places

    def _settle(self, table: Table) -> None:
        """Rows of separate lists may disagree, as those of one may not. Those that lose a word are marked."""
        for index in range(len(table.rows)):
            lost = [language for language in LANGUAGES if self._loses(table, index, language)]
            if lost:
                won = [
                    language
                    for language in LANGUAGES
                    if language not in lost and table.sides[language][index]
                ]
                row = self.rows[self._starts[table] + index]
                row[:] = ["" if cell.strip() in USES else cell for cell in row]
                row[self.columns["use"]] = WRITTEN_FOR[won[0]] if won else SPARE

    def _loses(self, table: Table, index: int, language: Language) -> bool:
        return _is_entry(table, index) and any(
            self._terms[language].is_overruled(table, index, text)
            for text in table.spellings(index, language)
        )


def _is_entry(table: Table, index: int) -> bool:
    return all(side[index] for side in table.sides.values()) or table.kinds[index] == NEVER


def _title_count(table: Table) -> int:
    """How many rows of a table without headings stand above its first entry."""
    return 0 if table.top else next((i for i in range(len(table.rows)) if _is_entry(table, i)), 0)


def _titles(table: Table) -> list[list[str]]:
    return table.top[:-1] or table.rows[: _title_count(table)]


def _headings(table: Table) -> list[str]:
    headings = table.top[-1] if table.top else []
    width = max(*map(len, [headings, *table.rows]), table.columns.right + 1)
    return headings + [""] * (width - len(headings))


def _put_back(cells: list[str], moved: tuple[int, int], columns: Columns) -> list[str]:
    """The cells, with the two sides in their columns and the others in their order around them."""
    rest = [cell for column, cell in enumerate(cells) if column not in moved]
    rest.insert(columns.left, cells[moved[0]])
    rest.insert(columns.right, cells[moved[1]])
    return rest
