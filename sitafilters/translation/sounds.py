"""Transliteration, weighed against what the two languages attest."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from sitafilters.morphology.analyser import Analyser
from sitafilters.text.cache import BatchCache
from sitafilters.translation.options import Options, best
from sitafilters.translation.target import Target

if TYPE_CHECKING:
    from sitafilters.transliteration.transliterator import Transliterator

Sound = tuple[str, str]  # a word's lookup key, and the type of the entity that it is in

_CANDIDATES = 8
_ATTESTATION = 0.4  # the exponent on a spelling's occurrences
_RARE = 60  # a commoner word needs the other language to vouch for it
_NAME_RATIO = {"PERSON": 25, "LOCATION": 8}  # and is at most this many times commoner than its spelling there

# Letters that sound alike, among which usage alone decides.
_HOMOPHONES = {"ன": "நண", "ந": "ன", "ண": "ன", "න": "ණ", "ණ": "න", "ල": "ළ", "ළ": "ල", "ශ": "ෂ", "ෂ": "ශ"}
_HOMOPHONE_SHARE = 0.25


class _Spelt(NamedTuple):
    spellings: Options
    is_name: bool


class Sounds:
    def __init__(self, source: Analyser, target: Target) -> None:
        self._source = source
        self._target = target
        self._cache = BatchCache(self._transliterate, 10_000)

    def prepare(self, sounds: Iterable[Sound]) -> None:
        """Transliterate these in one batch, which is far quicker than asking for each in turn."""
        self._cache.covering((word, _style(kind)) for word, kind in sounds)

    def spell(self, word: str, kind: str) -> Options:
        return self._cache.get((word, _style(kind))).spellings

    def spell_name(self, word: str, kind: str) -> Options:
        """The same, but nothing for an ordinary word inside a name, like the "river" of a river's name."""
        spellings, is_name = self._cache.get((word, _style(kind)))
        return spellings if is_name else {}

    @cached_property
    def _transliterator(self) -> "Transliterator":
        # Importing onnxruntime takes longer than all else, and many a line has no name to spell.
        from sitafilters.transliteration.transliterator import Transliterator

        return Transliterator(self._target.language)

    def _transliterate(self, sounds: list[Sound]) -> list[_Spelt]:
        found = {}
        for style in {style for _, style in sounds}:
            words = [word for word, own_style in sounds if own_style == style]
            for word, spellings in zip(
                words, self._transliterator.transliterate(words, style, _CANDIDATES), strict=True
            ):
                found[word, style] = self._weigh(word, style, dict(spellings))
        return [found[sound] for sound in sounds]

    def _weigh(self, word: str, style: str, spellings: Options) -> _Spelt:
        if not spellings:
            return _Spelt({}, False)
        first, likeliest = next(iter(spellings.items()))
        for variant in _homophones(first):
            if self._target.occurrences(variant) > self._target.occurrences(first) / 2 + 2:
                spellings[variant] = max(spellings.get(variant, 0), _HOMOPHONE_SHARE * likeliest)
        counts = {text: self._target.occurrences(text) for text in spellings}
        vouched = sum(counts[text] * min(1, 4 * p / likeliest) for text, p in spellings.items())
        # A word with a long ending is as ordinary as its root.
        occurrences = self._source.record(word).occurrences
        if (stored := self._source.stored(word)) and len(stored.rule.add) > 2:
            occurrences = max(occurrences, self._source.record(stored.root).occurrences)
        return _Spelt(
            best({text: p * (1 + counts[text]) ** _ATTESTATION for text, p in spellings.items()}),
            occurrences <= max(_RARE, _NAME_RATIO[style] * vouched),
        )


def _style(kind: str) -> str:
    return "PERSON" if kind == "PERSON" else "LOCATION"


def _homophones(text: str) -> Iterator[str]:
    for i, letter in enumerate(text):
        for other in _HOMOPHONES.get(letter, ""):
            yield text[:i] + other + text[i + 1 :]
