"""Which translations are forced on the decoder. Nothing else decides that."""

from collections.abc import Sequence

from sitafilters.formats.moses_xml import GLOSSARY
from sitafilters.formats.stream import Part
from sitafilters.lexicon.lexicon import Lexicon, key_of
from sitafilters.morphology.cases import NAME_KINDS
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import lookup_key
from sitafilters.translation.listed import CORPUS, NAMED
from sitafilters.translation.listed import ORIGIN as LISTED
from sitafilters.translation.mentions import Mention
from sitafilters.translation.system import System
from sitafilters.translation.words import Words

_EVERYDAY_OCCURRENCES = 20
_TRUSTED_OCCURRENCES = 10  # from fewer, the phrase table's idea of a name may be an alignment error
_AGREEING_LETTERS = 3


class Marker:
    """Markup takes away the decoder's phrases, which fit a word that it knows to its context better."""

    def __init__(self, words: Words, lexicon: Lexicon, is_users_lexicon: bool, system: System | None) -> None:
        self._words, self._lexicon, self._system = words, lexicon, system
        self._core = Lexicon() if is_users_lexicon else None
        self._is_common = WordCache(self._has_common_words, 10_000).__getitem__

    def is_forced(self, mention: Mention, part: Part, parts: Sequence[Part]) -> bool:
        if mention.in_address or part.origin in (GLOSSARY, CORPUS):
            return True
        # A rank or post inside a person's name is the decoder's, but a salutation that stands alone is ours.
        is_rank = part.origin == LISTED and part.kind not in NAME_KINDS and len(parts) > 1
        if mention.kind == "PERSON" and not is_rank:
            return True
        if self._system:
            return self._beats_decoder(mention, part, self._system)
        return part.origin != LISTED or not self._is_everyday(mention, part, parts)

    def _is_everyday(self, mention: Mention, part: Part, parts: Sequence[Part]) -> bool:
        """Whether any decoder is likely to know these listed words."""
        is_whole = part.end - part.start == len(mention.tokens)
        if part.kind == "TITLE":
            return True
        if part.kind == mention.kind == "TEMPORAL" or (
            part.kind == "LOCATION" and (mention.kind in NAMED or is_whole)
        ):
            return False
        key = key_of(part.root.split(" "))
        if is_whole and self._core and self._lexicon.lookup(key)[:1] != self._core.lookup(key)[:1]:
            return False  # The user listed this very entity.
        if part.kind == "ORGANIZATION" and self._begins_with_place(mention):
            return False
        return self._is_common(key)

    def _has_common_words(self, key: str) -> bool:
        record = self._words.analyser.record
        return all(
            "." in word or record(word).occurrences >= _EVERYDAY_OCCURRENCES for word in key.split(" ")
        )

    def _begins_with_place(self, mention: Mention) -> bool:
        beginnings = (key_of(mention.tokens[:length]) for length in (1, 2))
        return any(entry.kind == "LOCATION" for key in beginnings for entry in self._lexicon.lookup(key))

    def _beats_decoder(self, mention: Mention, part: Part, system: System) -> bool:
        positions = range(part.start, part.end)
        if not all(system.covers(mention.tokens, position) for position in positions):
            return True
        if len(positions) > 1 or (part.origin == LISTED and part.kind != "LOCATION"):
            return False
        occurrences, options = system.translate(lookup_key(mention.tokens[part.start]))
        theirs = lookup_key(next(iter(options), ""))
        agrees = any(theirs.startswith(lookup_key(text)[:_AGREEING_LETTERS]) for text, _ in part.options)
        return occurrences < _TRUSTED_OCCURRENCES or (part.origin != LISTED and not agrees)
