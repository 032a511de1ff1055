"""The three filters after the tagger: roots, candidate translations, and markup."""

import warnings
from collections import defaultdict
from collections.abc import Iterator

from sitafilters.errors import SitaError
from sitafilters.formats.bio import covered
from sitafilters.formats.lists import Warn
from sitafilters.formats.moses_xml import GLOSSARY, MarkupWriter
from sitafilters.formats.stream import NOTHING, Segment, Sentence
from sitafilters.lexicon.glossary import Glossary
from sitafilters.lexicon.lexicon import Lexicon
from sitafilters.text.scripts import LANGUAGE_NAMES, Language, language_of
from sitafilters.translation.settings import Settings
from sitafilters.translation.system import System
from sitafilters.translation.translator import Translator


class Annotator:
    """Each step adds to the sentences what they lack, and leaves alone what an earlier filter gave them."""

    def __init__(self, settings: Settings, warn: Warn = warnings.warn) -> None:
        self.settings, self._warn = settings, warn
        self.glossary = Glossary(settings.glossaries, warn)
        self.lexicon = Lexicon(settings.lexicon)
        self.system = System(settings.system) if settings.system else None
        split = self.system.split if self.system and self.system.segmenter else None
        self.writer = MarkupWriter(
            split,
            settings.target_factors,
            1 if settings.one_translation else None,
            bool(self.system and self.system.has_tails),
        )
        self._translators: dict[Language, Translator] = {}
        if self.system:
            if settings.language not in (None, self.system.language):
                raise SitaError(
                    f"{settings.system}: this system translates from {LANGUAGE_NAMES[self.system.language]}"
                )
            self.translator(self.system.language)

    def translator(self, language: Language) -> Translator:
        if language not in self._translators:
            terms = self.glossary.terms(language) if self.glossary.files else None
            self._translators[language] = Translator(
                language, self.settings, self.lexicon, terms, self.system
            )
        return self._translators[language]

    def strip(self, sentences: list[Sentence]) -> list[Sentence]:
        for translator, group in self._by_language([each for each in sentences if each.roots is None]):
            for sentence in group:
                factors = [
                    translator.words.factors(sentence, position) if translator else (token, NOTHING)
                    for position, token in enumerate(sentence.tokens)
                ]
                sentence.roots = [root for root, _ in factors]
                sentence.endings = [ending for _, ending in factors]
        return sentences

    def look_up(self, sentences: list[Sentence], unforced: bool = True) -> list[Sentence]:
        wanting = [each for each in sentences if each.segments is None or self.glossary.files]
        for translator, group in self._by_language(wanting):
            found = translator.segments(group, unforced) if translator else [[] for _ in group]
            for sentence, segments in zip(group, found, strict=True):
                if sentence.segments is not None:
                    segments = _overruled(sentence.segments, segments)
                sentence.segments = [each for each in segments if each.candidates]
        return sentences

    def markup(self, sentences: list[Sentence]) -> list[str]:
        return list(map(self.writer.write, self.look_up(sentences, unforced=False)))

    def _by_language(self, sentences: list[Sentence]) -> Iterator[tuple[Translator | None, list[Sentence]]]:
        fixed = self.system.language if self.system else self.settings.language
        groups = defaultdict(list)
        for sentence in sentences:
            found = language_of(" ".join(sentence.tokens))
            if self.system and found not in (fixed, None):
                self._warn(
                    f"some text is {LANGUAGE_NAMES[found]}, which this system translates into, not from"
                )
            groups[fixed or found].append(sentence)
        for language, group in groups.items():
            yield self.translator(language) if language else None, group


def _overruled(given: list[Segment], found: list[Segment]) -> list[Segment]:
    """An earlier filter's segments, with new ones in place of those that a glossary's terms touch."""
    terms = covered(
        each for each in found if not each.candidates or any(p.origin == GLOSSARY for p in each.parts)
    )
    kept = [each for each in given if terms.isdisjoint(covered([each]))]
    free = (terms | covered(given)) - covered(kept)
    return sorted(kept + [each for each in found if free.issuperset(covered([each]))])
