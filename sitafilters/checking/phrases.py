"""Which pairs of a phrase table would lose, add or change a fact."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from sitafilters.checking.checker import NAME, Reader
from sitafilters.checking.facts import INITIAL, LATIN, PERIOD, TITLE, UNIT, Fact
from sitafilters.formats.moses_model import Phrase
from sitafilters.text.cache import WordCache
from sitafilters.text.scripts import Language, other
from sitafilters.translation.annotator import Annotator
from sitafilters.translation.settings import Settings

_PLAIN_TITLE = Fact(TITLE, "Mr")  # Tamil often leaves it out.
_STEM = 4  # letters
_TRUSTED_SIGHTINGS = 4
_TRUSTED_PROBABILITY = 0.2


class Side(NamedTuple):
    words: list[str]
    counted: list[Fact]  # These must be on the other side exactly as often.
    stated: frozenset[Fact]
    possible: frozenset[tuple[str, str]]
    names: list[tuple[str, str]]  # each name, and the word that has it


class PhraseJudge:
    """`word_pairs` are the table's one-word phrases. Its usual ones pass though they do not sound alike."""

    def __init__(self, source: Language, word_pairs: Iterable[Phrase]) -> None:
        annotator = Annotator(Settings())
        self._source, self._target = (
            _SideReader(Reader(annotator, each)) for each in (source, other(source))
        )
        for each in word_pairs:
            sightings = each.probability * each.occurrences
            if each.probability >= _TRUSTED_PROBABILITY and sightings >= _TRUSTED_SIGHTINGS:
                for stem in (word[:_STEM] for word in each.target.split(" ")):
                    self._source.trusted[each.source[:_STEM]].add(stem)
                    self._target.trusted[stem].add(each.source[:_STEM])

    def added(self, source: str, target: str) -> str:
        """The kind of a fact that only the target has, if there is one."""
        if self._target.is_plain(target):
            return ""
        return self._target.unanswered(self._target.read(target), self._source.read(source))

    def fault(self, source: str, target: str) -> str:
        """The kind of a fact that only one side has, if there is one."""
        if self._source.is_plain(source):
            return self.added(source, target)
        own, theirs = self._source.read(source), self._target.read(target)
        own = own._replace(stated=own.stated - {_PLAIN_TITLE}) if own.stated else own
        return self._target.unanswered(theirs, own) or self._source.unanswered(own, theirs)


class _SideReader:
    def __init__(self, reader: Reader) -> None:
        self._facts, self._names = reader.facts.facts, reader.names
        self._states_a_fact = WordCache(reader.states_a_fact).__getitem__
        self.trusted: defaultdict[str, set[str]] = defaultdict(set)
        self.read = lru_cache(1000)(self._read)

    def is_plain(self, phrase: str) -> bool:
        return not any(map(self._states_a_fact, phrase.split(" ")))

    def unanswered(self, own: Side, theirs: Side) -> str:
        for fact in own.counted:
            if own.counted.count(fact) > theirs.counted.count(fact):
                return fact.kind
        for kind, value, _ in own.stated:
            if kind in (UNIT, PERIOD):
                # Their words have other meanings too, so only another unit contradicts one.
                others = {fact for fact in theirs.stated if fact.kind == kind}
                if others and others.isdisjoint(own.stated):
                    return kind
            elif (kind, value) not in theirs.possible:
                return kind
        return "" if all(self._is_answered(*each, theirs.words) for each in own.names) else NAME

    def _is_answered(self, name: str, written: str, words: Sequence[str]) -> bool:
        trusted = {stem for each in (name, written) for stem in self.trusted.get(each[:_STEM], ())}
        return any(word[:_STEM] in trusted or name in word for word in words) or self._names.is_among(
            name, words
        )

    def _read(self, phrase: str) -> Side:
        words = phrase.split(" ")
        facts = [fact for word in words for fact in self._facts(word)]
        uncounted = (UNIT, PERIOD, INITIAL, TITLE, LATIN)
        return Side(
            words,
            [fact for fact in facts if fact.kind not in uncounted],
            frozenset(
                fact for fact in facts if fact.kind in uncounted and fact.is_sure and fact.kind != LATIN
            ),
            frozenset((kind, value) for kind, value, _ in facts),
            [(name, word) for word in words if not self._facts(word) and (name := self._names.name_in(word))]
            + [(fact.value, fact.value) for fact in facts if fact.kind == LATIN],
        )
