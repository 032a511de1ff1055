"""Joining trained taggers into one, with weights that dev chooses."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from sitafilters.errors import SitaError
from sitafilters.evaluation.entities import overall_score
from sitafilters.formats.conll import Labelled, Reading, read_conll
from sitafilters.formats.credits import credited
from sitafilters.formats.model_folder import MANIFEST, ModelFolder, write_model
from sitafilters.tagging.ensemble import EnsembleScorer, Member
from sitafilters.tagging.sequence import KIND, TRANSITIONS, SequenceTagger, open_scorer
from sitafilters.tagging.viterbi import Floats, Integers, allowed_transitions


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
    own_transitions = np.stack(list(map(_transitions, folders, members)), axis=2)
    weights = _likeliest_weights(members, own_transitions, labels, corpus)
    transitions = (own_transitions @ np.array(weights)).astype(np.float32)

    files: dict[str, bytes] = {}
    for number, folder in enumerate(folders):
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


def _likeliest_weights(
    members: Sequence[Member], transitions: Floats, labels: list[str], corpus: list[Labelled]
) -> list[float]:
    """The weights under which the gold tags are most probable, with the ensemble read as a CRF."""
    sentences = [sentence.tokens for sentence in corpus]
    lengths = np.array(list(map(len, sentences)))
    scores = np.stack([member.emissions(sentences, lengths) for member in members], axis=2, dtype=float)
    is_gold = np.concatenate([sentence.tags for sentence in corpus])[:, None] == np.array(labels)
    is_gold[~is_gold.any(axis=1)] = True  # a tag that no model has
    allowed = allowed_transitions(labels)

    def loss(weights: Floats) -> float:
        emissions, steps = softmax(scores @ weights, axis=1), np.exp(transitions @ weights) * allowed
        every, gold = (_log_sum_of_paths(part, steps, lengths) for part in (emissions, emissions * is_gold))
        return (every - gold) / len(scores)

    fitted = minimize(loss, np.full(len(members), 1 / len(members)), bounds=[(0, 10)] * len(members))
    return [round(float(weight), 4) for weight in fitted.x]


def _log_sum_of_paths(emissions: Floats, steps: Floats, lengths: Integers) -> float:
    """The forward algorithm, over all the sentences at once. A path scores the product of its factors."""
    starts = np.cumsum(lengths) - lengths
    onward = np.tile(steps[-1], (len(lengths), 1))
    total = 0.0
    for step in range(lengths.max()):
        running = np.flatnonzero(lengths > step)
        # The floor lets a sentence go on after a gold tag that BIO forbids.
        arrived = onward[running, :-1] * emissions[starts[running] + step] + 1e-100
        sums = arrived.sum(axis=1, keepdims=True)
        total += np.log(sums).sum()
        onward[running] = (arrived / sums) @ steps[:-1]
    return float(total + np.log(onward[:, -1]).sum())


def _transitions(folder: ModelFolder, member: Member) -> Floats:
    places = [*member.columns, -1]
    return np.array(folder.read_json(TRANSITIONS), np.float32)[np.ix_(places, places)]
