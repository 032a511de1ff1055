"""Typed name lists, and the case endings that names carry."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from sitafilters.errors import SitaError
from sitafilters.formats.files import read_lines
from sitafilters.formats.lists import read_pairs
from sitafilters.text.scripts import LANGUAGE_NAMES, Language, language_of, other
from sitafilters.text.tokenize import tokenize

Names = dict[str, list[tuple[str, ...]]]


def read_names(lists: Iterable[tuple[str, Path]], language: Language) -> Names:
    """The tokens of each type's names, from bilingual lists or files with one name a line."""
    names: Names = {}
    for kind, path in lists:
        lines = list(read_lines(path))
        if any(language_of(word) == other(language) for line in lines for word in line.split()):
            lines = [pair.side(language) for pair in read_pairs(path)]
        if not (found := [tuple(tokenize(line)) for line in lines if language_of(line) == language]):
            raise SitaError(f"{path}: holds no {LANGUAGE_NAMES[language]} name")
        names.setdefault(kind, []).extend(dict.fromkeys(found))
    return names


def main_language(sentences: Sequence[Sequence[str]]) -> Language:
    language = language_of(" ".join(token for tokens in sentences[:1000] for token in tokens))
    if not language:
        raise SitaError("the text is neither Sinhala nor Tamil")
    return language
