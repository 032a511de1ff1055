"""sita-train hold-out."""

from pathlib import Path

import click

from sitafilters.aligning.holding_out import PARTS, pairs_of_part
from sitafilters.cli.base import PATH, Command
from sitafilters.cli.train._outputs import file_option
from sitafilters.formats.files import atomic_file
from sitafilters.formats.sentence_pairs import format_tsv


@click.command(cls=Command)
@click.argument("memory", type=PATH)
@click.option("--part", required=True, type=click.Choice(PARTS), help="The part to write.")
@file_option("The pairs to write, with tabs between their sides.")
def command(memory: Path, part: str, out: Path) -> None:
    """Divide the documents of a TMX file from sita-align into train, dev and test.

    Dev and test each take about a tenth of the pairs, or a thousand if that is fewer.

    \b
    Example:
      sita-train hold-out memory.tmx --part dev --out dev.tsv
    """
    with atomic_file(out) as file:
        file.writelines(format_tsv(pairs_of_part(memory, part)))
