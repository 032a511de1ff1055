"""sita-train designations."""

from pathlib import Path

import click

from sitafilters.cli.base import PATH, Command
from sitafilters.cli.train._outputs import model_option


@click.command(cls=Command)
@click.argument("corpora", nargs=-1, required=True, type=PATH)
@click.option(
    "--list", "lists", multiple=True, required=True, type=PATH, help="A bilingual list of job titles."
)
@model_option("designations")
def command(corpora: tuple[Path, ...], lists: tuple[Path, ...], out: Path) -> None:
    """Learn which words make a span a DESIGNATION, from job titles and tagged CoNLL text.

    \b
    Example:
      sita-train designations --list designations.tsv --out my-designations news.si.conll news.ta.conll
      sita-tag-ner --designations my-designations letter.si
    """
    from sitafilters.training.tagging.designations import train_designations

    train_designations(lists, corpora, out)
