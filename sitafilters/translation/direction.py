"""The parts that translate from one language, put together."""

from collections.abc import Iterable, Iterator
from functools import partial

from sitafilters.formats.moses_xml import EVERYDAY, GLOSSARY, STAND_INS
from sitafilters.formats.stream import Candidate, Choice, Sentence
from sitafilters.lexicon.glossary import Terms
from sitafilters.lexicon.lexicon import Lexicon
from sitafilters.morphology.analyser import Analyser
from sitafilters.morphology.cases import CaseMap, shipped_correspondences
from sitafilters.text.cache import BatchCache
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import Language, other
from sitafilters.translation.entity import Entity, Part, Piece
from sitafilters.translation.finder import EntityFinder
from sitafilters.translation.gaps import copied_numbers, needed_pieces, unknown_words
from sitafilters.translation.matcher import LexiconMatcher
from sitafilters.translation.names import NameTranslator
from sitafilters.translation.official import TermFinder
from sitafilters.translation.options import joined
from sitafilters.translation.roots import RootFinder
from sitafilters.translation.settings import Settings
from sitafilters.translation.sounds import Sounds
from sitafilters.translation.spans import SpanFinder
from sitafilters.translation.system import System
from sitafilters.translation.target import Target
from sitafilters.translation.treatments import PublishedTreatments
from sitafilters.translation.unknown import Unknown, UnknownWords

_KEPT_AS_SPELT = STAND_INS | {GLOSSARY}
_LONGEST_RUN = 7  # tokens of a name that are joined into one piece of markup


class Direction:
    def __init__(
        self,
        language: Language,
        lexicon: Lexicon,
        terms: Terms | None,
        system: System | None,
        settings: Settings,
    ) -> None:
        self._system = system
        source = Analyser.load(language)
        cases = CaseMap(language, shipped_correspondences() + (system.correspondences if system else []))
        self.roots = RootFinder(source, lexicon, cases)
        self._target = Target(other(language), cases, system, settings.language_model)
        self._sounds = Sounds(source, self._target)
        matcher = LexiconMatcher(source, self._target, lexicon)
        self.finder = EntityFinder(
            language,
            self.roots,
            None if settings.treatments else SpanFinder(source, matcher, lexicon),
            TermFinder(terms, source, self._target) if terms else None,
        )
        self._names = NameTranslator(matcher, self._target, lexicon, self._sounds, system)
        self._choices = {
            everyday: BatchCache(partial(self._translate, everyday), 40_000) for everyday in (False, True)
        }
        self._published = None
        if system:
            self.guesser = UnknownWords(
                system, source, self._target, self._sounds, settings.transliterate_unknown
            )
            self._guesses = BatchCache(self._guess)
            if settings.treatments:
                self._published = PublishedTreatments(settings, system, lexicon, self._sounds)

    def choices(self, sentences: list[Sentence], everyday: bool) -> list[list[Choice]]:
        """Each sentence's choices, in order; those for everyday words too if asked for."""
        entities = list(map(self.finder.entities, sentences))
        own = self._choices[everyday].covering(entity for placed in entities for _, entity in placed)
        found = [
            [
                Choice(offset + start, offset + end, candidates)
                for offset, entity in placed
                for start, end, candidates in own[entity]
            ]
            for placed in entities
        ]
        if self._system:
            self._add_guesses(sentences, found, self._system)
        # What is never to be marked had an empty choice so far, to keep the guesses off it.
        return [[choice for choice in choices if choice.candidates] for choices in found]

    def parts(self, sentence: Sentence) -> list[Part]:
        """What the sentence's candidates are made of, in order."""
        parts = {
            offset + part.start: part._replace(start=offset + part.start, end=offset + part.end)
            for offset, entity in self.finder.entities(sentence)
            for part in self._names.parts(entity)
        }
        for start, _, ((origin, _, _), *_) in sentence.choices or ():
            if origin == "transliteration" and start not in parts:  # an unknown word, taken for a name
                kind = sentence.tags[start][2:] or "WORD"
                root = self.roots.analysis(sentence, start, "LOCATION").root
                parts[start] = Part(
                    start, start + 1, origin, kind, root, self._sounds.spell(lookup_key(root), kind)
                )
        return sorted(parts.values())

    def _translate(self, everyday: bool, entities: list[Entity]) -> list[tuple[Choice, ...]]:
        translated = self._names.translate(entities, everyday or self._system is not None)
        return [
            tuple(map(self._choice, self._marked(entity, pieces))) if pieces else ()
            for entity, pieces in zip(entities, translated, strict=True)
        ]

    def _marked(self, entity: Entity, pieces: list[Piece]) -> Iterable[Piece]:
        if self._system:
            return needed_pieces(entity, pieces, self._system)
        return map(self._joined, _runs(pieces))

    def _choice(self, piece: Piece) -> Choice:
        start, end, origin, options = piece
        return Choice(
            start, end, self._spelt([Candidate(origin, p, text) for text, p in options.items() if text])
        )

    def _spelt(self, candidates: Iterable[Candidate]) -> tuple[Candidate, ...]:
        """As the system's corpus spells them, unless the spelling is the user's."""
        if not (system := self._system):
            return tuple(candidates)
        return tuple(
            each if each.origin in _KEPT_AS_SPELT else each._replace(text=system.spell(each.text))
            for each in candidates
        )

    def _joined(self, run: list[Piece]) -> Piece:
        """One piece for the run, so that the decoder keeps a name together and in order."""
        if len(run) == 1:
            return run[0]
        origins = [piece.origin for piece in run]
        origin = "transliteration" if "transliteration" in origins else origins[0]
        options = self._target.with_fused(joined(piece.options for piece in run))
        return Piece(run[0].start, run[-1].end, origin, options)

    def _add_guesses(self, sentences: list[Sentence], found: list[list[Choice]], system: System) -> None:
        unknowns = [
            unknown_words(each, system, marked) for each, marked in zip(sentences, found, strict=True)
        ]
        if self._published:
            for sentence, choices, words in zip(sentences, found, unknowns, strict=True):
                choices += self._treated(sentence, words, self._published)
        else:
            guesses = self._guesses.covering(word for words in unknowns for word in words.values())
            for sentence, choices, words in zip(sentences, found, unknowns, strict=True):
                choices += [Choice(i, i + 1, guesses[word]) for i, word in words.items() if guesses[word]]
                choices += copied_numbers(sentence, system, choices)
        for choices in found:
            choices.sort()

    def _guess(self, unknowns: list[Unknown]) -> list[tuple[Candidate, ...]]:
        return list(map(self._spelt, self.guesser.treat(unknowns)))

    def _treated(
        self, sentence: Sentence, unknowns: dict[int, Unknown], treatments: PublishedTreatments
    ) -> Iterator[Choice]:
        for position, (token, kind) in unknowns.items():
            if kind:
                root, _ = self.roots.factors(sentence, position)
                yield Choice(position, position + 1, self._spelt(treatments.treat(token, root, kind)))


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
