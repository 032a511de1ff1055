"""A line or cell that is only an address or a person's name. The tagger has learnt from sentences."""

from itertools import groupby

from sitafilters.formats.bio import OUTSIDE, Span
from sitafilters.formats.stream import Sentence
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import is_word
from sitafilters.translation.words import Words
from sitafilters.transliteration.speller import Speller

ADDRESS = "ADDRESS"
LONGEST_SHORT_LINE = 24  # tokens

_MOST_WORDS = 6
_NAME_SHARE = 0.015  # Many a name is far commoner as a word.
_OFTEN = 8
_SEPARATORS = frozenset([",", ".", "&quot;", "“", "”"])


class ShortLines:
    def __init__(self, words: Words, speller: Speller) -> None:
        self._words, self._speller = words, speller
        self._streets = set(map(lookup_key, words.grammar.names.streets))

    def spans(self, sentence: Sentence) -> list[Span]:
        """The parts of the address, or the name; nothing if the line is anything else."""
        tokens, tags = sentence.tokens, sentence.tags
        if len(tokens) > _MOST_WORDS + 1 and "," not in tokens:
            return []
        groups = groupby(range(len(tokens)), lambda position: tokens[position] in _SEPARATORS)
        parts = [list(positions) for is_separator, positions in groups if not is_separator]
        if not parts or max(map(len, parts)) > _MOST_WORDS:
            return []
        lasts = [part[-1] for part in parts]
        is_street = [self._words.key(tokens[last]) in self._streets for last in lasts]
        # Each part of an address ends in a street word, a figure or a name.
        if (
            (any(is_street) or tags[lasts[-1]].endswith("LOCATION"))
            and "," in tokens
            and all(
                street
                or not is_word(tokens[last], self._words.grammar.language)
                or self._is_bare_name(tokens[last], tags[last])
                for street, last in zip(is_street, lasts, strict=True)
            )
        ):
            return [Span(part[0], part[-1] + 1, ADDRESS) for part in parts]
        is_missed = len(parts) == 1 < len(parts[0]) and any(tags[i] == OUTSIDE for i in parts[0])
        if is_missed and all(self._is_personal(tokens[i], tags[i]) for i in parts[0]):
            return [Span(parts[0][0], lasts[0] + 1, "PERSON")]
        return []

    def _is_bare_name(self, token: str, tag: str) -> bool:
        key = self._words.key(token)
        is_name = tag.endswith("LOCATION") or self._words.is_name(key) or self._speller.usage(key).place > 0
        return is_name and not self._words.analysis(token, "LOCATION").ending

    def _is_personal(self, token: str, tag: str) -> bool:
        if tag != OUTSIDE or (key := self._words.key(token)) in self._words.grammar.title_forms:
            return tag.endswith("PERSON")
        usage = self._speller.usage(key)
        return (
            usage.person > max(usage.place, 1)
            and not self._words.is_listed(key)
            and usage.person >= min(_NAME_SHARE * usage.total, _OFTEN)
        )
