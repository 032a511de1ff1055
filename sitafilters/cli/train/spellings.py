"""sita-train spellings."""

from pathlib import Path

import click

from sitafilters.cli.base import PATH, Command
from sitafilters.cli.train._outputs import model_option
from sitafilters.cli.train._schedule import seed_option

Paths = tuple[Path, ...]


@click.command(cls=Command)
@click.argument("sinhala", type=PATH)
@click.argument("tamil", type=PATH)
@click.option("--news", type=PATH, multiple=True, required=True, help="Raw text. Give some in each language.")
@click.option("--list", "lists", type=PATH, multiple=True, help="A bilingual list of names.")
@click.option(
    "--persons",
    type=PATH,
    multiple=True,
    help="Names that the transliterator has not learnt, to fit the ranking on. They are not kept.",
)
@seed_option
@model_option("spellings")
def command(
    sinhala: Path, tamil: Path, news: Paths, lists: Paths, persons: Paths, seed: int, out: Path
) -> None:
    """Learn the usual spellings of names, from raw parallel text and from news in both languages.

    \b
    Example:
      sita-train spellings train.si train.ta --news news.si --news news.ta --out spellings
    """
    from sitafilters.training.spellings import train_spellings

    train_spellings(news, (sinhala, tamil), lists, persons, seed, out)
