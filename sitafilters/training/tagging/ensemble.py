"""Joining trained taggers into one, with weights that dev chooses."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from sitafilters.errors import SitaError
from sitafilters.evaluation.entities import overall_score
from sitafilters.formats.conll import Labelled, Reading, read_conll
from sitafilters.formats.credits import credited
from sitafilters.formats.model_folder import MANIFEST, ModelFolder, write_model
from sitafilters.tagging.ensemble import EnsembleScorer, Member
from sitafilters.tagging.sequence import KIND, TRANSITIONS, SequenceTagger, open_scorer


def train_ensemble(paths: Sequence[Path], dev: Path, reading: Reading, out: Path) -> float:
    """Write a folder that holds a copy of each model, and return its score on dev."""
    folders = [ModelFolder(path, KIND) for path in paths]
    labels, inputs = _shared_labels(folders), len(reading.input_columns)
    if {folder.settings.get("inputs", 0) for folder in folders} - {0} != {inputs} - {0}:
        raise SitaError("give the --input-column that the models were trained with, or none if they had none")
    corpus = read_conll(dev, reading)
    if {tag for sentence in corpus for tag in sentence.tags}.intersection(labels) <= {"O"}:
        raise SitaError(f"{dev}: shares no tag with the models; see --tag-column")
    members = [Member(folder, open_scorer(folder).emissions, labels, inputs) for folder in folders]
    weights = _likeliest_weights(members, labels, corpus)

    transitions = np.zeros((len(labels) + 1, len(labels) + 1), np.float32)
    files: dict[str, bytes] = {}
    for number, (folder, member, weight) in enumerate(zip(folders, members, weights, strict=True)):
        places = [*member.columns, -1]
        transitions += weight * np.array(folder.read_json(TRANSITIONS))[np.ix_(places, places)]
        files |= {f"{number}/{name}": folder.read_bytes(name) for name in folder.files}
        files[f"{number}/{MANIFEST}"] = (folder.path / MANIFEST).read_bytes()
    tagger = SequenceTagger(EnsembleScorer(members, weights), labels, transitions)
    measure, score = overall_score([corpus], [tagger.tag([sentence.tokens for sentence in corpus])])
    methods = ", ".join(folder.settings["method"] for folder in folders)
    write_model(
        out,
        KIND,
        files | {TRANSITIONS: json.dumps(transitions.tolist()).encode()},
        description=f"An ensemble of taggers ({methods}), whose own manifests credit their data.",
        labels=labels,
        settings={"method": "ensemble", "weights": weights, "inputs": inputs},
        sources=credited([dev]),
        scores={f"dev {measure}": round(score, 2)},
    )
    return score


def _shared_labels(folders: Sequence[ModelFolder]) -> list[str]:
    """Only the neural methods have an I- label for a type whose spans were all of one token."""
    labels = [label for label in folders[0].labels if all(label in folder.labels for folder in folders)]
    for folder in folders:
        if odd := [label for label in folder.labels if label not in labels and not label.startswith("I-")]:
            raise SitaError(f"{folder.path}: has the tag {odd[0]}, which another of the models lacks")
    return labels


def _likeliest_weights(members: Sequence[Member], labels: list[str], corpus: list[Labelled]) -> list[float]:
    """The weights under which the gold tags are most probable, token by token."""
    sentences = [sentence.tokens for sentence in corpus]
    tags = np.concatenate([sentence.tags for sentence in corpus])
    is_gold = tags[:, None] == np.array(labels)
    lengths = np.array(list(map(len, sentences)))
    scores = np.stack([member.emissions(sentences, lengths) for member in members], axis=2, dtype=float)
    fitted = minimize(
        lambda weights: -log_softmax(scores @ weights, axis=1)[is_gold].mean(),
        np.full(len(members), 1 / len(members)),
        bounds=[(0, None)] * len(members),
    )
    return [round(float(weight), 4) for weight in fitted.x]
