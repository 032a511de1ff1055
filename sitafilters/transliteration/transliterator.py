"""The most probable spellings of names in the other script."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from sitafilters.errors import SitaError
from sitafilters.formats.model_folder import ModelFolder, shipped
from sitafilters.text.nbest import joined
from sitafilters.text.normalize import lookup_key, normalize
from sitafilters.text.scripts import LANGUAGE_NAMES, SIGNS, SINHALA_CODAS, Language, other
from sitafilters.transliteration.search import Search, Spellings
from sitafilters.transliteration.sounds import script_of

MODEL_KIND = "transliterator"

# No name is longer. What is gets spelt in pieces of whole syllables, which bounds the search's memory.
_LONGEST_RUN = 48
_PIECE = re.compile(f".{{1,{_LONGEST_RUN}}}[{SIGNS}{SINHALA_CODAS}]{{0,4}}")


class Transliterator:
    """Spells with the shipped model for the target language, unless another is named.

    `listed` may give the spellings of a run of letters, by its lookup key, in place of the model.
    """

    def __init__(
        self, target: Language, model: Path | None = None, listed: Callable[[str], Spellings] | None = None
    ) -> None:
        folder = ModelFolder(model or shipped(f"transliterator-{other(target)}-{target}"), MODEL_KIND)
        if folder.settings["target"] != target:
            raise SitaError(f"{folder.path}: this model does not write {LANGUAGE_NAMES[target]}")
        self._source = script_of(other(target))
        self._search = Search(folder, script_of(target))
        self._listed = listed

    def transliterate(self, words: Sequence[str], kind: str = "PERSON", nbest: int = 5) -> list[Spellings]:
        """Each word's spellings and their probabilities, best first; none if it cannot be spelt.

        Whatever is not in the source script, spaces included, is copied. Any kind but LOCATION
        is spelt as a person's name.
        """
        parts = [self._parts(word) for word in words]
        runs = {part: None for word in parts for part in word if isinstance(part, str)}
        spelt = self._search.spell(runs, kind, nbest)
        sequences = (
            [spelt.get(part, []) if isinstance(part, str) else part for part in word] for word in parts
        )
        return [
            each[0][:nbest] if len(each) == 1 else list(joined(list(map(dict, each)), "", nbest).items())
            for each in sequences
        ]

    def _parts(self, word: str) -> list[str | Spellings]:
        """The word from left to right: sounds for the model to spell, and spellings already settled."""
        parts: list[str | Spellings] = []
        for index, text in enumerate(self._source.runs.split(normalize(word))):
            if index % 2:
                key = lookup_key(text)
                if self._listed and (spellings := self._listed(key)):
                    parts.append(spellings)
                else:
                    parts += map(self._source.read, _PIECE.findall(key) if len(key) > _LONGEST_RUN else [key])
            elif text:
                parts.append([(text, 1.0)])
        return parts
