"""sita-score transliteration."""

from pathlib import Path

import click

from sitafilters.cli._names import kind_option, model_option, target_option
from sitafilters.cli.base import PATH, Command
from sitafilters.errors import SitaError
from sitafilters.text.scripts import Language


@click.command(cls=Command)
@click.argument("names", type=PATH)
@target_option
@kind_option
@model_option
def command(names: Path, target: Language, kind: str, model: Path | None) -> None:
    """Score a transliterator on a bilingual list of names, without the lexicon.

    Each distinct one-word name counts once. It is right if a candidate is any of its listed
    spellings, after NFC and without format characters.

    \b
    Example:
      sita-score transliteration --to ta --type LOCATION places.test.tsv
    """
    from sitafilters.evaluation.transliteration import accuracy, references
    from sitafilters.formats.lists import read_pairs
    from sitafilters.transliteration.transliterator import Transliterator

    if not (listed := references(read_pairs(names), target)):
        raise SitaError(f"{names}: holds no name that is one word in both languages")
    score = accuracy(Transliterator(target, model), listed, kind)
    click.echo(f"top-1\ttop-5\tnames\n{score.top_1:.2f}\t{score.top_5:.2f}\t{score.names}")
