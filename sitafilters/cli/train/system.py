"""sita-train system."""

from pathlib import Path
from typing import Any

import click

from sitafilters.cli.base import PATH, Command
from sitafilters.cli.train._outputs import model_option


@click.command(cls=Command)
@click.option("--moses-ini", type=PATH, help="The system's configuration, which names its phrase tables.")
@click.option("--phrase-table", "tables", type=PATH, multiple=True, help="A text table, in place of those.")
@click.option("--source", type=PATH, help="The tokenized source side of the training corpus.")
@click.option("--target", type=PATH, help="Its target side.")
@click.option("--alignment", type=PATH, help="Its symmetrized word alignment.")
@click.option("--mono", type=PATH, multiple=True, help="More tokenized text in the target language.")
@click.option("--lists", type=PATH, multiple=True, help="A bilingual list, or a folder of them.")
@click.option("--lm", "language_model", type=PATH, help="A KenLM model of whole target words, to rank forms.")
@click.option("--segmenter", type=PATH, help="The segmenter that split the table's words.")
@model_option("system")
def command(
    source: Path | None, target: Path | None, alignment: Path | None, out: Path, **inputs: Any
) -> None:
    """Make the folder that tells the filters about one trained Moses system.

    \b
    Example:
      sita-train system --moses-ini model/moses.ini --out my-system \\
        --source corpus.si --target corpus.ta --alignment model/aligned.grow-diag-final-and
    """
    from sitafilters.systems.build import SystemInputs, build_system

    if not (inputs["moses_ini"] or inputs["tables"]):
        raise click.UsageError("give --moses-ini or --phrase-table")
    corpus = (source, target, alignment) if source and target and alignment else None
    if not corpus and (source or target or alignment):
        raise click.UsageError("--source, --target and --alignment go together")
    build_system(SystemInputs(corpus=corpus, **inputs), out)
