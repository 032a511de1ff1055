"""sita-train ensemble."""

from pathlib import Path

import click

from sitafilters.cli._reading import input_column_option, reading_options
from sitafilters.cli.base import PATH, Command
from sitafilters.cli.train._outputs import model_option
from sitafilters.formats.conll import Reading


@click.command(cls=Command)
@click.argument("models", nargs=-1, required=True, type=PATH)
@click.option("--dev", required=True, type=PATH, help="A corpus to weigh the models on.")
@model_option("tagger")
@input_column_option
@reading_options
def command(models: tuple[Path, ...], dev: Path, out: Path, reading: Reading) -> None:
    """Join taggers of one tag set into a better one, which adds up their scores.

    Unlike methods gain the most. The folder holds a copy of each model.

    \b
    Example:
      sita-train ensemble --dev dev.conll --out pos pos-svm pos-bilstm
    """
    from sitafilters.training.tagging.ensemble import train_ensemble

    if len(models) < 2:
        raise click.UsageError("give two or more models")
    click.echo(f"{out}\t{train_ensemble(models, dev, reading, out):.2f}")
