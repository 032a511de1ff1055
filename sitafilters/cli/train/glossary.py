"""sita-train glossary."""

from pathlib import Path

import click

from sitafilters.cli.base import PATH, Command, warn
from sitafilters.cli.train._outputs import file_option
from sitafilters.errors import SitaError
from sitafilters.formats.files import atomic_file
from sitafilters.formats.sentence_pairs import read_tsv
from sitafilters.formats.tmx import is_tmx, read_tmx


@click.command(cls=Command)
@click.argument("pairs", type=PATH, nargs=-1, required=True)
@click.option("--min-count", type=click.IntRange(min=1), default=2, help="Leave out rarer names.")
@file_option("The glossary to write, as CSV.")
def command(pairs: tuple[Path, ...], min_count: int, out: Path) -> None:
    """Mine the persons, places, organisations and posts of sentence pairs into a glossary.

    PAIRS are files from sita-align, or TMX files. No row is used until you approve it, on the page of
    sita-review or by emptying its `approval` cell.

    \b
    Example:
      sita-train glossary memory.tmx --out mined.csv
    """
    from sitafilters.aligning.mining import sightings
    from sitafilters.aligning.proposals import proposals, write_proposals

    if out.suffix.lower() != ".csv":
        raise SitaError(f"{out}: the glossary is written as CSV, so end its name in .csv")
    read = (pair for path in pairs for pair in (read_tmx if is_tmx(path) else read_tsv)(path))
    # A running head would otherwise count once for every page.
    distinct = list({(pair.si, pair.ta): pair for pair in read}.values())
    if not (rows := proposals(sightings(distinct), min_count)):
        raise SitaError(f"no name is on both sides of {min_count} or more of the {len(distinct):,} pairs")
    with atomic_file(out) as file:
        write_proposals(rows, file)
    warn(f"{out}: {len(rows):,} names wait for your approval")
