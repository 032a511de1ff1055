"""Words as Moses's own tokenizer.perl leaves them, cut at each virama and joiner, and whole again."""

import re
from math import log

from sitafilters.morphology.analyser import Analyser
from sitafilters.morphology.rules import LONGEST_WORD
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import CONSONANTS, JOINERS, LANGUAGES, SINHALA, TAMIL, VIRAMAS, language_of

_MARK = re.compile(f"([{VIRAMAS}{JOINERS}])")
_SURELY_JOINED = re.compile(f" (?=[{VIRAMAS}{JOINERS}])|(?<=[{JOINERS}]) (?=[{CONSONANTS}])")
_DOTTED = re.compile(f"(?<=[{VIRAMAS}]) (?=[.-][{SINHALA}{TAMIL}])")
# After a virama, a space is either a cut or the end of a word.
_DOUBTFUL = re.compile(f"(?<![^ ])(?:[^ ]*[{VIRAMAS}] (?=[{CONSONANTS}]))+[^ ]+")
_LETTERS = re.compile(f"[{SINHALA}{TAMIL}]+")


class Fragments:
    """It stands where a Segmenter does, for a system that was trained on such text."""

    def __init__(self) -> None:
        self._analysers = {language: Analyser.load(language) for language in LANGUAGES}
        self._joined = WordCache(self._likeliest_words, 50_000)
        self._score = WordCache(self._log_probability, 100_000)

    def split(self, token: str) -> list[str]:
        return list(filter(None, _MARK.split(token)))

    def join_line(self, line: str) -> str:
        return _DOUBTFUL.sub(lambda run: self._joined[run[0]], _DOTTED.sub("", _SURELY_JOINED.sub("", line)))

    def is_whole(self, token: str) -> bool:
        """Whether it is no mere part of a word."""
        language = language_of(token)
        return not language or self._analysers[language].record(lookup_key(token)).occurrences > 0

    def _likeliest_words(self, run: str) -> str:
        pieces = run.split(" ")
        best = [(0.0, 0)]  # for the pieces up to each, the best score and where its last word starts
        for end in range(1, len(pieces) + 1):
            starts = range(max(end - LONGEST_WORD // 4, 0), end)
            best.append(
                max((best[start][0] + self._score["".join(pieces[start:end])], start) for start in starts)
            )
        words, end = [], len(pieces)
        while end:
            words.append("".join(pieces[best[end][1] : end]))
            end = best[end][1]
        return " ".join(reversed(words))

    def _log_probability(self, word: str) -> float:
        analyser = self._analysers[language_of(word) or LANGUAGES[0]]
        return sum(log(analyser.probability(each)) for each in _LETTERS.findall(lookup_key(word)))
