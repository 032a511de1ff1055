"""The parts that translate from one language, put together."""

from collections.abc import Iterator

from sitafilters.formats.bio import OUTSIDE, Span
from sitafilters.formats.moses_xml import EVERYDAY
from sitafilters.formats.stream import Candidate, Sentence
from sitafilters.lexicon.lexicon import Lexicon
from sitafilters.morphology.analyser import Analyser
from sitafilters.morphology.cases import NAME_KINDS, CaseMap, shipped_correspondences
from sitafilters.morphology.endings import PARTICLES, is_title
from sitafilters.text.cache import BatchCache
from sitafilters.text.scripts import Language, other
from sitafilters.translation.entity import Entity, Piece
from sitafilters.translation.gaps import copied_numbers, needed_pieces, unknown_words
from sitafilters.translation.matcher import LexiconMatcher
from sitafilters.translation.names import NameTranslator
from sitafilters.translation.options import joined
from sitafilters.translation.roots import RootFinder
from sitafilters.translation.settings import Settings
from sitafilters.translation.sounds import Sounds
from sitafilters.translation.spans import SpanFinder
from sitafilters.translation.system import System
from sitafilters.translation.target import Target
from sitafilters.translation.treatments import PublishedTreatments
from sitafilters.translation.unknown import UnknownWords

_LONGEST_RUN = 7  # tokens of a name that are joined into one piece of markup


class Direction:
    def __init__(
        self, language: Language, lexicon: Lexicon, system: System | None, settings: Settings
    ) -> None:
        self._language = language
        self._system = system
        self._everyday = settings.everyday or system is not None
        source = Analyser.load(language)
        cases = CaseMap(language, shipped_correspondences() + (system.correspondences if system else []))
        self.roots = RootFinder(source, lexicon, cases)
        self._target = Target(other(language), cases, system, settings.language_model)
        sounds = Sounds(source, self._target)
        matcher = LexiconMatcher(source, self._target, lexicon)
        self._spans = SpanFinder(source, matcher, lexicon).spans
        self._names = NameTranslator(matcher, self._target, lexicon, sounds, system)
        self._pieces = BatchCache(self._translate)
        self._published = None
        if system:
            self.guesser = UnknownWords(system, source, self._target, sounds, settings.transliterate_unknown)
            self._guesses = BatchCache(self.guesser.treat)
            if settings.treatments:
                self._published = PublishedTreatments(settings, system, lexicon, sounds)

    def candidates(self, sentences: list[Sentence]) -> list[list[Candidate]]:
        """Each sentence's candidates, in the order of their spans."""
        if self._system and self._published:
            return [list(self._treated(sentence, self._system, self._published)) for sentence in sentences]
        found = self._name_candidates(sentences)
        if self._system:
            self._add_guesses(sentences, found, self._system)
        return found

    def _name_candidates(self, sentences: list[Sentence]) -> list[list[Candidate]]:
        entities = [
            [(span.start, self._entity(sentence, span)) for span in self._spans(sentence)]
            for sentence in sentences
        ]
        pieces = self._pieces.covering(entity for found in entities for _, entity in found)
        return [
            [
                Candidate(offset + start, offset + end, origin, probability, text)
                for offset, entity in found
                for start, end, origin, options in pieces[entity]
                for text, probability in options.items()
            ]
            for found in entities
        ]

    def _entity(self, sentence: Sentence, span: Span) -> Entity:
        start, end, kind = span
        tokens = tuple(sentence.tokens[start:end])
        if kind not in NAME_KINDS:
            return Entity(kind, tokens)
        following = sentence.tokens[end] if sentence.tags[end : end + 1] == [OUTSIDE] else ""
        if following not in PARTICLES[self._language] and not is_title(following):
            following = ""
        return Entity(kind, tokens, self.roots.analysis(sentence, end - 1, kind), following)

    def _translate(self, entities: list[Entity]) -> list[list[Piece]]:
        translated = self._names.translate(entities, self._everyday)
        if self._system:
            return [needed_pieces(*each, self._system) for each in zip(entities, translated, strict=True)]
        return [[self._joined(run) for run in _runs(pieces)] for pieces in translated]

    def _joined(self, run: list[Piece]) -> Piece:
        """One piece for the run, so that the decoder keeps a name together and in order."""
        if len(run) == 1:
            return run[0]
        origins = [piece.origin for piece in run]
        origin = "transliteration" if "transliteration" in origins else origins[0]
        options = self._target.with_fused(joined(piece.options for piece in run))
        return Piece(run[0].start, run[-1].end, origin, options)

    def _add_guesses(self, sentences: list[Sentence], found: list[list[Candidate]], system: System) -> None:
        unknowns = [
            unknown_words(each, system, marked) for each, marked in zip(sentences, found, strict=True)
        ]
        guesses = self._guesses.covering(word for words in unknowns for word in words.values())
        for sentence, candidates, words in zip(sentences, found, unknowns, strict=True):
            candidates += [
                Candidate(i, i + 1, *guess) for i, word in words.items() for guess in guesses[word]
            ]
            candidates += copied_numbers(sentence, system, candidates)
            candidates.sort(key=lambda candidate: candidate.start)

    def _treated(
        self, sentence: Sentence, system: System, treatments: PublishedTreatments
    ) -> Iterator[Candidate]:
        for position, (token, kind) in unknown_words(sentence, system).items():
            if kind:
                for guess in treatments.treat(token, self.roots.factors(sentence, position)[0], kind):
                    yield Candidate(position, position + 1, *guess)


def _runs(pieces: list[Piece]) -> list[list[Piece]]:
    """The pieces that touch, in groups. Everyday words stand alone, since they are not marked."""
    runs: list[list[Piece]] = []
    for piece in pieces:
        touches = (
            runs and runs[-1][-1].end == piece.start and EVERYDAY not in (runs[-1][-1].origin, piece.origin)
        )
        if touches and piece.end - runs[-1][0].start <= _LONGEST_RUN:
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return runs
