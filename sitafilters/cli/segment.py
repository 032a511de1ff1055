"""sita-segment."""

from pathlib import Path

import click

from sitafilters.cli.base import PATH
from sitafilters.cli.pipe import filter_command, run_line_filter
from sitafilters.formats.files import LONGEST_FILTERED_LINE


@filter_command
@click.option("--model", type=PATH, required=True, help="A folder from `sita-train segmenter`.")
@click.option("--reverse", is_flag=True, help="Join the pieces again.")
def command(files: tuple[Path, ...], encoding: str, model: Path, reverse: bool) -> None:
    """Split the rare words of tokenized text into root and endings: கொழும்பு +ில்.

    \b
    Example:
      sita-tokenize corpus.ta | sita-segment --model segmenter > corpus.split.ta
    """
    from sitafilters.morphology.segmenter import Segmenter

    segmenter = Segmenter(model)
    run_line_filter(
        segmenter.join_line if reverse else segmenter.split_line, files, encoding, LONGEST_FILTERED_LINE
    )
