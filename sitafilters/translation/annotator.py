"""The three steps after tagging: roots, candidate translations, and markup."""

from collections import defaultdict
from collections.abc import Iterator

from sitafilters.errors import SitaError
from sitafilters.formats.moses_xml import STAND_INS, format_markup
from sitafilters.formats.stream import NOTHING, Sentence
from sitafilters.lexicon.lexicon import Lexicon
from sitafilters.text.scripts import LANGUAGE_NAMES, Language, language_of
from sitafilters.translation.direction import Direction
from sitafilters.translation.settings import Settings
from sitafilters.translation.system import System


class Annotator:
    """Each step adds to the sentences what they lack, and leaves alone what an earlier filter gave them."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._lexicon = Lexicon(settings.lexicon)
        self.system = System(settings.system) if settings.system else None
        self._directions: dict[Language, Direction] = {}
        if self.system:
            if settings.language not in (None, self.system.language):
                raise SitaError(
                    f"{settings.system}: this system translates from {LANGUAGE_NAMES[self.system.language]}"
                )
            self.direction(self.system.language)
        elif settings.treatments or settings.transliterate_unknown:
            raise SitaError("only a system folder tells which words are unknown; give --system")

    def direction(self, language: Language) -> Direction:
        if language not in self._directions:
            self._directions[language] = Direction(language, self._lexicon, self.system, self._settings)
        return self._directions[language]

    def strip(self, sentences: list[Sentence]) -> list[Sentence]:
        for direction, group in self._by_language([each for each in sentences if each.roots is None]):
            for sentence in group:
                factors = [
                    direction.roots.factors(sentence, position) if direction else (token, NOTHING)
                    for position, token in enumerate(sentence.tokens)
                ]
                sentence.roots = [root for root, _ in factors]
                sentence.endings = [ending for _, ending in factors]
        return sentences

    def look_up(self, sentences: list[Sentence]) -> list[Sentence]:
        for direction, group in self._by_language([each for each in sentences if each.candidates is None]):
            found = direction.candidates(group) if direction else [[] for _ in group]
            for sentence, candidates in zip(group, found, strict=True):
                sentence.candidates = candidates
                if self.system:
                    _spell_as_corpus(sentence, self.system)
        return sentences

    def markup(self, sentences: list[Sentence]) -> list[str]:
        self.look_up(sentences)
        split = self.system.split if self.system and self.system.segmenter else None
        return [format_markup(sentence, split) for sentence in sentences]

    def _by_language(self, sentences: list[Sentence]) -> Iterator[tuple[Direction | None, list[Sentence]]]:
        fixed = self.system.language if self.system else self._settings.language
        groups = defaultdict(list)
        for sentence in sentences:
            groups[fixed or language_of(" ".join(sentence.tokens))].append(sentence)
        for language, group in groups.items():
            yield self.direction(language) if language else None, group


def _spell_as_corpus(sentence: Sentence, system: System) -> None:
    sentence.candidates = [
        each if each.origin in STAND_INS else each._replace(text=system.spell(each.text))
        for each in sentence.candidates or ()
    ]
