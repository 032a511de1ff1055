"""Moses XML input. The decoder accepts bad markup in silence, so every rule it has is enforced here."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain

from sitafilters.formats.bio import ENTITY_TYPES
from sitafilters.formats.stream import Candidate, Sentence, format_probability

# Candidates from these origins are source words that stand in for the span, not translations of it.
STAND_INS = frozenset({"respelling", "root", "neighbour"})

# Candidates from this origin are right, but a decoder that knows the words does better unaided.
EVERYDAY = "everyday"

# Candidates from this origin are an office's own spellings, which nothing may change.
GLOSSARY = "glossary"

# The decoder makes no option for a span longer than its max-phrase-length, which is 20 unless set.
LONGEST_SPAN = 20

# A quote or backslash would move the end of the attribute, and attributes are found by substring.
_UNSAFE_IN_ATTRIBUTE = re.compile(r'["\\]|(?:prob|span|english)=\Z')


class MarkupWriter:
    """`split` gives the pieces of a word, for a system that was trained on pieces."""

    def __init__(self, split: Callable[[str], list[str]] | None = None) -> None:
        self._split = split
        self._attributes = lru_cache(4_000)(self._write_attributes)

    def write(self, sentence: Sentence) -> str:
        """The sentence's tokens, with its choices as markup. All text must be escaped, as the stream's is."""
        tokens = sentence.tokens
        parts: list[str] = []
        done = 0
        for start, end, candidates in sentence.choices or ():
            stand_in, attributes = self._attributes(candidates)
            words = stand_in or tokens[start:end]
            parts += self._pieces(tokens[done:start])
            if attributes and len(words) <= LONGEST_SPAN:
                # Only our own tag names are used: `ne`, `wall` and others mean something else to the decoder.
                tag = kind if (kind := sentence.tags[start][2:]) in ENTITY_TYPES else "WORD"
                parts.append(f"<{tag} {attributes}>{' '.join(words)}</{tag}>")
            else:
                parts += self._pieces(words)
            done = end
        parts += self._pieces(tokens[done:])
        return " ".join(parts)

    def _pieces(self, words: list[str]) -> Iterable[str]:
        return chain.from_iterable(map(self._split, words)) if self._split else words

    def _write_attributes(self, candidates: tuple[Candidate, ...]) -> tuple[list[str], str]:
        """Any words that stand in for the span, and the attributes of its element if it has one."""
        stand_in, texts, probabilities = [], [], []
        for origin, probability, text in candidates:
            if origin in STAND_INS:
                stand_in = text.split(" ")
            elif origin != EVERYDAY and not _UNSAFE_IN_ATTRIBUTE.search(text):
                texts.append(" ".join(self._pieces(text.split(" "))) if self._split else text)
                probabilities.append(format_probability(probability))
        return (
            stand_in,
            f'translation="{"||".join(texts)}" prob="{"||".join(probabilities)}"' if texts else "",
        )
