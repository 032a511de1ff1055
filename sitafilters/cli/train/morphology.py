"""sita-train morphology."""

from pathlib import Path

import click

from sitafilters.cli.base import LANGUAGE, PATH, Command
from sitafilters.cli.train._outputs import model_option
from sitafilters.text.scripts import Language


@click.command(cls=Command)
@click.option("--lang", "language", type=LANGUAGE, required=True)
@click.option(
    "--roots", type=PATH, multiple=True, required=True, help="A bilingual list of uninflected words."
)
@click.option("--text", type=PATH, multiple=True, required=True, help="Raw text in the language.")
@click.option("--least-count", type=click.IntRange(1), default=2, help="Pass over rarer words.")
@model_option("morphology")
def command(
    language: Language, roots: tuple[Path, ...], text: tuple[Path, ...], least_count: int, out: Path
) -> None:
    """Induce suffix rules from a list of roots and raw text. --roots and --text may be repeated.

    \b
    Example:
      sita-train morphology --lang ta --roots places.tsv --text news.ta.xz --out morphology-ta
    """
    from sitafilters.training.morphology import train_morphology

    train_morphology(language, roots, text, least_count, out)
