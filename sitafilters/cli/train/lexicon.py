"""sita-train lexicon."""

from pathlib import Path

import click

from sitafilters.cli.base import PATH, Command
from sitafilters.cli.train._outputs import model_option
from sitafilters.formats.kinds import KINDS


@click.command(cls=Command)
@click.argument("lists", nargs=-1, required=True, type=PATH)
@click.option(
    "--type",
    "default_kind",
    type=click.Choice(KINDS, case_sensitive=False),
    help="The type of the rows that do not give one.  [default: told from the core lexicon and by sound]",
)
@model_option("lexicon")
def command(lists: tuple[Path, ...], default_kind: str | None, out: Path) -> None:
    """Compile bilingual lists, on top of the core lexicon.

    Each of LISTS is a TSV or CSV file with a Sinhala and a Tamil column, or a folder of them.
    A column headed `type` may give each row's type.

    \b
    Example:
      sita-train lexicon --type LOCATION --out our-lexicon villages.csv
    """
    from sitafilters.training.lexicon import train_lexicon

    train_lexicon(lists, default_kind, out)
