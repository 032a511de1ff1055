"""sita-train weak-labels."""

import re
from itertools import chain, islice
from pathlib import Path

import click

from sitafilters.cli.base import PATH, Command
from sitafilters.cli.train._corpus import corpus_option, names_option, write_corpus
from sitafilters.formats.files import read_lines
from sitafilters.text.tokenize import tokenize

_ARTICLE_MARK = re.compile(r"</?doc\b")


@click.command(cls=Command)
@click.argument("texts", nargs=-1, required=True, type=PATH)
@names_option
@corpus_option
def command(texts: tuple[Path, ...], names: list[tuple[str, Path]], out: Path) -> None:
    """Label raw text with the longest matches of listed names, and keep the lines that have one.

    The <doc> lines around extracted Wikipedia articles are passed over.

    \b
    Example:
      sita-train weak-labels --names LOC=towns.tsv --names ORG=offices.tsv --out weak.conll wiki.ta
    """
    from sitafilters.training.tagging.names import main_language, read_names
    from sitafilters.training.tagging.weak import weak_labels

    lines = chain.from_iterable(map(read_lines, texts))
    sentences = (tokenize(line) for line in lines if not _ARTICLE_MARK.match(line))
    first = list(islice(sentences, 1000))
    language = main_language(first)
    write_corpus(out, weak_labels(chain(first, sentences), read_names(names, language), language))
