"""Teachers' labels for raw text, with their probabilities, for a smaller tagger to learn from."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path

import numpy as np
import torch

from sitafilters.errors import SitaError
from sitafilters.formats.conll import Labelled
from sitafilters.formats.model_folder import ModelFolder
from sitafilters.tagging.graph import similar_lengths
from sitafilters.tagging.sequence import KIND, TRANSITIONS, Scorer, open_scorer
from sitafilters.tagging.viterbi import Floats, Integers, Viterbi
from sitafilters.training.epochs import torch_device
from sitafilters.training.tagging.crf import Crf
from sitafilters.training.tagging.network import step_mask
from sitafilters.training.tagging.targets import CERTAIN, note_of

_SENTENCES_AT_ONCE = 10_000
_CELLS_PER_BATCH = 100_000
_STEP = 2  # per cent


class Ensemble:
    """Taggers whose scores are averaged. A temperature above 1 brings out their second choices."""

    def __init__(self, paths: Sequence[Path], temperature: float, device: str) -> None:
        folders = [ModelFolder(path, KIND) for path in paths]
        self._labels = folders[0].labels
        for folder in folders:
            if folder.labels != self._labels:
                raise SitaError(f"{folder.path}: its labels differ from those of {paths[0]}")
        self._device = torch_device(device)
        self._teachers = [_scorer(folder, self._device) for folder in folders]
        self._temperature = temperature
        transitions = np.array([folder.read_json(TRANSITIONS) for folder in folders], np.float32).mean(axis=0)
        self._viterbi = Viterbi(self._labels, np.zeros_like(transitions))
        self._crf = Crf(self._labels).to(self._device)
        self._crf.set_scores(transitions / temperature)
        self._note = lru_cache(1 << 18)(lambda percentages: note_of(self._labels, percentages))

    def label(self, sentences: Iterable[Sequence[str]]) -> Iterator[Labelled]:
        remaining = filter(None, sentences)
        while batch := list(islice(remaining, _SENTENCES_AT_ONCE)):
            lengths = np.array(list(map(len, batch)))
            emissions = np.mean([teacher.emissions(batch, lengths) for teacher in self._teachers], axis=0)
            marginals = self._marginals(emissions / self._temperature, lengths)
            best = self._viterbi.decode(np.log(marginals + 1e-9), lengths)
            percentages = (_STEP * np.rint(marginals * 100 / _STEP)).astype(np.uint8)
            chosen = np.arange(len(best)), best
            percentages[chosen] = percentages[chosen].clip(min=1)
            notes = [CERTAIN] * len(best)
            for place in np.flatnonzero(np.count_nonzero(percentages, axis=1) > 1).tolist():
                notes[place] = self._note(percentages[place].tobytes())
            tags = np.array(self._labels, object)[best].tolist()
            for tokens, end in zip(batch, np.cumsum(lengths).tolist(), strict=True):
                yield Labelled(tokens, tags[end - len(tokens) : end], notes[end - len(tokens) : end])

    def _marginals(self, emissions: Floats, lengths: Integers) -> Floats:
        scores = torch.from_numpy(emissions).to(self._device)
        marginals = torch.empty_like(scores)
        starts = torch.from_numpy(np.cumsum(lengths) - lengths).to(self._device)
        for batch in similar_lengths(lengths, _CELLS_PER_BATCH):
            mask = step_mask(lengths[batch].tolist(), self._device)
            places = (starts[batch] + torch.arange(len(mask), device=self._device)[:, None]) * mask
            marginals[places[mask]] = self._crf.marginals(scores[places], mask)[mask]
        return marginals.numpy(force=True)


def _scorer(folder: ModelFolder, device: torch.device) -> Scorer:
    if folder.settings["method"] != "transformer":
        return open_scorer(folder)
    from sitafilters.training.tagging.transformer import TransformerNetwork  # slow to import

    return TransformerNetwork.load(folder, device)
