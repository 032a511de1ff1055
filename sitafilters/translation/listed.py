"""The lexicon's entries in a sentence: which of them can be meant where."""

from collections.abc import Sequence

from sitafilters.formats.stream import Part
from sitafilters.lexicon.keys import phrase_key
from sitafilters.lexicon.lexicon import Entry, Lexicon
from sitafilters.morphology.analyser import Analysis
from sitafilters.morphology.cases import NAME_KINDS
from sitafilters.morphology.rules import BARE, SHORTEST_STEM
from sitafilters.text.cache import WordCache
from sitafilters.text.escape import unescape
from sitafilters.text.nbest import summed
from sitafilters.text.scripts import language_of
from sitafilters.translation.inflect import Inflection
from sitafilters.translation.matching import PhraseIndex
from sitafilters.translation.words import Words, root_text

ORIGIN, CORPUS = "lexicon", "corpus"
NAMED = ("LOCATION", "ORGANIZATION")

_UNMISTAKABLE = 7  # letters. Shorter place names may be ordinary words.
_SHORTEST_IN_A_CASE = 4


class ListedNames:
    def __init__(self, lexicon: Lexicon, words: Words, inflection: Inflection, origin: str = ORIGIN) -> None:
        """The names of a system's own corpus are matched loosely, since no two writers agree on them."""
        self._lexicon, self._words, self._inflection, self._origin = lexicon, words, inflection, origin
        # The lexicon goes both ways, and would translate a word of the target language back.
        own = (key for key in lexicon.all_keys() if language_of(key) != inflection.language)
        self._stored: dict[str, list[str]] = {}
        for key in own:
            self._stored.setdefault(phrase_key(unescape(key)), []).append(key)
        self._index = PhraseIndex(self._stored, words, is_loose=origin == CORPUS)
        self.opens = WordCache(self._index.opens, 40_000).__getitem__
        self.continues = self._index.continues

    def entries(self, key: str) -> list[Entry]:
        return [entry for stored in self._stored.get(key, ()) for entry in self._lexicon.lookup(stored)]

    def at(self, tokens: Sequence[str], start: int, kind: str, following: str = "") -> Part | None:
        """The longest entry that begins here, inside an entity of this kind."""
        if not self.opens(tokens[start]):
            return None
        for end, key, last in self._index.matches(tokens, start, following):
            is_whole = start == 0 and end == len(tokens)
            if entries := _fitting(self.entries(key), kind, is_whole):
                own_kind = entries[0].kind
                if self._is_form(last, kind, own_kind, tokens[end - 1] if end == len(tokens) else ""):
                    options = tuple(summed((entry.text, entry.weight) for entry in entries).items())
                    return Part(
                        start,
                        end,
                        self._origin,
                        own_kind,
                        root_text(tokens[start:end], last),
                        options,
                        last.ending,
                    )
        return None

    def phrase(self, tokens: Sequence[str], start: int) -> Part | None:
        """The place or institution of several words that begins here."""
        part = self.at(tokens, start, "LOCATION") if start + 1 < len(tokens) else None
        return part if part and part.end > start + 1 and part.kind in NAMED else None

    def is_place(self, token: str) -> bool:
        """Whether the word is a listed place and can be nothing else, whatever the tagger says."""
        part = self.at([token], 0, "LOCATION")
        if not part or part.kind != "LOCATION":
            return False
        key = self._words.key(part.root)
        is_in_a_case = (
            part.ending in self._words.endings.only_on_places and key not in self._words.grammar.homographs
        )
        return len(key) >= (_SHORTEST_IN_A_CASE if is_in_a_case else _UNMISTAKABLE)

    def _is_form(self, last: Analysis, kind: str, own_kind: str, last_token: str) -> bool:
        if last.rule == BARE:
            return True
        if not last.ending and len(last.root) - len(last.rule.cut) <= SHORTEST_STEM:
            return False  # So short a stem is a word of its own.
        if kind == "PERSON":
            return bool(last_token) and self._words.analysis(last_token, kind)[:1] == last[:1]
        if last.of_a_post and own_kind in (*NAME_KINDS, "ORGANIZATION"):
            return False
        return self._inflection.can_carry(last.ending, own_kind)


def _fitting(entries: list[Entry], kind: str, is_whole: bool) -> list[Entry]:
    """The entries that can be meant inside an entity of this kind: its own kind's, if there are any."""
    if own := [entry for entry in entries if entry.kind == kind]:
        return own
    if kind != "PERSON":
        return [entry for entry in entries if entry.kind not in ("LETTER", "PERSON")]
    # A listed place with nothing beside it was mistaken for a person; beside a name it is a surname.
    kinds = ("TITLE", "DESIGNATION", *["LOCATION"] * is_whole)
    return [entry for entry in entries if entry.kind in kinds]
