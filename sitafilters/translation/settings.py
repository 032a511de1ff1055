"""What a user can choose about translation. The commands' options have the same names."""

from dataclasses import dataclass, replace
from pathlib import Path

from sitafilters.errors import SitaError
from sitafilters.formats.model_folder import ModelFolder
from sitafilters.text.scripts import LANGUAGES, Language

TREATMENTS = ("E1", "E2", "E3", "E4")


@dataclass(frozen=True)
class Settings:
    language: Language | None = None
    glossaries: tuple[Path, ...] = ()
    lexicon: Path | None = None
    morphology: tuple[Path, ...] = ()
    cases: Path | None = None
    spellings: Path | None = None
    system: Path | None = None
    ranker: Path | None = None
    language_model: Path | None = None
    treatments: frozenset[str] = frozenset()
    neighbours: Path | None = None
    transliterate_unknown: bool = False
    one_translation: bool = False
    # These come from a moses.ini.
    target_factors: int = 1
    filtered_tables: bool = False  # They hold only the input's own words, so no other can stand in for one.

    def __post_init__(self) -> None:
        if self.language not in (None, *LANGUAGES):
            raise SitaError(f"the language must be {' or '.join(LANGUAGES)}, not {self.language!r}")
        if unknown := sorted(self.treatments.difference(TREATMENTS)):
            raise SitaError(f"there is no treatment {unknown[0]}; choose among {', '.join(TREATMENTS)}")
        if not self.system and (self.treatments or self.transliterate_unknown or self.ranker):
            raise SitaError("only a system folder tells which words are unknown; give --system")
        if self.treatments & {"E3", "E4"} and not self.neighbours:
            raise SitaError("E3 and E4 need --neighbours, a folder made by sita-train neighbours")

    def for_any_text(self) -> "Settings":
        return replace(
            self, language=None, system=None, ranker=None, treatments=frozenset(), transliterate_unknown=False
        )

    def morphology_of(self, language: Language) -> Path | None:
        """Of the folders given, the last for this language."""
        own = (
            path
            for path in self.morphology
            if ModelFolder(path, "morphology").settings["language"] == language
        )
        return [None, *own][-1]
