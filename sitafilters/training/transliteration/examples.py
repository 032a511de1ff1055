"""Turns lists of names into aligned words, and finds the ways in which each sound is written."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from sitafilters.formats.lists import Pair
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import Language, is_word, other
from sitafilters.training.transliteration.alignment import align
from sitafilters.transliteration.sounds import script_of

# A sound is written as one of its commonest chunks. The rest are slips: under 1% of the words need one.
OPTIONS = 16
_LONGEST_WORD = 40


class Example(NamedTuple):
    sounds: str
    chunks: list[str]  # one for each sound
    kind: str


def aligned_examples(pairs: Mapping[str, list[Pair]], target: Language) -> list[Example]:
    """The distinct words of each kind of name, less those that are not spelt by sound."""
    source_script, target_script = script_of(other(target)), script_of(target)
    words = {
        (source_script.read(word), target_script.read(spelling).replace(target_script.virama, ""), kind): None
        for kind in pairs
        for word, spelling in _words(pairs[kind], target)
    }
    usable = [word for word in words if word[0] and word[1]]
    if not usable:
        return []
    alignments = align([word[:2] for word in usable], source_script, target_script)
    return [
        Example(sounds, chunks, kind)
        for (sounds, _, kind), chunks in zip(usable, alignments, strict=True)
        if chunks
    ]


def _words(pairs: Iterable[Pair], target: Language) -> Iterator[tuple[str, str]]:
    source = other(target)
    for pair in pairs:
        words, spellings = lookup_key(pair.side(source)).split(), lookup_key(pair.side(target)).split()
        if len(words) != len(spellings):
            words, spellings = ["".join(words)], ["".join(spellings)]
        for word, spelling in zip(words, spellings, strict=True):
            if len(word) <= _LONGEST_WORD and _all_letters(word, source) and _all_letters(spelling, target):
                yield from _mended(word, spelling)


def _mended(word: str, spelling: str) -> Iterator[tuple[str, str]]:
    """Makes up for two faults of the lists that a model would otherwise learn, both in writing Sinhala."""
    # They often have ඔ for ඹ, which looks like it.
    if "ம்ப" in word and not re.search("[ඹබප]", spelling):
        spelling = re.sub("(?<=.)ඔ", "ඹ", spelling)
    yield word, spelling
    # They nearly always have plain ப for f, which running text also writes ஃப.
    if word.count("ப") == spelling.count("ෆ") > 0 and "ஃ" not in word:
        yield word.replace("ப", "ஃப"), spelling


def _all_letters(word: str, language: Language) -> bool:
    return is_word(word, language) and script_of(language).letters.issuperset(word)


class Inventory:
    """The source sounds, vowels first, and the counts of the chunks that each may be written as."""

    def __init__(self, examples: list[Example], vowels: str) -> None:
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for example in examples:
            for sound, chunk in zip(example.sounds, example.chunks, strict=True):
                counts[sound][chunk] += 1
        self.sounds = "".join(sorted(counts, key=lambda sound: (sound not in vowels, sound)))
        self.vowel_count = sum(sound in vowels for sound in counts)
        self.options = {sound: _commonest(counts[sound]) for sound in self.sounds}
        self.chunks = sorted({chunk for options in self.options.values() for chunk in options})

    def choices(self, example: Example) -> list[int] | None:
        """Which option each sound takes; None if one takes none of its options."""
        try:
            pairs = zip(example.sounds, example.chunks, strict=True)
            return [list(self.options[sound]).index(chunk) for sound, chunk in pairs]
        except ValueError:
            return None


def _commonest(counts: Counter[str]) -> dict[str, int]:
    ranked = counts.most_common(OPTIONS)
    return {chunk: count for chunk, count in ranked if count > 1} or dict(ranked[:1])
