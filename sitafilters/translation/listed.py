"""The lexicon's entries in a sentence: which of them can be meant where."""

from collections.abc import Sequence
from functools import lru_cache

from sitafilters.formats.stream import Options, Part
from sitafilters.lexicon.keys import phrase_key
from sitafilters.lexicon.lexicon import Entry, Lexicon
from sitafilters.morphology.analyser import Analysis
from sitafilters.morphology.cases import NAME_KINDS
from sitafilters.morphology.rules import BARE, SHORTEST_STEM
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
        self.first_step = self._index.first_step
        self._fitting = lru_cache(10_000)(self._options)

    def entries(self, key: str) -> list[Entry]:
        return [entry for stored in self._stored.get(key, ()) for entry in self._lexicon.lookup(stored)]

    def at(self, tokens: Sequence[str], start: int, kind: str, following: str = "") -> Part | None:
        """The longest entry that begins here, inside an entity of this kind."""
        for end, key, last in self._index.matches(tokens, start, following):
            own_kind, options = self._fitting(key, kind, start == 0 and end == len(tokens))
            if options and self._is_form(last, kind, own_kind, tokens[end - 1] if end == len(tokens) else ""):
                root = root_text(tokens[start:end], last)
                return Part(start, end, self._origin, own_kind, root, options, last.ending)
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

    def _options(self, key: str, kind: str, is_whole: bool) -> tuple[str, Options]:
        entries = _fitting(self.entries(key), kind, is_whole)
        return "".join(each.kind for each in entries[:1]), tuple(
            summed((each.text, each.weight) for each in entries).items()
        )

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
