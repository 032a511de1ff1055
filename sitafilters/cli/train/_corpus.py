"""What the commands that make training data share."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from sitafilters.cli.train._outputs import file_option
from sitafilters.cli.train._tagger import assignments
from sitafilters.errors import SitaError
from sitafilters.formats.conll import Labelled, write_conll

corpus_option = file_option("The CoNLL file to write.")
names_option = click.option(
    "--names",
    multiple=True,
    required=True,
    callback=lambda *arguments: [(kind, Path(path)) for kind, path in assignments(*arguments)],
    metavar="TYPE=FILE",
    help="A bilingual list, or one name a line, and its type in the corpus. May be repeated.",
)


def write_corpus(out: Path, sentences: Iterable[Labelled]) -> None:
    from tqdm import tqdm

    def counted() -> Iterator[Labelled]:
        sentence = None
        for sentence in tqdm(sentences, unit=" sentences", mininterval=1):
            yield sentence
        if sentence is None:
            raise SitaError("no sentence could be made from this input")

    write_conll(out, counted())
