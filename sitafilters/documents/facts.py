"""Each language's documents.toml."""

from functools import cache

from sitafilters.languages.tables import FOLDER, Section, read_toml
from sitafilters.text.scripts import Language


@cache
def facts(language: Language, section: str) -> Section:
    path = FOLDER / language / "documents.toml"
    return Section(path, section, read_toml(path))
