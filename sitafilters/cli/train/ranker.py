"""sita-train ranker."""

from pathlib import Path

import click

from sitafilters.cli.base import PATH, Command
from sitafilters.cli.train._outputs import model_option


@click.command(cls=Command)
@click.argument("source", type=PATH)
@click.argument("target", type=PATH)
@click.option("--system", type=PATH, required=True, help="A system that was not trained on this text.")
@click.option("--seed", default=1)
@model_option("ranker")
def command(source: Path, target: Path, system: Path, seed: int, out: Path) -> None:
    """Tune the weights that rank guesses at unknown words, on raw parallel text.

    \b
    Example:
      sita-train ranker dev.ta dev.si --system ta-si-system --out ranker-ta
    """
    from sitafilters.training.ranker import train_ranker

    train_ranker(system, source, target, seed, out)
