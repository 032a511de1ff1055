"""Where a decoder needs help, as its system folder shows, and what to give it there."""

from collections.abc import Iterable, Iterator

from sitafilters.formats.bio import covered
from sitafilters.formats.moses_xml import EVERYDAY, GLOSSARY, STAND_INS
from sitafilters.formats.stream import Candidate, Choice, Sentence
from sitafilters.lexicon.lexicon import Lexicon
from sitafilters.morphology.analyser import Analyser
from sitafilters.morphology.cases import NAME_KINDS
from sitafilters.text.cache import BatchCache
from sitafilters.text.normalize import lookup_key
from sitafilters.translation.entity import Entity, Piece
from sitafilters.translation.roots import RootFinder
from sitafilters.translation.settings import Settings
from sitafilters.translation.sounds import Sounds
from sitafilters.translation.system import System
from sitafilters.translation.target import Target
from sitafilters.translation.treatments import PublishedTreatments
from sitafilters.translation.unknown import Unknown, UnknownWords
from sitafilters.translation.variants import is_mistranslated_number

_TRUSTED_OCCURRENCES = 4  # from fewer, the phrase table's idea of a name may be an alignment error
_AGREEING_LETTERS = 3
_KEPT_AS_SPELT = STAND_INS | {GLOSSARY}


class GapFiller:
    def __init__(
        self,
        system: System,
        settings: Settings,
        lexicon: Lexicon,
        source: Analyser,
        roots: RootFinder,
        target: Target,
        sounds: Sounds,
    ) -> None:
        self._system = system
        self.guesser = UnknownWords(system, source, target, sounds, settings.transliterate_unknown)
        self._guesses = BatchCache(self._guess, 15_000)
        self._published = None
        if settings.treatments:
            self._published = PublishedTreatments(settings, system, lexicon, roots, sounds)

    def needed(self, entity: Entity, pieces: list[Piece]) -> list[Piece]:
        """The pieces that beat the decoder. Everyday words are among them if it does not know them."""
        return [
            piece._replace(origin="lexicon") if piece.origin == EVERYDAY else piece
            for piece in pieces
            if entity.official or _beats_decoder(entity, piece, self._system)
        ]

    def spelt(self, candidates: Iterable[Candidate]) -> tuple[Candidate, ...]:
        """As the system's corpus spells them, unless the spelling is the user's."""
        return tuple(
            each if each.origin in _KEPT_AS_SPELT else each._replace(text=self._system.spell(each.text))
            for each in candidates
        )

    def fill(self, sentences: list[Sentence], found: list[list[Choice]]) -> None:
        """Add to each sentence's choices those for the unknown words that they leave."""
        unknowns = [
            unknown_words(each, self._system, marked) for each, marked in zip(sentences, found, strict=True)
        ]
        if self._published:
            for sentence, choices, words in zip(sentences, found, unknowns, strict=True):
                choices += [Choice(i, i + 1, self.spelt(self._published.treat(sentence, i))) for i in words]
        else:
            guesses = self._guesses.covering(word for words in unknowns for word in words.values())
            for sentence, choices, words in zip(sentences, found, unknowns, strict=True):
                choices += [Choice(i, i + 1, guesses[word]) for i, word in words.items() if guesses[word]]
                choices += _copied_numbers(sentence, self._system, choices)
        for choices in found:
            choices.sort()

    def _guess(self, unknowns: list[Unknown]) -> list[tuple[Candidate, ...]]:
        return list(map(self.spelt, self.guesser.treat(unknowns)))


def unknown_words(sentence: Sentence, system: System, marked: Iterable[Choice] = ()) -> dict[int, Unknown]:
    return {
        position: (token, sentence.tags[position][2:])
        for position, token in _unmarked(sentence, marked)
        if not system.covers(sentence.tokens, position)
    }


def _copied_numbers(sentence: Sentence, system: System, marked: Iterable[Choice]) -> list[Choice]:
    return [
        Choice(position, position + 1, (Candidate("copy", 1.0, token),))
        for position, token in _unmarked(sentence, marked)
        if token[0].isdigit() and is_mistranslated_number(token, system)
    ]


def _unmarked(sentence: Sentence, marked: Iterable[Choice]) -> Iterator[tuple[int, str]]:
    taken = covered(marked)
    return ((position, token) for position, token in enumerate(sentence.tokens) if position not in taken)


def _beats_decoder(entity: Entity, piece: Piece, system: System) -> bool:
    positions = range(piece.start, min(piece.end, len(entity.tokens)))
    if not all(system.covers(entity.tokens, position) for position in positions):
        # An unknown word of a place name may be an ordinary one, and is weighed with the other unknown words.
        return piece.origin != "transliteration" or entity.kind == "PERSON"
    if len(positions) > 1 or entity.kind not in NAME_KINDS:
        return False
    occurrences, options = system.translate(lookup_key(entity.tokens[piece.start]))
    theirs = next(iter(options), "")
    ours = {lookup_key(text)[:_AGREEING_LETTERS] for text in piece.options}
    agrees = " " not in theirs and lookup_key(theirs)[:_AGREEING_LETTERS] in ours
    return occurrences < _TRUSTED_OCCURRENCES and not agrees
