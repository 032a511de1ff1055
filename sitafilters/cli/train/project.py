"""sita-train project."""

from pathlib import Path

import click

from sitafilters.cli.base import PATH, Command
from sitafilters.cli.train._corpus import corpus_option, write_corpus
from sitafilters.errors import SitaError
from sitafilters.formats.conll import read_conll
from sitafilters.formats.files import read_lines
from sitafilters.text.tokenize import split_tokens, tokenize


@click.command(cls=Command)
@click.argument("corpus", type=PATH)
@click.argument("translation", type=PATH)
@click.option("--links", type=PATH, help="Word alignments such as 0-0 1-2.  [default: made by eflomal]")
@click.option("--tokenized", is_flag=True, help="Keep the translation's own tokens.")
@corpus_option
def command(corpus: Path, translation: Path, links: Path | None, tokenized: bool, out: Path) -> None:
    """Carry a CoNLL corpus's labels over to its translation, which has a line for each sentence.

    \b
    Example:
      sita-train project --out projected.ta.conll train.si.conll train.ta
    """
    from sitafilters.training.tagging.project import align, project, read_links

    labelled = read_conll(corpus)
    targets = list(map(split_tokens if tokenized else tokenize, read_lines(translation)))
    given = read_links(links) if links else []
    for path, lines in ((translation, len(targets)), (links, len(given))):
        if path and lines != len(labelled):
            raise SitaError(f"{path}: has {lines} lines, and {corpus} has {len(labelled)} sentences")
    alignments = given or align([sentence.tokens for sentence in labelled], targets)
    write_corpus(out, project(labelled, targets, alignments))
