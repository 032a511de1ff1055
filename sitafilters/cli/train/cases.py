"""sita-train cases."""

from pathlib import Path

import click

from sitafilters.cli.base import PATH, Command
from sitafilters.cli.train._outputs import model_option

Paths = tuple[Path, ...]


@click.command(cls=Command)
@click.argument("sinhala", type=PATH)
@click.argument("tamil", type=PATH)
@click.option("--places", type=PATH, multiple=True, help="A bilingual list of places.")
@click.option("--words", type=PATH, multiple=True, help="A bilingual dictionary.")
@click.option("--persons", type=PATH, multiple=True, help="A bilingual list of personal names.")
@model_option("cases")
def command(sinhala: Path, tamil: Path, places: Paths, words: Paths, persons: Paths, out: Path) -> None:
    """Learn which case endings correspond, from raw parallel text.

    The core lexicon and the lists tell which words translate each other.

    \b
    Example:
      sita-train cases train.si train.ta --places places.tsv --out cases
    """
    from sitafilters.training.cases import train_cases

    train_cases(sinhala, tamil, {"WORD": words, "LOCATION": places, "PERSON": persons}, out)
