"""Reads the language files, and refuses one that an edit has left unsound."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from sitafilters.errors import InputError, SitaError
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import LANGUAGE_NAMES, Language, language_of

FOLDER = Path(__file__).parent


class Entry(NamedTuple):
    """A row of a language's table."""

    keys: tuple[str, ...]  # of the spellings that are recognised
    written: tuple[str, ...]  # the spellings that are also written, the usual one first
    kind: str
    meanings: tuple[str, ...]


def alternatives(cell: str) -> list[str]:
    return [each.strip() for each in cell.split("|")]


def read_rows(path: Path, width: int) -> Iterator[tuple[int, list[str]]]:
    """Each row's line number and cells."""
    for number, line in enumerate(_text(path).splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            cells = [cell.strip() for cell in line.strip().split("\t")]
            if len(cells) != width or not all(all(alternatives(cell)) for cell in cells):
                raise InputError(path, number, f"expected {width} filled columns with a tab between them")
            yield number, cells


def read_entries(
    language: Language, name: str, kinds: Collection[str] = (), may_repeat: bool = False
) -> list[Entry]:
    """A table of spellings, their kind if the table has `kinds`, and their meaning in English."""
    path = FOLDER / language / f"{name}.tsv"
    entries = []
    lines: dict[str, int] = {}
    for number, (words, *kind, meaning) in read_rows(path, 3 if kinds else 2):
        spellings = alternatives(words)
        keys = tuple(lookup_key(spelling.strip("()")) for spelling in spellings)
        if kind and kind[0] not in kinds:
            raise InputError(path, number, f"the second column must be one of: {', '.join(kinds)}")
        if not meaning.isascii():
            raise InputError(path, number, "the last column must give the meaning in English")
        for key in keys:
            if language_of(key) != language:
                raise InputError(path, number, f"{key} is not in {LANGUAGE_NAMES[language]} letters")
            if key in lines and not may_repeat:
                raise InputError(path, number, f"{key} is on line {lines[key]} already")
            lines[key] = number
        written = tuple(spelling.rstrip("*") for spelling in spellings if not spelling.startswith("("))
        entries.append(Entry(keys, written, "".join(kind), tuple(alternatives(meaning))))
    return entries


class Section:
    """A section of grammar.toml. Each fact is asked for with the type that it must have."""

    def __init__(self, path: Path, name: str, facts: dict[str, Any]) -> None:
        self._place, self._facts = f"{path}: [{name}]", facts.get(name, {})

    def __call__(self, name: str, kind: type) -> Any:
        if not isinstance(value := self._facts.get(name), kind):
            raise SitaError(f"{self._place} needs {name}, as a {kind.__name__}")
        if isinstance(value, list) and len(set(map(str, value))) < len(value):
            raise SitaError(f"{self._place} {name} has an item twice")
        return value

    def compiled(self, name: str, pattern: str) -> re.Pattern[str]:
        try:
            return re.compile(pattern)
        except re.error as error:
            raise SitaError(f"{self._place} {name}: {error}") from error


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(_text(path))
    except tomllib.TOMLDecodeError as error:
        raise SitaError(f"{path}: {error}") from error


def _text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeError as error:
        raise SitaError(f"{path}: the text is not valid utf-8; save it as UTF-8") from error
