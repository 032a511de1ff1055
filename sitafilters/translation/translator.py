"""From a tagged sentence to its segments, in one direction. docs/stages.md follows a line through it."""

from functools import partial

from sitafilters.figures.finder import FigureFinder
from sitafilters.figures.writer import FigureWriter
from sitafilters.formats.stream import Segment, Sentence
from sitafilters.lexicon.glossary import Terms
from sitafilters.lexicon.lexicon import Lexicon
from sitafilters.morphology.analyser import Analyser
from sitafilters.morphology.cases import CaseMap, read_correspondences
from sitafilters.text.cache import BatchCache
from sitafilters.text.scripts import Language, other
from sitafilters.translation.inflect import Inflection
from sitafilters.translation.listed import CORPUS, ListedNames
from sitafilters.translation.marking import Marker
from sitafilters.translation.mentions import FIGURE, Mention, MentionFinder
from sitafilters.translation.names import NameTranslator
from sitafilters.translation.persons import PersonFinder
from sitafilters.translation.segments import SegmentWriter
from sitafilters.translation.settings import Settings
from sitafilters.translation.short_lines import ShortLines
from sitafilters.translation.system import System
from sitafilters.translation.terms import TermFinder
from sitafilters.translation.titles import Titles
from sitafilters.translation.words import Words
from sitafilters.transliteration.speller import Speller, read_evidence


class Translator:
    def __init__(
        self,
        language: Language,
        settings: Settings,
        lexicon: Lexicon,
        terms: Terms | None,
        system: System | None,
    ) -> None:
        source, target = (
            Analyser.load(each, settings.morphology_of(each)) for each in (language, other(language))
        )
        cases = CaseMap(
            language, read_correspondences(settings.cases) + (system.correspondences if system else [])
        )
        self.speller = speller = Speller(
            language, *read_evidence(settings.spellings), system.spellings if system else None
        )
        self.words = words = Words(source, lexicon, cases, speller)
        inflection = Inflection(target, cases, system, settings.language_model)
        listed = ListedNames(lexicon, words, inflection)
        whole = None
        if system and system.whole_names:
            whole = ListedNames(Lexicon(system.whole_names), words, inflection, CORPUS)
        self.figures = FigureFinder(
            source.grammar, lambda key: ((each.root, each.ending) for each in words.readings(key, True))
        )

        self.mentions = MentionFinder(
            words,
            listed,
            self.figures,
            None if settings.treatments else PersonFinder(words, speller),
            TermFinder(terms, words, listed, inflection) if terms else None,
            ShortLines(words, speller),
        )
        self._names = NameTranslator(words, listed, whole, speller)
        self._marker = Marker(words, lexicon, bool(settings.lexicon), system)
        self._writer = SegmentWriter(
            words,
            inflection,
            Titles(source.grammar, target.grammar, speller),
            FigureWriter(self.figures, source.grammar, target.grammar, inflection.forms, self._names.letters),
            speller,
            system,
        )
        self._segments = {each: BatchCache(partial(self._translate, each), 15_000) for each in (False, True)}
        self.unknown = None
        if system:
            from sitafilters.translation.unknown.guesser import UnknownWords  # Few runs need it.

            self.unknown = UnknownWords(system, settings, lexicon, words, inflection, speller)

    def segments(self, sentences: list[Sentence], unforced: bool) -> list[list[Segment]]:
        """Each sentence's segments, in order; those that are left to the decoder too, if asked for."""
        mentions = list(map(self.mentions.find, sentences))
        known = self._segments[unforced].covering(mention for placed in mentions for _, mention in placed)
        found = [
            [
                Segment(offset + start, offset + end, candidates, parts)
                for offset, mention in placed
                for start, end, candidates, parts in known[mention]
            ]
            for placed in mentions
        ]
        if self.unknown:
            self.unknown.fill(sentences, found)
        return found

    def _translate(self, unforced: bool, mentions: list[Mention]) -> list[list[Segment]]:
        """The segments of mentions that have not been seen before, counted from the start of each."""
        names = [mention for mention in mentions if mention.kind != FIGURE]
        segments = {mention: self._writer.figure(mention) for mention in mentions if mention.kind == FIGURE}
        for mention, parts in zip(names, self._names.translate(names), strict=True):
            forced = [self._marker.is_forced(mention, part, parts) for part in parts]
            segments[mention] = self._writer.name(mention, parts, forced, unforced and not self.unknown)
        return [segments[mention] for mention in mentions]
