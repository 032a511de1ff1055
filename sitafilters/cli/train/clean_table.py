"""sita-train clean-table."""

from pathlib import Path

import click

from sitafilters.cli.base import PATH, Command
from sitafilters.cli.train._outputs import file_option


@click.command(cls=Command)
@click.argument("table", type=PATH)
@file_option("The table to write, as plain text.")
def command(table: Path, out: Path) -> None:
    """Copy a phrase table without the pairs that lose, add or change a figure, name, initial or title.

    Prints how many pairs were kept, and how many were dropped for each kind of fact.

    \b
    Example:
      sita-train clean-table model/phrase-table.gz --out model/phrase-table.clean
    """
    from sitafilters.systems.cleaning import clean_table

    for verdict, count in clean_table(table, out).most_common():
        click.echo(f"{verdict}\t{count}")
