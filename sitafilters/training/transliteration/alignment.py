"""Monotonic alignment by EM: each source sound is written as a chunk of 0 to 3 target sounds."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sitafilters.transliteration.sounds import Script

LONGEST_CHUNK = 3
ITERATIONS = 6
# Where EM starts, by chunk length: a sound is most likely written as one sound.
FIRST_GUESS = (0.2, 1.0, 0.1, 0.01)
# Pairs whose sounds are less probable than this on average are translations or mismatches.
NOISE_BELOW = 0.08

Floats = NDArray[np.float64]


@dataclass
class _Group:
    """Pairs of the same two lengths, which are aligned together."""

    members: list[int]
    sources: NDArray[np.int64]  # pair, source position
    chunks: NDArray[np.int64]  # pair, chunk length, target position at which the chunk ends

    def cells(self, position: int, chunk_count: int) -> NDArray[np.int64]:
        """Where the flat table of probabilities has each chunk for one source position."""
        return self.sources[:, position, None, None] * chunk_count + self.chunks


def align(pairs: Sequence[tuple[str, str]], source: Script, target: Script) -> list[list[str] | None]:
    """Cuts each target into one chunk per source sound; None where it is no transliteration."""
    sounds = sorted({sound for word, _ in pairs for sound in word})
    groups, chunks = _group(pairs, sounds)
    table = np.array([[_first_guess(s, c, source, target) for c in chunks] for s in sounds])
    table[:, 0] = 0
    for _ in range(ITERATIONS):
        counts = sum((_expected_counts(group, table) for group in groups), np.zeros_like(table))
        table = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1e-30)

    alignments: list[list[str] | None] = [None] * len(pairs)
    for group in groups:
        paths, probabilities = _best_paths(group, table)
        plausible = probabilities ** (1 / paths.shape[1]) >= NOISE_BELOW
        for member, path, keep in zip(group.members, paths.tolist(), plausible, strict=True):
            if keep:
                alignments[member] = [chunks[chunk] for chunk in path]
    return alignments


def _group(pairs: Sequence[tuple[str, str]], sounds: list[str]) -> tuple[list[_Group], list[str]]:
    """Numbers sounds and chunks. Chunk 0 stands for those that would start before the word."""
    by_lengths = defaultdict(list)
    for index, (word, spelling) in enumerate(pairs):
        by_lengths[len(word), len(spelling)].append(index)
    sound_ids = {sound: number for number, sound in enumerate(sounds)}
    chunk_ids = {"?": 0}

    def chunks_of(spelling: str) -> list[list[int]]:
        return [
            [
                chunk_ids.setdefault(spelling[end - size : end], len(chunk_ids)) if end >= size else 0
                for end in range(len(spelling) + 1)
            ]
            for size in range(LONGEST_CHUNK + 1)
        ]

    groups = [
        _Group(
            members,
            np.array([[sound_ids[sound] for sound in pairs[member][0]] for member in members]),
            np.array([chunks_of(pairs[member][1]) for member in members]),
        )
        for members in by_lengths.values()
    ]
    return groups, list(chunk_ids)


def _first_guess(sound: str, chunk: str, source: Script, target: Script) -> float:
    """Onsets end in onsets and vowels start with vowels, so like words are cut alike."""
    if not chunk:
        return 1.0 if sound == source.virama else FIRST_GUESS[0]
    if sound in source.vowel_sounds + source.virama:
        allowed = chunk[0] in target.vowel_sounds
    else:
        allowed = chunk[-1] not in target.vowel_sounds and chunk[0] not in target.vowel_sounds
    return FIRST_GUESS[len(chunk)] if allowed else 0.0


def _arrivals(reached: Floats, probabilities: Floats) -> Floats:
    """The probability of arriving at each target position by a chunk of each length."""
    arrivals = np.zeros_like(probabilities)
    for size in range(min(LONGEST_CHUNK + 1, reached.shape[1])):
        arrivals[:, size, size:] = reached[:, : reached.shape[1] - size]
    return arrivals * probabilities


def _start(group: _Group) -> Floats:
    reached = np.zeros(group.chunks.shape[::2])
    reached[:, 0] = 1
    return reached


def _expected_counts(group: _Group, table: Floats) -> Floats:
    """Forward-backward: how often each sound is written as each chunk."""
    steps = []
    reached = _start(group)
    for position in range(group.sources.shape[1]):
        cells = group.cells(position, table.shape[1])
        probabilities = table.take(cells)
        arrivals = _arrivals(reached, probabilities)
        reached = arrivals.sum(axis=1)
        steps.append((cells, probabilities, arrivals))

    counts = np.zeros(table.size)
    remaining = np.zeros_like(reached)
    remaining[:, -1] = 1 / np.maximum(reached[:, -1], 1e-200)
    for cells, probabilities, arrivals in reversed(steps):
        np.add.at(counts, cells.ravel(), (arrivals * remaining[:, None]).ravel())
        onwards = probabilities * remaining[:, None]
        remaining = onwards[:, 0]
        for size in range(1, LONGEST_CHUNK + 1):
            remaining[:, :-size] += onwards[:, size, size:]
    return counts.reshape(table.shape)


def _best_paths(group: _Group, table: Floats) -> tuple[NDArray[np.int64], Floats]:
    """Viterbi: the chunks of each pair's best alignment, and its probability."""
    best_sizes = []
    reached = _start(group)
    for position in range(group.sources.shape[1]):
        arrivals = _arrivals(reached, table.take(group.cells(position, table.shape[1])))
        reached = arrivals.max(axis=1)
        best_sizes.append(arrivals.argmax(axis=1))

    rows = np.arange(len(reached))
    ends = np.full(len(reached), reached.shape[1] - 1)
    path = []
    for sizes in reversed(best_sizes):
        path.append(group.chunks[rows, sizes[rows, ends], ends])
        ends = ends - sizes[rows, ends]
    return np.stack(path[::-1], axis=1), reached[:, -1]
