"""Runs the model's graph, which encodes words of one length and searches for their best spellings."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from sitafilters.formats.graph import open_graph
from sitafilters.formats.model_folder import ModelFolder
from sitafilters.text.nbest import ranked, summed
from sitafilters.transliteration.sounds import Script

GRAPH = "spell.onnx"
KINDS = ("PERSON", "LOCATION")

Spellings = list[tuple[str, float]]

# Up to 5-best the search is the same, so a shorter list is the start of a longer one.
_NARROWEST_BEAM = 6
# The paths of a batch, few enough to stay in the processor's cache.
_PATHS = 1536


class Search:
    def __init__(self, folder: ModelFolder, target: Script) -> None:
        self._graph = open_graph(folder.read_bytes(GRAPH))
        self._target = target
        sounds: str = folder.settings["sounds"]
        self._known = frozenset(sounds)
        self._numbers = {ord(sound): number for number, sound in enumerate(sounds)}
        self._drafts = np.array([*map(target.draft, folder.labels), "\n"], object)  # The last ends a word.

    def spell(self, words: Iterable[str], kind: str, nbest: int) -> dict[str, Spellings]:
        """The spellings of words given as sounds. Those with a sound never seen in training are left out."""
        by_length = defaultdict(list)
        for word in words:
            if word and self._known.issuperset(word):
                by_length[len(word)].append(word)
        beam = max(_NARROWEST_BEAM, nbest + 1 + nbest // 6)
        size = max(1, _PATHS // beam)
        spellings: dict[str, Spellings] = {}
        for group in by_length.values():
            for start in range(0, len(group), size):
                batch = group[start : start + size]
                texts, probabilities = self._paths(batch, kind, beam)
                paths = list(zip(texts, probabilities, strict=True))
                for word, first in zip(batch, range(0, len(paths), beam), strict=True):
                    last = first + beam
                    # The paths come best first. Nearly always, each has a spelling of its own.
                    if probabilities[last - 1] and len({"", *texts[first:last]}) > beam:
                        spellings[word] = paths[first : first + nbest]
                    else:
                        spellings[word] = ranked(summed(filter(all, paths[first:last])), nbest)
        return spellings

    def _paths(self, words: list[str], kind: str, beam: int) -> tuple[list[str], list[float]]:
        """The texts and probabilities of `beam` paths for each word."""
        numbers = np.frombuffer("".join(words).translate(self._numbers).encode("latin-1"), np.uint8)
        start = np.full((len(words), beam), -np.inf, np.float32)
        start[:, 0] = 0
        inputs = {
            "sounds": numbers.reshape(len(words), -1).T.astype(np.int64, order="C"),
            "kinds": np.full(len(words), kind == "LOCATION", np.int64),
            "start": start,
        }
        chunks, scores = self._graph.run(None, inputs)
        rows = np.full((scores.size, len(chunks) + 1), -1)
        rows[:, :-1] = chunks.reshape(len(chunks), -1).T
        texts = self._target.write("".join(self._drafts[rows.ravel()[:-1]].tolist()))
        return texts, np.exp(scores.ravel(), dtype=np.float64).tolist()
