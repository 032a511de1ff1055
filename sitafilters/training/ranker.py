"""Tune the ranker of guesses on sentences that a system has not seen, as MERT tunes the decoder."""

import json
import warnings
from collections.abc import Container, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from sitafilters.errors import SitaError
from sitafilters.formats.credits import credited
from sitafilters.formats.files import read_parallel
from sitafilters.formats.model_folder import write_model
from sitafilters.formats.stream import Sentence
from sitafilters.tagging.entities import EntityTagger
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import LANGUAGE_NAMES
from sitafilters.text.tokenize import tokenize
from sitafilters.translation.annotator import Annotator
from sitafilters.translation.settings import Settings
from sitafilters.translation.unknown.features import Features
from sitafilters.translation.unknown.guesser import FILE, KIND

_HIDDEN_UNITS = 12
_PENALTY = 3.0
_STEM_SHARE = 0.6


class Example(NamedTuple):
    """The guesses at one unknown word."""

    features: list[Features]
    in_reference: list[tuple[bool, bool]]  # the form, and its stem


def train_ranker(system: Path, source: Path, target: Path, seed: int, out: Path) -> None:
    annotator = Annotator(Settings(system=system))
    assert annotator.system
    language = annotator.system.language
    examples = list(collect_examples(annotator, source, target))
    features = np.array([row for example in examples for row in example.features])
    labels = np.array([label for example in examples for label in example.in_reference])
    if len(np.unique(labels, axis=0)) < 2:
        raise SitaError(
            f"{source}: too few unknown words to learn from; give text that the system was not trained on"
        )
    write_model(
        out,
        KIND,
        {FILE: json.dumps(fit_layers(features, labels, seed)).encode()},
        description=f"Weights that rank the guesses at an unknown {LANGUAGE_NAMES[language]} word.",
        settings={"source": language, "features": Features._fields},
        sources=credited([source, target]),
        seed=seed,
        scores={"unknown words": len(examples)},
    )


def collect_examples(annotator: Annotator, source: Path, target: Path) -> Iterator[Example]:
    system = annotator.system
    assert system
    pairs = [(tokenize(line), tokenize(reference)) for line, reference in read_parallel(source, target)]
    tags = EntityTagger(language=system.language).tag([tokens for tokens, _ in pairs])
    unknown = annotator.translator(system.language).unknown
    assert unknown
    for (tokens, reference), sentence_tags in zip(pairs, tags, strict=True):
        unknowns = list(unknown.find(Sentence(tokens, sentence_tags)).values())
        padded = f" {' '.join(map(lookup_key, reference))} "
        for _, guesses in unknown.guesses(unknowns):
            if guesses:
                labels = [_found(lookup_key(text), padded, system.function_words) for text in guesses]
                yield Example([each.features for each in guesses.values()], labels)


def _found(text: str, padded_reference: str, function_words: Container[str]) -> tuple[bool, bool]:
    words = text.split(" ")
    content = [word for word in words if word not in function_words] or words
    stems = (word[: max(4, round(_STEM_SHARE * len(word)))] for word in content)
    return f" {text} " in padded_reference, all(f" {stem}" in padded_reference for stem in stems)


def fit_layers(features: np.ndarray, labels: np.ndarray, seed: int) -> list[object]:
    """The two layers' weights and biases, with the scaling of the features folded into the first."""
    scaler = StandardScaler().fit(features)
    network = MLPClassifier(
        (_HIDDEN_UNITS,), "tanh", solver="lbfgs", alpha=_PENALTY, max_iter=150, random_state=seed
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network.fit(scaler.transform(features), labels)
    hidden = network.coefs_[0] / scaler.scale_[:, None]
    layers = [
        hidden,
        network.intercepts_[0] - scaler.mean_ @ hidden,
        network.coefs_[1],
        network.intercepts_[1],
    ]
    return [np.round(layer, 5).tolist() for layer in layers]
