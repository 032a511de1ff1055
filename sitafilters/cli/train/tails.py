"""sita-train tails."""

from itertools import chain
from pathlib import Path

import click

from sitafilters.cli.base import PATH, Command
from sitafilters.cli.train._outputs import file_option
from sitafilters.formats.files import atomic_file, read_lines
from sitafilters.formats.moses_xml import tail_of


@click.command(cls=Command)
@click.argument("texts", nargs=-1, required=True, type=PATH)
@file_option("The text to write, for lmplz.")
def command(texts: tuple[Path, ...], out: Path) -> None:
    """Cut each token of a text down to its last letters, to train a language model of grammar alone.

    \b
    Example:
      sita-train tails --out tails.text corpus.split.ta news.split.ta
    """
    with atomic_file(out) as file:
        for line in chain.from_iterable(map(read_lines, texts)):
            file.write(" ".join(map(tail_of, line.split(" "))) + "\n")
