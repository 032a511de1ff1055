"""What a user can choose about translation. The commands' options have the same names."""

from dataclasses import dataclass
from pathlib import Path

from sitafilters.text.scripts import Language


@dataclass(frozen=True)
class Settings:
    language: Language | None = None
    glossaries: tuple[Path, ...] = ()
    lexicon: Path | None = None
    system: Path | None = None
    language_model: Path | None = None
    treatments: frozenset[str] = frozenset()
    neighbours: Path | None = None
    transliterate_unknown: bool = False
