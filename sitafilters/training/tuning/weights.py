"""One step of tuning: from the n-best lists so far to the next moses.ini."""

from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np

from sitafilters.errors import InputError, SitaError
from sitafilters.formats.files import atomic_file, read_lines
from sitafilters.formats.moses_ini import MosesIni
from sitafilters.formats.nbest_list import Features, read_hypotheses
from sitafilters.morphology.segmenter import Segmenter
from sitafilters.training.tuning.fitting import Choices, best_counts, fitted
from sitafilters.training.tuning.metric import NgramCounter, bleu, chrf


def train_weights(
    moses_ini: Path, lists: Sequence[Path], reference: Path, segmenter: Path | None, out: Path
) -> dict[str, tuple[float, float]]:
    """BLEU and chrF of the best translations in the lists, under the old weights and the new."""
    ini, references = MosesIni(moses_ini), list(read_lines(reference))
    weights = ini.weights()
    tuned, translations = _read(lists, weights, len(references))
    if not tuned:
        raise SitaError(f"{lists[0]}: holds no translation with features")
    for number, (wanted, own) in enumerate(zip(references, translations, strict=True), 1):
        if wanted.strip() and not own:
            raise InputError(reference, number, "the lists have no translation of this line")
    join = Segmenter(segmenter).join_line if segmenter else str
    counter = NgramCounter()
    sentences = [
        Choices(np.array(list(own)), counter.counts(wanted, list(map(join, own.values()))))
        for wanted, own in zip(references, translations, strict=True)
        if own
    ]
    old = np.array([weight for name in tuned for weight in weights[name]])
    new = fitted(sentences, old)
    values = iter(new.tolist())
    with atomic_file(out) as file:
        file.write(
            ini.reweighted(weights | {name: list(islice(values, len(weights[name]))) for name in tuned})
        )
    best = {"before": best_counts(sentences, old), "after": best_counts(sentences, new)}
    return {when: (bleu(counts), chrf(counts)) for when, counts in best.items()}


def _read(
    lists: Sequence[Path], weights: Features, sentences: int
) -> tuple[list[str], list[dict[tuple[float, ...], str]]]:
    """The features that the lists have, and each sentence's different translations by their values."""
    shape: list[tuple[str, int]] = []
    translations: list[dict[tuple[float, ...], str]] = [{} for _ in range(sentences)]
    for path in lists:
        for line, sentence, text, features in read_hypotheses(path):
            shape = shape or [(name, len(weights.get(name, ()))) for name in features]
            if [(name, len(values)) for name, values in features.items()] != shape:
                raise InputError(path, line, "these features are not those that the ini has weights for")
            if not 0 <= sentence < sentences:
                raise InputError(path, line, f"the reference has no line {sentence + 1}")
            translations[sentence][tuple(chain.from_iterable(features.values()))] = text
    return [name for name, _ in shape], translations
