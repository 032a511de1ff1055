"""The learning curves."""

from collections.abc import Callable
from pathlib import Path

from cells import Cell
from matplotlib.figure import Figure
from tasks import SIZES, TASKS, Task

# In the order of the table. Graphs have colours and round marks; taggers are grey, with squares.
STYLES = [
    ("#E69F00", "o:"),
    ("#E69F00", "o-"),
    ("#0072B2", "o:"),
    ("#0072B2", "o-"),
    ("#009E73", "o-"),
    ("#999999", "s--"),
    ("#000000", "s--"),
]


def draw_curves(methods: dict[str, Callable[[Task, int], Cell]], out: Path) -> None:
    figure = Figure((11, 4.4), layout="constrained")
    for axes, task in zip(figure.subplots(1, len(TASKS)), TASKS, strict=True):
        for (name, method), (colour, style) in zip(methods.items(), STYLES, strict=True):
            scores = [method(task, size)["test"] for size in SIZES]
            axes.plot(SIZES, scores, style, color=colour, label=name, markersize=4)
        measure = "accuracy" if task.name.startswith("pos") else "F1"
        axes.set(title=task.title, xlabel="labelled tokens", ylabel=f"test {measure}")
        axes.set_xticks(SIZES, [f"{size}k" for size in SIZES])
        axes.grid(axis="y", alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
    legend = axes.get_legend_handles_labels()
    figure.legend(*legend, loc="outside lower center", ncols=len(methods), frameon=False, fontsize=9)
    figure.savefig(out, dpi=100)
