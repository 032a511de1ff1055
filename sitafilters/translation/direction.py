"""Everything that translating from one language takes, and the choice of what to mark."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sitafilters.formats.bio import OUTSIDE, Span, spans_of
from sitafilters.formats.moses_xml import EVERYDAY
from sitafilters.formats.stream import Candidate, Sentence
from sitafilters.lexicon.lexicon import Lexicon
from sitafilters.morphology.analyser import Analyser
from sitafilters.morphology.cases import NAME_KINDS, CaseMap, shipped_correspondences
from sitafilters.morphology.endings import PARTICLES, is_title
from sitafilters.text.cache import BatchCache
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import Language, other
from sitafilters.translation.names import Entity, NameTranslator, Piece
from sitafilters.translation.options import joined
from sitafilters.translation.roots import RootFinder
from sitafilters.translation.sounds import Sounds
from sitafilters.translation.system import System
from sitafilters.translation.target import Target
from sitafilters.translation.treatments import PublishedTreatments
from sitafilters.translation.unknown import UnknownWords
from sitafilters.translation.variants import is_mistranslated_number

_LONGEST_RUN = 7  # tokens of a name that are joined into one piece of markup
_TRUSTED_OCCURRENCES = 4  # from fewer, the phrase table's idea of a name may be an alignment error


@dataclass(frozen=True)
class Settings:
    language: Language | None = None
    lexicon: Path | None = None
    system: Path | None = None
    language_model: Path | None = None
    treatments: frozenset[str] = frozenset()
    neighbours: Path | None = None
    transliterate_unknown: bool = False
    everyday: bool = True  # also look up the everyday words, which markup leaves to the decoder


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
        model = settings.language_model or (system.language_model if system else None)
        self._target = target = Target(other(language), cases, system, model)
        sounds = Sounds(source, target)
        self._names = NameTranslator(source, target, lexicon, sounds, system)
        self._pieces = BatchCache(self._translate)
        self._published = None
        if system:
            self.unknown_words = UnknownWords(system, source, target, sounds, settings.transliterate_unknown)
            self._guesses = BatchCache(self.unknown_words.treat)
            if settings.treatments:
                self._published = PublishedTreatments(
                    settings.treatments, system, lexicon, sounds, settings.neighbours
                )

    def candidates(self, sentences: list[Sentence]) -> list[list[Candidate]]:
        """Each sentence's candidates, in the order of their spans."""
        if self._system and self._published:
            return [list(self._treated(sentence, self._system, self._published)) for sentence in sentences]
        names = self._name_candidates(sentences)
        if not self._system:
            return names
        unknowns = [dict(self.unknowns(*pair, self._system)) for pair in zip(sentences, names, strict=True)]
        guesses = self._guesses.covering(unknown for found in unknowns for unknown in found.values())
        for sentence, candidates, found in zip(sentences, names, unknowns, strict=True):
            candidates += [
                Candidate(i, i + 1, *guess) for i, unknown in found.items() for guess in guesses[unknown]
            ]
            candidates += self._copied_numbers(sentence, candidates, self._system)
            candidates.sort(key=lambda candidate: candidate.start)
        return names

    def _name_candidates(self, sentences: list[Sentence]) -> list[list[Candidate]]:
        entities = [
            [(span.start, self._entity(sentence, span)) for span in spans_of(sentence.tags)]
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
        return Entity(kind, tokens, self.roots.analysis(sentence, end - 1), following)

    def _translate(self, entities: list[Entity]) -> list[list[Piece]]:
        translated = zip(entities, self._names.translate(entities, self._everyday), strict=True)
        if system := self._system:
            return [
                [_for_system(each) for each in pieces if _beats_decoder(entity, each, system)]
                for entity, pieces in translated
            ]
        return [_join_runs(pieces, self._target) for _, pieces in translated]

    @staticmethod
    def unknowns(
        sentence: Sentence, marked: list[Candidate], system: System
    ) -> Iterator[tuple[int, tuple[str, str]]]:
        taken = _positions(marked)
        for position, token in enumerate(sentence.tokens):
            if (
                not system.knows(token)
                and position not in taken
                and not system.covers(sentence.tokens, position)
            ):
                yield position, (token, sentence.tags[position][2:])

    @staticmethod
    def _copied_numbers(sentence: Sentence, marked: list[Candidate], system: System) -> list[Candidate]:
        taken = _positions(marked)
        return [
            Candidate(position, position + 1, "copy", 1.0, token)
            for position, token in enumerate(sentence.tokens)
            if token[0].isdigit() and position not in taken and is_mistranslated_number(token, system)
        ]

    def _treated(
        self, sentence: Sentence, system: System, treatments: PublishedTreatments
    ) -> Iterator[Candidate]:
        for position, (token, kind) in self.unknowns(sentence, [], system):
            if kind:
                for guess in treatments.treat(token, self.roots.factors(sentence, position)[0], kind):
                    yield Candidate(position, position + 1, *guess)


def _positions(candidates: list[Candidate]) -> set[int]:
    return {position for candidate in candidates for position in range(candidate.start, candidate.end)}


def _join_runs(pieces: list[Piece], target: Target) -> list[Piece]:
    """Pieces that touch become one, so that the decoder keeps a name together and in order."""
    runs: list[list[Piece]] = []
    for piece in pieces:
        touches = (
            runs and runs[-1][-1].end == piece.start and EVERYDAY not in (runs[-1][-1].origin, piece.origin)
        )
        if touches and piece.end - runs[-1][0].start <= _LONGEST_RUN:
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return [
        Piece(
            run[0].start,
            run[-1].end,
            "transliteration" if any(piece.origin == "transliteration" for piece in run) else run[0].origin,
            target.with_fused(joined(piece.options for piece in run)) if len(run) > 1 else run[0].options,
        )
        for run in runs
    ]


def _for_system(piece: Piece) -> Piece:
    """A system folder shows what the decoder knows, so nothing is left to it on a guess."""
    return piece._replace(origin="lexicon") if piece.origin == EVERYDAY else piece


def _beats_decoder(entity: Entity, piece: Piece, system: System) -> bool:
    tokens = entity.tokens[piece.start : piece.end]
    if not all(system.covers(entity.tokens, piece.start + i) for i in range(len(tokens))):
        # An unknown word of a place name may be an ordinary one, and is weighed with the other unknown words.
        return piece.origin != "transliteration" or entity.kind == "PERSON"
    if len(tokens) > 1 or entity.kind not in NAME_KINDS:
        return False
    occurrences, options = system.translate(lookup_key(tokens[0]))
    ours = {lookup_key(text)[:3] for text in piece.options}
    agrees = any(lookup_key(text)[:3] in ours and " " not in text for text in list(options)[:1])
    return occurrences < _TRUSTED_OCCURRENCES and not agrees
