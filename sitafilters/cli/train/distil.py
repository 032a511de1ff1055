"""sita-train distil."""

from itertools import chain
from pathlib import Path

import click

from sitafilters.cli.base import PATH, Command
from sitafilters.cli.train._corpus import corpus_option, write_corpus
from sitafilters.cli.train._schedule import device_option
from sitafilters.formats.files import read_lines
from sitafilters.text.tokenize import split_tokens, tokenize


@click.command(cls=Command)
@click.argument("texts", nargs=-1, required=True, type=PATH)
@click.option("--teacher", "teachers", multiple=True, required=True, type=PATH, help="Several are averaged.")
@click.option(
    "--temperature", default=1.5, type=click.FloatRange(0.1, 10), help="Higher gives softer labels."
)
@click.option("--tokenized", is_flag=True, help="Keep the text's own tokens.")
@corpus_option
@device_option
def command(
    texts: tuple[Path, ...],
    teachers: tuple[Path, ...],
    temperature: float,
    tokenized: bool,
    out: Path,
    device: str,
) -> None:
    """Label raw text with teachers' probabilities, for a smaller tagger to learn from.

    \b
    Example:
      sita-train distil --teacher xlmr --out news.conll news.si.xz
      sita-train tagger --train train.conll --extra news.conll --dev dev.conll --out student
    """
    from sitafilters.training.tagging.distil import Ensemble

    sentences = map(split_tokens if tokenized else tokenize, chain.from_iterable(map(read_lines, texts)))
    write_corpus(out, Ensemble(teachers, temperature, device).label(sentences))
