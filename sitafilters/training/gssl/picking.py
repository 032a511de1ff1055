"""Choosing the sentences whose correction will teach the most for the reading it takes."""

import heapq
from collections import Counter
from collections.abc import Iterable, Sequence

from sitafilters.formats.conll import Labelled
from sitafilters.tagging.features import word_key

_OVERHEAD = 10  # Turning to a sentence costs as much as reading so many tokens.
_REPEAT = 0.5  # what a word's doubt is worth after each picked sentence that has the word


def pick(sentences: Iterable[Labelled], done: Iterable[Labelled], count: int) -> list[Labelled]:
    """The sentences with the most doubt for their length, best first. Their notes are confidences."""
    seen = {tuple(sentence.tokens) for sentence in done}
    distinct = {tuple(sentence.tokens): sentence for sentence in sentences}
    candidates = [sentence for tokens, sentence in distinct.items() if tokens not in seen]
    asked: Counter[str] = Counter()
    keys = {token: word_key(token) for token in {token for tokens in distinct for token in tokens}}

    def entry(number: int) -> tuple[float, int]:
        tokens, _, confidences = candidates[number]
        doubts = _doubts(list(map(keys.__getitem__, tokens)), confidences)
        worth = sum(doubt * _REPEAT ** asked[word] for word, doubt in doubts.items())
        return -worth / (len(tokens) + _OVERHEAD), number

    queue = sorted(map(entry, range(len(candidates))))
    picked: list[Labelled] = []
    while queue and len(picked) < count:
        # A pick only lowers the others' worth, so only the one at the front needs reckoning again.
        stale = heapq.heappop(queue)
        if (fresh := entry(stale[1])) != stale:
            heapq.heappush(queue, fresh)
        else:
            picked.append(candidates[fresh[1]])
            asked.update({keys[token] for token in picked[-1].tokens})
    return picked


def _doubts(words: Sequence[str], confidences: Sequence[str]) -> dict[str, float]:
    doubts: dict[str, float] = {}
    for word, confidence in zip(words, confidences, strict=True):
        doubts[word] = max(doubts.get(word, 0), 1 - float(confidence))
    return doubts
