"""The best valid tag sequence for each sentence of a batch."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]


def allowed_transitions(labels: Sequence[str]) -> NDArray[np.bool_]:
    """Which label may follow which: I-X only after B-X or I-X. The last row and column: a line's ends."""
    names = [*labels, ""]
    inside = "I-" if any(label.startswith("B-") for label in labels) else None  # or they are no BIO tags
    return np.array([[after[:2] != inside or before[1:] == after[1:] for after in names] for before in names])


class Viterbi:
    def __init__(self, labels: Sequence[str], transitions: Floats) -> None:
        """`transitions` is laid out as `allowed_transitions` is."""
        scores = np.where(allowed_transitions(labels), transitions, -np.inf).astype(np.float32)
        self._first = scores[-1, :-1, None]
        self._between = scores[:-1, :-1, None]
        self._to_next = scores[:-1]

    def decode(self, emissions: Floats, lengths: Integers) -> Integers:
        """A label number for each row of `emissions`, which holds the sentences one after another."""
        # Longest first, the sentences still running at any step are a prefix of the batch. With
        # sentences along the last axis, each step is a few long vector operations.
        order = np.argsort(-lengths)
        starts = (np.cumsum(lengths) - lengths)[order]
        running = np.searchsorted(-lengths[order], -np.arange(lengths.max())).tolist()
        steps: list[Floats] = []
        for step, count in enumerate(running):
            best = (steps[-1][:, None, :count] + self._between).max(axis=0) if steps else self._first
            steps.append(np.add(best, emissions.take(starts[:count] + step, axis=0).T, order="C"))

        labels = np.empty(len(emissions), np.int64)
        following = np.full(len(lengths), emissions.shape[1])
        for step, count in reversed(list(enumerate(running))):
            following[:count] = (steps[step] + self._to_next.take(following[:count], axis=1)).argmax(axis=0)
            labels[starts[:count] + step] = following[:count]
        return labels
