"""What a decoder is given for the words that it does not know, and that no mention has taken."""

from collections.abc import Callable, Iterable, Iterator
from itertools import compress, count
from typing import Any

from sitafilters.errors import SitaError
from sitafilters.formats.bio import covered
from sitafilters.formats.model_folder import ModelFolder, shipped
from sitafilters.formats.ranker import Ranker
from sitafilters.formats.stream import Candidate, Part, Segment, Sentence
from sitafilters.lexicon.lexicon import Lexicon
from sitafilters.morphology.rules import LONGEST_WORD
from sitafilters.text.cache import BatchCache, WordCache
from sitafilters.text.nbest import best, summed
from sitafilters.text.scripts import LANGUAGE_NAMES, is_word
from sitafilters.translation.inflect import Inflection
from sitafilters.translation.listed import ORIGIN as LISTED
from sitafilters.translation.names import BY_SOUND
from sitafilters.translation.settings import Settings
from sitafilters.translation.system import System
from sitafilters.translation.unknown.candidates import CandidateFinder, Guess
from sitafilters.translation.unknown.features import UNNAMED, Features
from sitafilters.translation.unknown.respelling import RESPELLING, respell
from sitafilters.translation.unknown.treatments import PublishedTreatments
from sitafilters.translation.words import Words, spelt_like
from sitafilters.transliteration.speller import Speller

KIND = "ranker"
FILE = "layers.json"
SAFE = "table"

# One reference often has a synonym or a paraphrase, so a right guess is found in it about half the time.
_LEAST_CHANCE = 0.25
_MOST_GUESSES = 8
_SHARPNESS = 2.0  # the decoder weighs a markup probability less than its language model

Unknown = tuple[str, str]  # a token, and the entity type that it is in or ""
Treated = tuple[tuple[Candidate, ...], tuple[Part, ...]]


class UnknownWords:
    def __init__(
        self,
        system: System,
        settings: Settings,
        lexicon: Lexicon,
        words: Words,
        inflection: Inflection,
        speller: Speller,
    ) -> None:
        self._system, self._lexicon, self._words, self._speller = system, lexicon, words, speller
        self._transliterate_all = settings.transliterate_unknown
        self._finder = CandidateFinder(system, words, inflection, speller, self._transliterate_all)
        self._treated = BatchCache(self._treat, 15_000)
        self._phrases_with: Callable[[str], Any] = WordCache(
            lambda word: system.unsafe and system.unsafe.get(word), 50_000
        ).__getitem__
        self._may_stand_in = not settings.filtered_tables
        self._published = settings.treatments and PublishedTreatments(
            settings, system, lexicon, words, speller
        )
        folder = ModelFolder(settings.ranker or shipped(f"ranker-{system.language}"), KIND)
        if folder.settings["source"] != system.language:
            raise SitaError(f"{folder.path}: this ranker is not for {LANGUAGE_NAMES[system.language]} words")
        self._ranker = Ranker(folder, FILE, Features._fields, UNNAMED)

    def find(self, sentence: Sentence, taken: Iterable[Segment] = ()) -> dict[int, Unknown]:
        done = covered(taken)
        # Markup takes away every phrase that touches it, so those do not cover a word beside it.
        free = (
            ["" if position in done else token for position, token in enumerate(sentence.tokens)]
            if done
            else sentence.tokens
        )
        knows, covers = self._system.knows, self._system.covers
        return {
            position: (token, sentence.tags[position][2:])
            for position, token in enumerate(free)
            if token and not knows(token) and not covers(free, position)
        }

    def fill(self, sentences: list[Sentence], found: list[list[Segment]]) -> None:
        """Add to each sentence's segments those for the unknown words that they leave."""
        unknowns = list(map(self.find, sentences, found))
        if self._published:
            for sentence, segments, words in zip(sentences, found, unknowns, strict=True):
                segments += [
                    Segment(i, i + 1, each) for i in words if (each := self._published.treat(sentence, i))
                ]
        else:
            treated = self._treated.covering(word for words in unknowns for word in words.values())
            for segments, words in zip(found, unknowns, strict=True):
                segments += [
                    Segment(i, i + 1, *treated[word]) for i, word in words.items() if treated[word][0]
                ]
        for sentence, segments in zip(sentences, found, strict=True):
            if self._system.unsafe and not self._published:
                segments += list(self._unsafe(sentence.tokens, segments))
            segments.sort()

    def guesses(self, unknowns: Iterable[Unknown]) -> Iterator[tuple[Unknown, dict[str, Guess]]]:
        """One word at a time, since the evidence for a whole batch would take much memory."""
        keys = {
            (token, kind): key
            for token, kind in unknowns
            if is_word(key := self._words.key(token), self._system.language) and 2 < len(key) <= LONGEST_WORD
        }
        self._speller.prepare(
            (sound, kind) for (_, kind), key in keys.items() for sound in self._finder.sounds(key, kind)
        )
        return (((token, kind), self._finder.find(key, kind)) for (token, kind), key in keys.items())

    def _unsafe(self, tokens: list[str], taken: list[Segment]) -> Iterator[Segment]:
        """A word of each phrase that the table would give a name or figure which it does not have."""
        for position in compress(count(), map(self._phrases_with, tokens)):
            options, phrases = self._phrases_with(tokens[position])
            for before, words in phrases:
                span = range(position - before, position - before + len(words))
                if tokens[max(span.start, 0) : span.stop] == words and covered(taken).isdisjoint(span):
                    yield Segment(
                        position, position + 1, tuple(Candidate(SAFE, p, text) for text, p in options.items())
                    )
                    break

    def _treat(self, unknowns: list[Unknown]) -> list[Treated]:
        treated: dict[Unknown, Treated] = dict.fromkeys(unknowns, ((), ()))
        for unknown in unknowns:
            if entries := self._lexicon.lookup(self._words.key(unknown[0])):
                options = best(summed((self._system.spell(each.text), each.weight) for each in entries))
                treated[unknown] = tuple(Candidate(LISTED, p, text) for text, p in options.items()), ()
            elif self._may_stand_in and (known := respell(unknown[0], self._system, self._words.analyser)):
                treated[unknown] = (Candidate(RESPELLING, 1.0, known),), ()
        for unknown, guesses in self.guesses([each for each in unknowns if not treated[each][0]]):
            candidates = self._ranked(guesses)
            is_name = candidates and candidates[0].origin == BY_SOUND
            treated[unknown] = candidates, (self._as_name(*unknown),) if is_name else ()
        return list(treated.values())

    def _ranked(self, guesses: dict[str, Guess]) -> tuple[Candidate, ...]:
        """The ranker gives the chances that a reference has the guess letter for letter, and in any form."""
        chances = dict(
            zip(guesses, self._ranker.chances([each.features for each in guesses.values()]), strict=True)
        )
        kept = {text: form for text, (form, stem) in chances.items() if stem >= _LEAST_CHANCE}
        if not kept and self._transliterate_all:
            kept = {text: form for text, (form, _) in chances.items() if guesses[text].origin == BY_SOUND}
        options = best({text: chance**_SHARPNESS for text, chance in kept.items()}, _MOST_GUESSES)
        return tuple(
            Candidate(guesses[text].origin, p, self._system.spell(text)) for text, p in options.items()
        )

    def _as_name(self, token: str, kind: str) -> Part:
        root = self._words.analysis(token, "LOCATION").root
        options = tuple(self._speller.spell(root, kind).options.items())
        return Part(0, 1, BY_SOUND, kind or "WORD", spelt_like(root, token), options)
