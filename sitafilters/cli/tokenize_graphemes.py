"""sita-tokenize-graphemes."""

from pathlib import Path

import click

from sitafilters.cli.pipe import filter_command, run_line_filter
from sitafilters.formats.files import LONGEST_FILTERED_LINE
from sitafilters.text.graphemes import join_spelled, spell_out


@filter_command
@click.option("--reverse", is_flag=True, help="Join the clusters into words again.")
def command(files: tuple[Path, ...], encoding: str, reverse: bool) -> None:
    """Split text into grapheme clusters, with ▁ between words. Conjuncts stay whole.

    \b
    Example:
      echo 'ශ්‍රී ලංකා' | sita-tokenize-graphemes
    """
    if reverse:
        run_line_filter(join_spelled, files, encoding, LONGEST_FILTERED_LINE)
    else:
        run_line_filter(spell_out, files, encoding)
