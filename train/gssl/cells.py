"""One measurement of a method on a task at one size. Each is stored, so a second run resumes the first."""

import json
import subprocess
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from tasks import SIZES, Task

from sitafilters.evaluation.report import report
from sitafilters.formats.conll import Labelled, read_conll, types_of, write_conll
from sitafilters.tagging.sequence import SequenceTagger
from sitafilters.training.gssl.labeller import TokenGraph
from sitafilters.training.gssl.picking import pick
from sitafilters.training.gssl.settings import Settings

Cell = dict[str, Any]  # "dev" and "test" scores, and the test score's "interval"
Tags = Sequence[Sequence[str]]

# A small seed needs more passes for as many steps.
EPOCHS = {5: 60, 20: 30, 40: 20}
STUDENT_EPOCHS = {5: 40, 20: 20}


def graph_cell(task: Task, size: int, settings: Settings, with_encoder: bool = False) -> Cell:
    """The tags that the graph gives to dev and test, which are in it without theirs."""
    name = f"{settings.nodes}-{settings.projection}-{settings.propagator}{'-encoder' * with_encoder}"
    if not (path := task.file(f"{size}k.{name}.json")).exists():
        graph = _graph(task, size, replace(settings, propagator=""), with_encoder)
        _store(path, task, [sentence.tags for sentence in graph.label(settings.propagator)])
    return json.loads(path.read_text())


def tagger_cell(task: Task, size: int, name: str) -> Cell:
    """A tagger that `sita-train` makes without dev or test in its training data."""
    if not (path := task.file(f"{size}k.{name}.json")).exists():
        _store(path, task, SequenceTagger.load(_model(task, size, name)).tag(_held_out(task)))
    return json.loads(path.read_text())


def correction_cell(task: Task, how: str) -> Cell:
    """The graph after 2,500 tokens are added to the smallest seed. Train's own tags are the corrections."""
    if not (path := task.file(f"corrected-{how}.json")).exists():
        seed, rest = task.divided(SIZES[0])
        if how == "picked":
            right = {tuple(sentence.tokens): sentence for sentence in rest}
            doubtful = pick(read_conll(_propagated(task, SIZES[0], False)), seed, 1000)
            rest = [right[tuple(sentence.tokens)] for sentence in doubtful]
        grown, room = list(seed), 2500
        for sentence in rest:
            if (room := room - len(sentence.tokens)) >= 0:
                grown.append(sentence)
        graph = TokenGraph(grown, _graph_text(task), task.representations(False), Settings())
        _store(path, task, [sentence.tags for sentence in graph.label(Settings.propagator)])
    return json.loads(path.read_text())


def _model(task: Task, size: int, name: str) -> Path:
    """A name such as svm+tuned stands for an ensemble."""
    if not (model := task.file(f"{size}k.{name}.model")).exists():
        if "+" in name:
            command = ["ensemble", *(_model(task, size, member) for member in name.split("+"))]
        else:
            write_conll(seed := task.file(f"{size}k.seed"), task.divided(size)[0])
            command = ["tagger", "--train", seed, *_options(task, size, name)]
        command += ["--dev", task.path("dev"), "--out", model]
        subprocess.run(["sita-train", *map(str, command)], check=True, stdout=2)
    return model


def _options(task: Task, size: int, name: str) -> list[object]:
    def taught(with_encoder: bool, epochs: int, finish: int) -> list[object]:
        extra = _propagated(task, size, with_encoder)
        return ["--extra", extra, "--extra-size", 700, "--epochs", epochs, "--finish", finish]

    vectors = ["--vectors", task.vectors]
    bilstm = ["--method", "bilstm-crf", *vectors, "--patience", 100]
    tuned = [*bilstm, "--tune-vectors", "--dropout", 0.5]
    return {
        "crf": lambda: ["--method", "crf"],
        "crf-vectors": lambda: ["--method", "crf", *vectors],
        "svm": lambda: ["--method", "svm", *vectors, "--features", "all", "--context", 2, "--l2", 40],
        "bilstm-crf": lambda: [*bilstm, "--epochs", EPOCHS[size]],
        "student": lambda: [*bilstm, *taught(False, STUDENT_EPOCHS[size], 4)],
        "student-encoder": lambda: [*bilstm, *taught(True, STUDENT_EPOCHS[size], 4)],
        "tuned": lambda: [*tuned, "--epochs", EPOCHS[size]],
        "tuned-student": lambda: [*tuned, *taught(True, 25, 8)],
    }[name]()


def _propagated(task: Task, size: int, with_encoder: bool) -> Path:
    """The rest of train as the graph labels it."""
    if not (path := task.file(f"{size}k.propagated{'-encoder' * with_encoder}.conll")).exists():
        seed, rest = task.divided(size)
        text = [sentence.tokens for sentence in rest]
        graph = TokenGraph(seed, text, task.representations(with_encoder), Settings())
        write_conll(path, graph.label(Settings.propagator))
    return path


@lru_cache(1)
def _graph(task: Task, size: int, settings: Settings, with_encoder: bool) -> TokenGraph:
    return TokenGraph(task.divided(size)[0], _graph_text(task), task.representations(with_encoder), settings)


def _graph_text(task: Task) -> list[Sequence[str]]:
    """Every size has the same tokens in its graph: dev, test, and those of the largest seed."""
    return [*_held_out(task), *(sentence.tokens for sentence in task.divided(SIZES[-1])[0])]


def _held_out(task: Task) -> list[Sequence[str]]:
    return [sentence.tokens for split in ("dev", "test") for sentence in task.splits[split]]


def _store(path: Path, task: Task, tagged: Tags) -> None:
    dev, test = task.splits["dev"], task.splits["test"]
    cell = {"dev": _score(dev, tagged)[0]}
    cell["test"], cell["interval"] = _score(test, tagged[len(dev) :])
    path.write_text(json.dumps(cell))


def _score(corpus: Sequence[Labelled], tagged: Tags) -> tuple[Any, Any]:
    result = report([sentence.tags for sentence in corpus], tagged[: len(corpus)], bool(types_of(corpus)))
    measure = "f1" if "f1" in result else "accuracy"
    return result[measure], result["intervals"][measure]
