"""sita-train segmenter."""

from pathlib import Path

import click

from sitafilters.cli.base import PATH, Command
from sitafilters.cli.train._outputs import model_option


@click.command(cls=Command)
@click.option("--source", type=PATH, required=True, help="The tokenized source side of the training corpus.")
@click.option("--target", type=PATH, required=True, help="Its target side.")
@click.option("--mono", type=PATH, multiple=True, help="More tokenized text, in either language.")
@click.option(
    "--threshold",
    default=50,
    type=click.IntRange(min=1),
    help="A word that the corpus has this often stays whole.",
)
@model_option("segmenter")
def command(source: Path, target: Path, mono: tuple[Path, ...], threshold: int, out: Path) -> None:
    """Learn to split a corpus's rare words into root and endings.

    \b
    Example:
      sita-train segmenter --source corpus.si --target corpus.ta --mono news.ta --out segmenter
    """
    from sitafilters.training.segmenter import train_segmenter

    train_segmenter(source, target, mono, threshold, out)
