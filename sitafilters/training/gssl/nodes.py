"""Tokens as the nodes of a graph."""

from collections.abc import Iterator
from hashlib import blake2b

import numpy as np

from sitafilters.tagging.viterbi import Floats, Integers
from sitafilters.training.gssl.discriminants import Batches, Doubles, lda, lfda
from sitafilters.training.gssl.metrics import LEARNERS, metric_projection
from sitafilters.training.gssl.representations import Representation, Sentences
from sitafilters.training.gssl.settings import Settings

_TOKENS_AT_ONCE = 8000
_CONTEXT_WEIGHT = 0.6  # of the previous and the next word, beside the word's own


def token_vectors(sentences: Sentences, represent: Representation, form: str) -> Iterator[Floats]:
    """A vector for each token, a batch of sentences at a time."""
    ends = np.cumsum(list(map(len, sentences)))
    cuts = np.flatnonzero(np.diff(ends // _TOKENS_AT_ONCE)) + 1
    for start, end in zip([0, *cuts], [*cuts, len(sentences)], strict=True):
        batch = sentences[start:end]
        yield joined(represent(batch), batch) if form == "joined" else represent(batch)


def joined(vectors: Floats, sentences: Sentences) -> Floats:
    """Each vector between those of the previous and the next word, which are zero beyond the sentence."""
    lasts = np.cumsum(list(map(len, sentences))) - 1
    previous, following = (_CONTEXT_WEIGHT * np.roll(vectors, shift, axis=0) for shift in (1, -1))
    previous[(lasts + 1) % len(vectors)] = following[lasts] = 0
    return np.hstack([previous, vectors, following])


def learn_projection(batches: Batches, settings: Settings) -> Doubles:
    if settings.projection in LEARNERS:
        return metric_projection(LEARNERS[settings.projection], batches, settings.dimensions, settings.seed)
    return {"lda": lda, "lfda": lfda}[settings.projection](batches, settings.dimensions)


def distinct_nodes(batches: Iterator[Floats], projection: Doubles | None) -> tuple[Floats, Integers]:
    """The distinct vectors, projected, and each token's number among them.

    Left apart, the repeats of a common phrase would be each other's only neighbours, and no label would
    reach them.
    """
    numbers: dict[bytes, int] = {}
    nodes, tokens = [], []
    for vectors in batches:
        known = len(numbers)
        keys = (blake2b(vector.tobytes(), digest_size=12).digest() for vector in vectors)
        tokens.append(np.array([numbers.setdefault(key, len(numbers)) for key in keys]))
        met, firsts = np.unique(tokens[-1], return_index=True)
        new = vectors[firsts[met >= known]]
        nodes.append(new if projection is None else new @ projection.astype(np.float32))
    return np.concatenate(nodes), np.concatenate(tokens)
