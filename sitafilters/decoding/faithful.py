"""Decodes sentences, checks them, and decodes those that fail again with their facts forced."""

from collections.abc import Collection, Iterable
from itertools import chain, islice
from typing import NamedTuple

from sitafilters.checking.checker import Checker, Fault
from sitafilters.decoding.clauses import clauses
from sitafilters.decoding.decoder import Decoder
from sitafilters.errors import SitaError
from sitafilters.formats.bio import covered
from sitafilters.formats.moses_xml import EVERYDAY
from sitafilters.formats.stream import Sentence
from sitafilters.translation.annotator import Annotator
from sitafilters.translation.listed import ORIGIN as LISTED


class Decoded(NamedTuple):
    tokens: list[str]  # the source's, if Moses failed
    faults: list[Fault]
    failure: SitaError | None = None


class FaithfulDecoder:
    def __init__(self, decoder: Decoder, annotator: Annotator, checker: Checker) -> None:
        self._decoder, self._annotator, self._checker = decoder, annotator, checker

    def decode(self, sentences: list[Sentence]) -> list[Decoded]:
        # The check gives these copies a translation for every name, those that are left to the decoder too.
        facts = [Sentence(each.tokens, each.tags) for each in sentences]
        results = self._checked(self._annotator.look_up(sentences, unforced=False), facts)
        failing = [i for i, each in enumerate(results) if each.faults]
        second = [_forced(sentences[i], facts[i], results[i].faults) for i in failing]
        added = {word for i in failing for word in self._added(results[i])}
        if added or second != [sentences[i] for i in failing]:
            for i, again in zip(
                failing, self._checked(second, [facts[i] for i in failing], added), strict=True
            ):
                if not again.failure and len(again.faults) < len(results[i].faults):
                    results[i] = again
        return results

    def _checked(
        self, sentences: list[Sentence], facts: list[Sentence], without: Collection[str] = ()
    ) -> list[Decoded]:
        parts = [list(clauses(each)) for each in sentences]
        outputs = iter(self._decoder.decode(list(map(self._annotator.writer.write, chain(*parts))), without))
        results = []
        for sentence, own in zip(sentences, parts, strict=True):
            lines = list(islice(outputs, len(own)))
            failure = next((line for line in lines if isinstance(line, SitaError)), None)
            results.append(Decoded(sentence.tokens if failure else self._words(map(str, lines)), [], failure))
        faults = self._checker.check(facts, [each.tokens for each in results])
        return [
            each if each.failure else each._replace(faults=own)
            for each, own in zip(results, faults, strict=True)
        ]

    def _words(self, lines: Iterable[str]) -> list[str]:
        text = " ".join(word.partition("|")[0] for line in lines for word in line.split() if word[0] != "|")
        system = self._annotator.system
        return (system.segmenter.join_line(text) if system and system.segmenter else text).split()

    def _added(self, result: Decoded) -> list[str]:
        """The decoder's tokens that state a fact which the source lacks."""
        system = self._annotator.system
        words = (
            word
            for fault in result.faults
            if fault.translation
            for word in result.tokens[slice(*fault.translation)]
        )
        return [
            system.split(word)[0] if system else word for word in words if self._checker.states_a_fact(word)
        ]


def _forced(sentence: Sentence, facts: Sentence, faults: list[Fault]) -> Sentence:
    """The sentence with the likeliest translation of each failed fact, in place of whatever it had there."""
    failed = {position for fault in faults if fault.source for position in range(*fault.source)}
    forced = [
        each._replace(
            candidates=(first._replace(origin=LISTED if first.origin == EVERYDAY else first.origin),)
        )
        for each in facts.segments or ()
        if not failed.isdisjoint(covered([each]))
        for first in each.candidates[:1]
    ]
    kept = [each for each in sentence.segments or () if covered(forced).isdisjoint(covered([each]))]
    return Sentence(sentence.tokens, sentence.tags, segments=sorted(kept + forced))
