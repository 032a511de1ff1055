"""sita-train stems."""

from pathlib import Path

import click

from sitafilters.cli.base import PATH, Command
from sitafilters.cli.train._outputs import model_option


@click.command(cls=Command)
@click.argument("sinhala", type=PATH)
@click.argument("tamil", type=PATH)
@model_option("stems")
def command(sinhala: Path, tamil: Path, out: Path) -> None:
    """Learn the table of common words that sita-align starts from, from raw parallel text.

    \b
    Example:
      sita-train stems train.si train.ta --out stems
    """
    from sitafilters.aligning.translations import train_translations

    train_translations(sinhala, tamil, out)
