"""A system folder: what one trained Moses system can translate, and what its corpus teaches."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sitafilters.formats.model_folder import ModelFolder
from sitafilters.formats.word_table import WordTable
from sitafilters.morphology.cases import FILE as CASES_FILE
from sitafilters.morphology.cases import Correspondence
from sitafilters.morphology.fragments import Fragments
from sitafilters.morphology.segmenter import Segmenter
from sitafilters.morphology.suffix_model import SuffixModel
from sitafilters.text.cache import WordCache
from sitafilters.text.nbest import NBest
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import Language, language_of

KIND = "system"
SEGMENTER = "segmenter"
WHOLE_NAMES = "whole-names"
LONGEST_PHRASE = 3


class Translations(NamedTuple):
    occurrences: float
    options: NBest


class System:
    def __init__(self, path: Path) -> None:
        self.folder = folder = ModelFolder(path, KIND)
        self.language: Language = folder.settings["source"]
        self.function_words = frozenset(folder.settings["function_words"])
        self.language_model = Path(model) if (model := folder.settings["language_model"]) else None
        self.correspondences = [Correspondence(*row) for row in folder.read_json(CASES_FILE)]
        self._pieces = Segmenter(path / SEGMENTER) if folder.settings["segmented"] else None
        self.fragments = Fragments() if folder.settings.get("fragmented") else None
        self.segmenter = self._pieces or self.fragments
        self.has_tails: bool = folder.settings.get("has_tails", False)
        self.translations = WordTable(folder, "translations")
        self.endings = SuffixModel(WordTable(folder, "endings").get)
        self.tails = SuffixModel(WordTable(folder, "tails").get)
        self._known = WordTable(folder, "known")
        self._variants = WordTable(folder, "variants")
        self._names = WordTable(folder, "names")
        self._target = WordTable(folder, "target")
        # Folders from before these tables existed do without them.
        self.unsafe, self.whole_names = (
            WordTable(folder, name) if f"{name}.keys" in folder.files else None
            for name in ("unsafe", WHOLE_NAMES)
        )
        self._drops_joiners: bool = folder.settings["drops_joiners"]
        self.knows = WordCache(self._knows, 50_000).__getitem__

    def covers(self, tokens: Sequence[str], position: int) -> bool:
        """Whether the decoder has a phrase for the token, alone or with the tokens beside it."""
        return self.knows(tokens[position]) or any(
            " ".join(tokens[start : start + length]) in self._known
            for length in range(2, LONGEST_PHRASE + 1)
            for start in range(max(position - length + 1, 0), position + 1)
        )

    def split(self, word: str) -> list[str]:
        """The pieces that the table was trained on. An unknown source word stays whole, to come out whole."""
        if not self.segmenter or (
            self._pieces and language_of(word) == self.language and not self.knows(word)
        ):
            return [word]
        return self.segmenter.split(word)

    def translate(self, key: str) -> Translations:
        return Translations(*self.translations.get(key) or (0, {}))

    def variant(self, key: str) -> str | None:
        """The commonest known token with this lookup key or loose key."""
        return self._variants.get(key)  # type: ignore[no-any-return]

    def name(self, root: str) -> NBest:
        """The corpus's translations of a name's root."""
        return self._names.get(root) or {}

    def spellings(self, root: str) -> NBest:
        """How often the corpus has each translation of a root that may be a name."""
        occurrences, options = self.translate(root)
        return {text: p * max(occurrences, 1) for text, p in (self.name(root) or options).items()}

    def target_occurrences(self, key: str) -> int:
        """How often the target text has the word, or a word and the function word after it."""
        count: int = (self._target.get(key) or [0])[0]
        return count

    def spell(self, text: str) -> str:
        """Each word as the corpus most often spells it, so that the language model recognises it."""
        return " ".join(map(self._spell_word, text.split(" ")))

    def _spell_word(self, word: str) -> str:
        key = lookup_key(word)
        if record := self._target.get(key):
            return record[1] if len(record) > 1 else key
        return key or word if self._drops_joiners else word

    def _knows(self, token: str) -> bool:
        pieces = self._pieces.split(token) if self._pieces else [token]
        return all(piece in self._known for piece in pieces)
