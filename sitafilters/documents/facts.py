"""Each language's documents.toml."""

import re
from functools import cache

from sitafilters.languages.tables import FOLDER, Section, read_toml
from sitafilters.text.scripts import LANGUAGES, Language


@cache
def facts(language: Language, section: str) -> Section:
    path = FOLDER / language / "documents.toml"
    return Section(path, section, read_toml(path))


def as_meant(text: str) -> str:
    """Text that was read or typed by its shapes, with the letters that those shapes stand for."""
    for language in LANGUAGES:
        for shapes, letter in facts(language, "letters")("drawn_alike", list):
            text = re.sub(shapes, letter, text)
    return text
