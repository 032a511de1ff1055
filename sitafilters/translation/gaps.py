"""Where a decoder needs help, as its system folder shows."""

from collections.abc import Iterable, Iterator

from sitafilters.formats.moses_xml import EVERYDAY
from sitafilters.formats.stream import Candidate, Choice, Sentence
from sitafilters.morphology.cases import NAME_KINDS
from sitafilters.text.normalize import lookup_key
from sitafilters.translation.entity import Entity, Piece
from sitafilters.translation.system import System
from sitafilters.translation.unknown import Unknown
from sitafilters.translation.variants import is_mistranslated_number

_TRUSTED_OCCURRENCES = 4  # from fewer, the phrase table's idea of a name may be an alignment error
_AGREEING_LETTERS = 3


def needed_pieces(entity: Entity, pieces: list[Piece], system: System) -> list[Piece]:
    """The pieces that beat the decoder. Everyday words are among them if it does not know them after all."""
    return [
        piece._replace(origin="lexicon") if piece.origin == EVERYDAY else piece
        for piece in pieces
        if entity.official or _beats_decoder(entity, piece, system)
    ]


def unknown_words(sentence: Sentence, system: System, marked: Iterable[Choice] = ()) -> dict[int, Unknown]:
    return {
        position: (token, sentence.tags[position][2:])
        for position, token in _unmarked(sentence, marked)
        if not system.covers(sentence.tokens, position)
    }


def copied_numbers(sentence: Sentence, system: System, marked: Iterable[Choice]) -> list[Choice]:
    return [
        Choice(position, position + 1, (Candidate("copy", 1.0, token),))
        for position, token in _unmarked(sentence, marked)
        if token[0].isdigit() and is_mistranslated_number(token, system)
    ]


def _unmarked(sentence: Sentence, marked: Iterable[Choice]) -> Iterator[tuple[int, str]]:
    taken = {position for choice in marked for position in range(choice.start, choice.end)}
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
