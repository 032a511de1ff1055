"""Moses XML input. The decoder accepts bad markup in silence, so every rule it has is enforced here."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain

from sitafilters.formats.bio import ENTITY_TYPES, spans_of
from sitafilters.formats.stream import Candidate, Sentence, format_probability

# Candidates from these origins are source words that stand in for the span, not translations of it.
STAND_INS = frozenset({"respelling", "root", "neighbour"})

# Candidates from this origin are right, but a decoder that knows the words does better unaided.
EVERYDAY = "everyday"

# Candidates from this origin are an office's own spellings, which nothing may change.
GLOSSARY = "glossary"

# The decoder makes no option for a span longer than its max-phrase-length, which is 20 unless set.
LONGEST_SPAN = 20

_TAIL = 4  # characters. Stored systems were trained with it.

_PUNCTUATION = frozenset({",", ".", "&quot;", "“", "”"})
_IN_A_ZONE = "I-ORGANIZATION"

# A quote or backslash would move the end of the attribute, and attributes are found by substring.
_UNSAFE_IN_ATTRIBUTE = re.compile(r'["\\]|(?:prob|span|english)=\Z')


def tail_of(piece: str) -> str:
    """Its last letters, which show its part in the sentence much as a tag would."""
    return piece[-_TAIL:]


class MarkupWriter:
    """`split` gives the pieces of a word, for a system that was trained on pieces.

    A translation is padded to the system's number of `factors`, of which the second is the tail if it
    `has_tails`. `most` limits the translations of a span.
    """

    def __init__(
        self,
        split: Callable[[str], list[str]] | None = None,
        factors: int = 1,
        most: int | None = None,
        has_tails: bool = False,
    ) -> None:
        self._split, self._padding, self._most = split, "|UNK" * (factors - 1 - has_tails), most
        self._has_tails = has_tails
        self._attributes = lru_cache(4_000)(self._write_attributes)

    def write(self, sentence: Sentence) -> str:
        """The sentence's tokens, with its choices as markup. All text must be escaped, as the stream's is."""
        parts = sentence.tokens[:]  # What a token becomes. Those after the first of a span become nothing.
        if self._split:
            parts = [" ".join(self._split(token)) for token in parts]
        for start, end, candidates, _ in sentence.segments or ():
            stand_in, attributes = self._attributes(candidates)
            words = stand_in or sentence.tokens[start:end]
            if attributes and len(words) <= LONGEST_SPAN:
                # Only our own tag names are used: `ne`, `wall` and others mean something else to the decoder.
                tag = kind if (kind := sentence.kind_of(start, end)) in ENTITY_TYPES else "WORD"
                parts[start:end] = [
                    f"<{tag} {attributes}>{' '.join(words)}</{tag}>",
                    *[""] * (end - start - 1),
                ]
            elif stand_in:
                parts[start:end] = [" ".join(self._pieces(words)), *[""] * (end - start - 1)]
        if len(sentence.segments or ()) > 1 and _is_only_names(parts):
            comma = f'<WORD translation="{self._with_factors(",")}" prob="1">,</WORD>'
            return " <wall/> ".join(comma if part == "," else part for part in parts if part)
        if _IN_A_ZONE in sentence.tags:
            _add_zones(parts, sentence.tags)
        return " ".join(filter(None, parts))

    def _pieces(self, words: list[str]) -> Iterable[str]:
        return chain.from_iterable(map(self._split, words)) if self._split else words

    def _with_factors(self, piece: str) -> str:
        return (f"{piece}|{tail_of(piece)}" if self._has_tails else piece) + self._padding

    def _write_attributes(self, candidates: tuple[Candidate, ...]) -> tuple[list[str], str]:
        """Any words that stand in for the span, and the attributes of its element if it has one."""
        stand_in, texts, probabilities = [], [], []
        for origin, probability, text in candidates[: self._most]:
            if origin in STAND_INS:
                stand_in = text.split(" ")
            elif origin != EVERYDAY and not _UNSAFE_IN_ATTRIBUTE.search(text):
                texts.append(" ".join(map(self._with_factors, self._pieces(text.split(" ")))))
                probabilities.append(format_probability(probability))
        return (
            stand_in,
            f'translation="{"||".join(texts)}" prob="{"||".join(probabilities)}"' if texts else "",
        )


def _add_zones(parts: list[str], tags: list[str]) -> None:
    """Keep the words of an institution's name together, unless markup crosses its edges or covers it all."""
    for start, end, kind in spans_of(tags):
        filled = [position for position in range(start, end) if parts[position]]
        if kind == _IN_A_ZONE[2:] and len(filled) > 1 and parts[start] and all(parts[end : end + 1]):
            parts[start] = f"<zone> {parts[start]}"
            parts[filled[-1]] += " </zone>"


def _is_only_names(parts: list[str]) -> bool:
    """An address or a list has nothing to reorder, and the decoder must not make "and" of its commas."""
    return "," in parts and all(not part or part[0] == "<" or part in _PUNCTUATION for part in parts)
