"""The default treatment of a word that the decoder does not know."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from sitafilters.formats.stream import Candidate
from sitafilters.morphology.analyser import Analyser
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import is_word
from sitafilters.translation.evidence import EvidenceFinder, Findings
from sitafilters.translation.options import best
from sitafilters.translation.roots import LONGEST_WORD
from sitafilters.translation.sounds import Sounds
from sitafilters.translation.system import System
from sitafilters.translation.target import Target
from sitafilters.translation.variants import fill_template, respell

if TYPE_CHECKING:
    from sitafilters.translation.ranker import Ranker

# One reference often has a synonym or a paraphrase, so a right guess is found in it about half the time.
_LEAST_CHANCE = 0.25
_MOST_GUESSES = 8
_GRAMMAR_WEIGHT = 1.5
_SHARPNESS = 2.0  # the decoder weighs a markup probability less than its language model

Unknown = tuple[str, str]  # a token, and the entity type that it is in or ""


class UnknownWords:
    def __init__(
        self, system: System, source: Analyser, target: Target, sounds: Sounds, transliterate_all: bool
    ) -> None:
        self._system = system
        self._source = source
        self._sounds = sounds
        self._transliterate_all = transliterate_all
        self._finder = EvidenceFinder(system, source, target, sounds)

    def treat(self, unknowns: list[Unknown]) -> list[list[Candidate]]:
        treated = {unknown: self._certain(unknown[0]) for unknown in unknowns}
        for unknown, evidence in self.evidence([each for each in unknowns if not treated[each]]):
            treated[unknown] = self._ranked(evidence)
        return list(treated.values())

    def evidence(self, unknowns: list[Unknown]) -> Iterator[tuple[Unknown, dict[str, Findings]]]:
        """One word at a time, since the evidence for a whole batch would take much memory."""
        words = {
            (token, kind): key
            for token, kind in unknowns
            if is_word(key := lookup_key(token), self._system.language) and 2 < len(key) <= LONGEST_WORD
        }
        self._sounds.prepare(
            (sound, kind) for (_, kind), word in words.items() for sound in self._finder.sounds(word)
        )
        return (((token, kind), self._finder.find(word, kind)) for (token, kind), word in words.items())

    @cached_property
    def _ranker(self) -> "Ranker":
        from sitafilters.translation.ranker import Ranker  # and with it numpy

        return Ranker(self._system.language)

    def _certain(self, token: str) -> list[Candidate]:
        if known := respell(token, self._system, self._source):
            return [Candidate("respelling", 1.0, known)]
        return [
            Candidate("template", p, text) for text, p in best(fill_template(token, self._system), 4).items()
        ]

    def _ranked(self, evidence: dict[str, Findings]) -> list[Candidate]:
        if not evidence:
            return []
        chances = dict(
            zip(evidence, self._ranker.chances([each.features for each in evidence.values()]), strict=True)
        )
        kept = {text: chance.form for text, chance in chances.items() if chance.stem >= _LEAST_CHANCE}
        # The ranker was tuned on a large system. What grammar alone makes must hold its own on any.
        leader = max(chance.form for chance in chances.values())
        for text, findings in evidence.items():
            if findings.by_grammar:
                kept[text] = max(chances[text].form, _GRAMMAR_WEIGHT * findings.by_grammar * leader)
        if not kept and self._transliterate_all:
            kept = {
                text: chance.form
                for text, chance in chances.items()
                if evidence[text].origin == "transliteration"
            }
        options = best({text: chance**_SHARPNESS for text, chance in kept.items()}, _MOST_GUESSES)
        return [Candidate(evidence[text].origin, p, text) for text, p in options.items()]
