"""sita-train swap-names."""

from pathlib import Path

import click

from sitafilters.cli.base import PATH, Command
from sitafilters.cli.train._corpus import corpus_option, names_option, write_corpus
from sitafilters.cli.train._schedule import COUNT, seed_option
from sitafilters.formats.conll import read_conll


@click.command(cls=Command)
@click.argument("corpus", type=PATH)
@names_option
@click.option("--sentences", default=10_000, type=COUNT, help="How many to make.")
@corpus_option
@seed_option
def command(corpus: Path, names: list[tuple[str, Path]], sentences: int, out: Path, seed: int) -> None:
    """Make new sentences by swapping listed names into a corpus, with the case endings kept.

    A person's name is one to three entries of the list. It also takes the place of "he" and "she", and
    half of the time the title beside it is dropped.

    \b
    Example:
      sita-train swap-names --names PER=persons.tsv --out swapped.conll train.si.conll
    """
    from sitafilters.training.tagging.names import main_language, read_names
    from sitafilters.training.tagging.swap import NameSwapper

    labelled = read_conll(corpus)
    language = main_language([sentence.tokens for sentence in labelled])
    write_corpus(out, NameSwapper(read_names(names, language), language, seed).sentences(labelled, sentences))
