"""Moses XML input. The decoder accepts bad markup in silence, so every rule it has is enforced here."""

import re
from collections.abc import Callable, Iterable
from itertools import chain, groupby

from sitafilters.formats.bio import ENTITY_TYPES
from sitafilters.formats.stream import Sentence, format_probability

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


def format_markup(sentence: Sentence, split: Callable[[str], list[str]] | None = None) -> str:
    """The sentence's tokens, with its candidates as markup. All text must be escaped, as the stream's is.

    `split` gives the pieces of a word, for a system that was trained on pieces.
    """

    def written(words: Iterable[str]) -> str:
        return " ".join(chain.from_iterable(map(split, words)) if split else words)

    parts: list[str] = []
    done = 0
    for (start, end), group in groupby(sentence.candidates or (), key=lambda candidate: candidate[:2]):
        words = sentence.tokens[start:end]
        translations = []
        for candidate in group:
            if candidate.origin in STAND_INS:
                words = candidate.text.split(" ")
            elif candidate.origin != EVERYDAY and not _UNSAFE_IN_ATTRIBUTE.search(candidate.text):
                translations.append((written(candidate.text.split(" ")), candidate.probability))
        parts.append(written(sentence.tokens[done:start]))
        if translations and len(words) <= LONGEST_SPAN:
            parts.append(_element(sentence.tags[start][2:], " ".join(words), translations))
        else:
            parts.append(written(words))
        done = end
    parts.append(written(sentence.tokens[done:]))
    return " ".join(filter(None, parts))


def _element(kind: str, source: str, translations: list[tuple[str, float]]) -> str:
    # Only our own tag names are used: `ne`, `wall` and others mean something else to the decoder.
    tag = kind if kind in ENTITY_TYPES else "WORD"
    texts = "||".join([text for text, _ in translations])
    probabilities = "||".join([format_probability(probability) for _, probability in translations])
    return f'<{tag} translation="{texts}" prob="{probabilities}">{source}</{tag}>'
