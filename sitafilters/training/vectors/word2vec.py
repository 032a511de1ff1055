"""CBOW, skip-gram and fastText vectors, by gensim."""

from collections.abc import Mapping
from operator import attrgetter

import numpy as np
import torch
from gensim.models import FastText, Word2Vec

from sitafilters.training.epochs import Schedule, run_epochs
from sitafilters.training.vectors.table import Vectors
from sitafilters.training.vectors.text import RawText

_WINDOW = 3  # Narrow windows group words by their role, which is what a tagger needs.
_LEARNING_RATE = 0.05
_NGRAM_BUCKETS = 400_000


class _Weights:
    """A gensim model's arrays in the form that checkpoints take."""

    def __init__(self, model: Word2Vec) -> None:
        names = ["syn1neg", "wv.vectors"]
        names += ["wv.vectors_vocab", "wv.vectors_ngrams"] if isinstance(model, FastText) else []
        self._arrays = {name: attrgetter(name) for name in names}
        self._model = model

    def state_dict(self) -> dict[str, torch.Tensor]:
        return {name: torch.from_numpy(array(self._model)) for name, array in self._arrays.items()}

    def load_state_dict(self, state: Mapping[str, torch.Tensor]) -> None:
        for name, weights in self.state_dict().items():
            weights.copy_(state[name])


def train_word2vec(text: RawText, method: str, size: int, words: int, schedule: Schedule) -> Vectors:
    vocabulary = text.commonest(words)
    # One worker, since several make the result depend on their timing.
    options = {"vector_size": size, "window": _WINDOW, "sg": int(method != "cbow"), "workers": 1}
    options |= {"min_count": 1, "seed": schedule.seed}
    model = FastText(bucket=_NGRAM_BUCKETS, **options) if method == "fasttext" else Word2Vec(**options)
    model.build_vocab_from_freq({word: text.counts[word] for word in vocabulary})

    def train(epoch: int) -> None:
        start, end = (_LEARNING_RATE * (1.001 - done / schedule.epochs) for done in (epoch, epoch + 1))
        model.random.seed(schedule.seed * 1000 + epoch)
        model.min_alpha_yet_reached = start  # or gensim warns of a rate that it did not choose
        model.train(text.train, total_examples=len(text.train), epochs=1, start_alpha=start, end_alpha=end)

    run_epochs([_Weights(model)], train, lambda: _held_out_accuracy(model, text), schedule)
    return Vectors(list(model.wv.index_to_key), model.wv.vectors)


def _held_out_accuracy(model: Word2Vec, text: RawText) -> float:
    """How often a word scores higher between its own neighbours than another word of the text does."""
    numbers = model.wv.key_to_index
    words = np.array([numbers[word] for keys in text.held_out for word in keys if word in numbers], int)
    context = model.wv.vectors[np.roll(words, 1)] + model.wv.vectors[np.roll(words, -1)]
    margins = model.syn1neg[words] - model.syn1neg[np.random.default_rng(0).permutation(words)]
    return 100 * int(((context * margins).sum(axis=1) > 0).sum()) / max(len(words), 1)
