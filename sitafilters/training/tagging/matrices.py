"""A corpus as the matrices that the classical learners take, and their weights as a model's files."""

from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import marisa_trie
import numpy as np
from scipy import sparse

from sitafilters.errors import SitaError
from sitafilters.formats.files import read_lines
from sitafilters.languages.grammar import both_grammars
from sitafilters.tagging.classical import scorer
from sitafilters.tagging.classical.templates import REACH, cue_key
from sitafilters.tagging.viterbi import Floats
from sitafilters.text.tokenize import tokenize
from sitafilters.training.tagging.settings import Design
from sitafilters.training.vectors.table import joined, read_vectors

_VECTOR_CONTEXT = 1  # Neighbours further off cost much time, and add nothing.


class Weights(NamedTuple):
    """A learner's result. The arrays have a row for each column of the matrices."""

    cues: Floats
    vectors: Floats
    bias: Floats
    squares: Floats | None = None  # for the squares of the vectors
    output: tuple[Floats, Floats] | None = None  # a second layer, and its bias
    transitions: Floats | None = None


class Matrices:
    """`cues` and `vectors` have a row for each token of the sentences."""

    def __init__(self, sentences: Sequence[Sequence[str]], design: Design, inputs: int, rarest: int) -> None:
        self.lengths = list(map(len, sentences))
        self.settings = design.recorded() | {"inputs": inputs}
        lists = {scorer.GAZETTEER.format(n): _entries(path) for n, path in enumerate(design.gazetteers)}
        titles = (key for grammar in both_grammars() for entry in grammar.titles for key in entry.keys)
        lists[scorer.CLUES] = _entries(design.clues) if design.clues else list(map(cue_key, titles))
        self._files = {name: marisa_trie.Trie(entries).tobytes() for name, entries in lists.items()}
        cues = scorer.open_templates(self._files.__getitem__, self.settings)
        self._offsets = cues.offsets
        keys, in_context, places = cues.read(sentences)

        of_word = {key: cues.of_word(key) for key in dict.fromkeys(keys)}
        self._names = list(dict.fromkeys(chain(*of_word.values(), *in_context)))
        numbers = {name: number for number, name in enumerate(self._names)}
        at_places = _indicators(
            ([*of_word[key], *more] for key, *more in zip(keys, *in_context, strict=True)), numbers
        )
        before, after = np.array([REACH[name[0]] for name in self._names]).T
        reaching = np.concatenate([(-before <= offset) & (offset <= after) for offset in self._offsets])
        every = sparse.hstack([at_places[places + offset] for offset in self._offsets], format="csr")
        self._columns = np.flatnonzero(reaching & (every.sum(axis=0) >= rarest))
        self.cues = every[:, self._columns]

        vocabulary, self._table = _vector_table(design)
        self._files[scorer.VOCABULARY] = vocabulary.tobytes()
        rows = np.array(scorer.vector_rows(vocabulary, keys))
        self._near = np.abs(self._offsets) <= _VECTOR_CONTEXT
        near = [self._table[rows[places + offset]] for offset in np.array(self._offsets)[self._near]]
        self.vectors: Floats = np.hstack(near) * np.float32(scorer.VECTOR_STEP)

    def files(self, weights: Weights) -> dict[str, bytes]:
        """What `ClassicalScorer` reads. Templates that got no weight are left out."""
        used = weights.cues.any(axis=1)
        offsets, names = np.divmod(self._columns[used], len(self._names))
        kept = [self._names[name] for name in names.tolist()]
        trie = marisa_trie.Trie(kept)
        rows = np.full((len(trie) + 1, len(self._offsets)), -1, np.int32)
        rows[list(map(trie.__getitem__, kept)), offsets] = np.arange(len(kept))
        floats = {"weights": np.pad(weights.cues[used], ((0, 1), (0, 0))), "bias": weights.bias}
        for name, matrix in (("linear", weights.vectors), ("quadratic", weights.squares)):
            if matrix is not None and len(matrix):
                floats[name] = self._by_offset(matrix)
        if weights.output:
            floats["output"], floats["output_bias"] = weights.output
        arrays: dict[str, Any] = {name: array.astype(np.float32) for name, array in floats.items()}
        packed = BytesIO()
        np.savez_compressed(packed, rows=rows, vectors=self._table, **arrays)
        return self._files | {scorer.CUES: trie.tobytes(), scorer.ARRAYS: packed.getvalue()}

    def _by_offset(self, matrix: Floats) -> Floats:
        """Weights of the joined vectors, as one matrix that takes a word's vector to all its offsets."""
        size, width = self._table.shape[1], matrix.shape[1]
        spread = np.zeros((size, len(self._offsets), width), np.float32)
        spread[:, self._near] = matrix.reshape(-1, size, width).swapaxes(0, 1)
        return spread.reshape(size, -1)


def _indicators(rows: Iterable[Sequence[str]], numbers: Mapping[str, int]) -> sparse.csr_array:
    columns: list[int] = []
    ends = [0]
    for row in rows:
        columns += map(numbers.__getitem__, row)
        ends.append(len(columns))
    entries = np.ones(len(columns), np.float32), np.array(columns, np.int32), np.array(ends, np.int32)
    return sparse.csr_array(entries, shape=(len(ends) - 1, len(numbers)))


def _entries(path: Path) -> list[str]:
    """The keys of a list with one entry a line, or with an entry in each language between tabs."""
    cells = (tokenize(cell) for line in read_lines(path) for cell in line.split("\t"))
    if not (entries := [" ".join(map(cue_key, tokens)).lower() for tokens in cells if tokens]):
        raise SitaError(f"{path}: the list is empty")
    return entries


def _vector_table(design: Design) -> tuple[marisa_trie.Trie, Any]:
    if not design.vectors:
        return marisa_trie.Trie(), np.zeros((1, 0), np.int8)
    words, matrix = joined([read_vectors(path, design.words) for path in design.vectors])
    vocabulary = marisa_trie.Trie(words)
    table = np.zeros((len(words) + 1, matrix.shape[1]), np.int8)
    table[list(map(vocabulary.__getitem__, words))] = np.rint(matrix / scorer.VECTOR_STEP).clip(-127, 127)
    return vocabulary, table
