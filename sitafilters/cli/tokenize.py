"""sita-tokenize."""

from pathlib import Path

from sitafilters.cli.pipe import filter_command, run_line_filter
from sitafilters.text.tokenize import tokenize


@filter_command
def command(files: tuple[Path, ...], encoding: str) -> None:
    """Turn raw Sinhala or Tamil text into normalised, Moses-escaped tokens.

    \b
    Example:
      sita-tokenize corpus.si > corpus.tok.si
    """
    run_line_filter(lambda line: " ".join(tokenize(line)), files, encoding)
