"""sita-detokenize."""

from pathlib import Path

from sitafilters.cli.pipe import filter_command, run_line_filter
from sitafilters.formats.files import LONGEST_FILTERED_LINE
from sitafilters.text.detokenize import detokenize


@filter_command
def command(files: tuple[Path, ...], encoding: str) -> None:
    """Turn Moses-escaped tokens back into plain text.

    \b
    Example:
      moses -f moses.ini < doc.tok.si | sita-detokenize
    """
    run_line_filter(lambda line: detokenize(line.split()), files, encoding, LONGEST_FILTERED_LINE)
