"""sita-train neighbours."""

from pathlib import Path

import click

from sitafilters.cli.base import PATH, Command
from sitafilters.cli.train._outputs import model_option


@click.command(cls=Command)
@click.option("--system", type=PATH, required=True, help="A folder made by sita-train system.")
@click.option("--vectors", type=PATH, required=True, help="Word vectors of the source language.")
@click.option("--seed", default=1)
@model_option("neighbours")
def command(system: Path, vectors: Path, seed: int, out: Path) -> None:
    """Find the nearest known word to each unknown one, for the treatments E3 and E4.

    \b
    Example:
      sita-train vectors --method fasttext --out news.si.vec news.si
      sita-train neighbours --system my-system --vectors news.si.vec --out neighbours
    """
    from sitafilters.training.neighbours import train_neighbours

    train_neighbours(system, vectors, seed, out)
