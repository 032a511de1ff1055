"""The three steps after tagging: roots, candidate translations, and markup."""

import warnings
from collections import defaultdict
from collections.abc import Iterator

from sitafilters.errors import SitaError
from sitafilters.formats.bio import covered
from sitafilters.formats.lists import Warn
from sitafilters.formats.moses_xml import GLOSSARY, MarkupWriter
from sitafilters.formats.stream import NOTHING, Choice, Sentence
from sitafilters.lexicon.glossary import Glossary
from sitafilters.lexicon.lexicon import Lexicon
from sitafilters.text.scripts import LANGUAGE_NAMES, Language, language_of
from sitafilters.translation.direction import Direction
from sitafilters.translation.entity import Part
from sitafilters.translation.official import Hit
from sitafilters.translation.settings import Settings
from sitafilters.translation.system import System


class Annotator:
    """Each step adds to the sentences what they lack, and leaves alone what an earlier filter gave them."""

    def __init__(self, settings: Settings, warn: Warn = warnings.warn) -> None:
        self._settings = settings
        self.glossary = Glossary(settings.glossaries, warn)
        self._glossary = self.glossary if settings.glossaries else None
        self._lexicon = Lexicon(settings.lexicon)
        self.system = System(settings.system) if settings.system else None
        self._writer = MarkupWriter(self.system.split if self.system and self.system.segmenter else None)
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
            terms = self._glossary.terms(language) if self._glossary else None
            self._directions[language] = Direction(
                language, self._lexicon, terms, self.system, self._settings
            )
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

    def look_up(self, sentences: list[Sentence], everyday: bool = True) -> list[Sentence]:
        wanting = [each for each in sentences if each.choices is None or self._glossary]
        for direction, group in self._by_language(wanting):
            if not direction:
                for sentence in group:
                    sentence.choices = sentence.choices or []
                continue
            group = [each for each in group if each.choices is None or direction.finder.hits(each)]
            for sentence, found in zip(group, direction.choices(group, everyday), strict=True):
                if sentence.choices is not None:
                    found = _overruled(sentence.choices, found, direction.finder.hits(sentence))
                sentence.choices = found
        return sentences

    def markup(self, sentences: list[Sentence]) -> list[str]:
        return list(map(self._writer.write, self.look_up(sentences, everyday=False)))

    def parts(self, sentence: Sentence) -> list[Part]:
        direction, _ = next(self._by_language([sentence]))
        return direction.parts(sentence) if direction and sentence.choices else []

    def _by_language(self, sentences: list[Sentence]) -> Iterator[tuple[Direction | None, list[Sentence]]]:
        fixed = self.system.language if self.system else self._settings.language
        groups = defaultdict(list)
        for sentence in sentences:
            groups[fixed or language_of(" ".join(sentence.tokens))].append(sentence)
        for language, group in groups.items():
            yield self.direction(language) if language else None, group


def _overruled(given: list[Choice], found: list[Choice], hits: list[Hit]) -> list[Choice]:
    """An earlier filter's choices, with new ones in place of those that a glossary's terms touch."""
    terms = covered(hits) | covered(each for each in found if each.candidates[0].origin == GLOSSARY)
    kept = [each for each in given if terms.isdisjoint(covered([each]))]
    free = (terms | covered(given)) - covered(kept)
    return sorted(kept + [each for each in found if free.issuperset(covered([each]))])
