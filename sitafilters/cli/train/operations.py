"""sita-train operations."""

from pathlib import Path

import click

from sitafilters.cli.base import PATH, Command
from sitafilters.cli.train._outputs import file_option
from sitafilters.formats.files import atomic_file
from sitafilters.training.operations import operation_lines


@click.command(cls=Command)
@click.option("--source", type=PATH, required=True, help="The tokenized source side of the training corpus.")
@click.option("--target", type=PATH, required=True, help="Its target side.")
@click.option("--alignment", type=PATH, required=True, help="Its symmetrized word alignment.")
@file_option("The text to write, for lmplz.")
def command(source: Path, target: Path, alignment: Path, out: Path) -> None:
    """Write each aligned pair as the steps that translate it, to train an operation sequence model.

    \b
    Example:
      sita-train operations --source corpus.si --target corpus.ta --alignment aligned --out operations.text
    """
    with atomic_file(out) as file:
        file.writelines(f"{line}\n" for line in operation_lines(source, target, alignment))
