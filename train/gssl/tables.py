"""Print the tables of docs/gssl-results.md. Run by train/gssl.sh; with no argument, it makes them all."""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from itertools import product
from pathlib import Path

from cells import Cell, correction_cell, graph_cell, tagger_cell
from curves import draw_curves
from million import million
from tasks import SIZES, TASKS, Task

from sitafilters.training.gssl.settings import PROJECTIONS, PROPAGATORS, Settings

Method = Callable[[Task, int], Cell]

FORMS: dict[str, Method] = {
    "single": partial(graph_cell, settings=Settings(nodes="single", projection="none")),
    "single, reduced": partial(graph_cell, settings=Settings(nodes="single")),
    "joined": partial(graph_cell, settings=Settings(projection="none")),
    "joined, reduced": partial(graph_cell, settings=Settings()),
    "joined, reduced, with XLM-R": partial(graph_cell, settings=Settings(), with_encoder=True),
    "CRF": partial(tagger_cell, name="crf"),
    "BiLSTM-CRF": partial(tagger_cell, name="bilstm-crf"),
}
RECIPES: dict[str, Method] = {
    "CRF": FORMS["CRF"],
    "CRF with vectors": partial(tagger_cell, name="crf-vectors"),
    "BiLSTM-CRF": FORMS["BiLSTM-CRF"],
    "BiLSTM-CRF + GSSL": partial(tagger_cell, name="student"),
    "BiLSTM-CRF + GSSL with XLM-R": partial(tagger_cell, name="student-encoder"),
}
ENSEMBLES: dict[str, Method] = {
    "CRF": FORMS["CRF"],
    "SVM and BiLSTM-CRF": partial(tagger_cell, name="svm+tuned"),
    "SVM and BiLSTM-CRF + GSSL with XLM-R": partial(tagger_cell, name="svm+tuned-student"),
}


def forms() -> None:
    by_size(FORMS, TASKS, SIZES)
    draw_curves(FORMS, Path("docs/gssl-curves.png"))


def recipes() -> None:
    by_size(RECIPES, TASKS, SIZES[:2])
    by_size(ENSEMBLES, TASKS[2:], [20])


def projections() -> None:
    def scores(projection: str, task: Task, propagator: str) -> float:
        return graph_cell(task, SIZES[0], Settings(projection=projection, propagator=propagator))["dev"]

    columns = list(product(TASKS, PROPAGATORS))
    print_table(
        ["dev", *(f"{task.name} {propagator}" for task, propagator in columns)],
        ([name, *(scores(name, *column) for column in columns)] for name in PROJECTIONS),
    )


def corrections() -> None:
    rows = {
        "the seed": partial(FORMS["joined, reduced"], size=SIZES[0]),
        "+ 2,500 random tokens": partial(correction_cell, how="random"),
        "+ 2,500 picked tokens": partial(correction_cell, how="picked"),
    }
    print_table(
        ["test", *(task.title for task in TASKS)],
        ([name, *(cell(task)["test"] for task in TASKS)] for name, cell in rows.items()),
    )


def by_size(methods: dict[str, Method], tasks: Iterable[Task], sizes: Iterable[int]) -> None:
    columns = list(product(tasks, sizes))
    cells = {name: [method(*column) for column in columns] for name, method in methods.items()}
    margins = [
        max(cell["interval"][1] - cell["interval"][0] for cell in column) / 2
        for column in zip(*cells.values(), strict=True)
    ]
    for split in ("dev", "test"):
        rows = [[name, *(cell[split] for cell in row)] for name, row in cells.items()]
        rows += [["95% interval, ±", *margins]] if split == "test" else []
        print_table([split, *(f"{task.name} {size}k" for task, size in columns)], rows)


def print_table(header: list[str], rows: Iterable[list[object]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row), "|")
    print(flush=True)


if __name__ == "__main__":
    tables = {table.__name__: table for table in (forms, projections, recipes, corrections, million)}
    for name in sys.argv[1:] or tables:
        tables[name]()
