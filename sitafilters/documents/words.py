"""How often words were seen in sound text, which tells a right reading of a page from a wrong one."""

from functools import cache

from sitafilters.morphology.analyser import Analyser
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import WORD, lookup_key
from sitafilters.text.scripts import language_of

SHORTEST_TELLING = 4  # characters. Shorter scraps of damaged text are often words by chance.

_analyser = cache(Analyser.load)


def _occurrences(word: str) -> int:
    language = language_of(word)
    return _analyser(language).record(lookup_key(word)).occurrences if language else 0


occurrences = WordCache(_occurrences).__getitem__


def known_share(text: str) -> float:
    """Of the Sinhala and Tamil words that are long enough to tell. 0 if there are none."""
    words = [word for word in WORD.findall(text) if len(word) >= SHORTEST_TELLING]
    return sum(1 for word in words if occurrences(word)) / max(len(words), 1)
