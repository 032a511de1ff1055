"""sita-constraints."""

from pathlib import Path
from typing import Any

from sitafilters.api import Line, Pipeline
from sitafilters.cli.annotation import lookup_options
from sitafilters.cli.base import warn
from sitafilters.cli.pipe import filter_command, run_filter


@filter_command
@lookup_options
def command(files: tuple[Path, ...], encoding: str, **options: Any) -> None:
    """Write each sentence of raw text, then a tab before the translation of each of its names.

    These are lexical constraints, as fairseq reads them.

    \b
    Example:
      sita-constraints doc.si | fairseq-interactive data-bin --path model.pt --constraints unordered
    """
    pipeline = Pipeline(**options, warn=warn)
    run_filter(str, lambda lines: map(_constrained, pipeline.translate_names(lines)), files, encoding)


def _constrained(line: Line) -> str:
    # To fairseq, a tab in the sentence would begin a constraint, and a carriage return a line.
    sentence = " ".join(line.text.split())
    return "\t".join([sentence, *(name.translations[0].text for name in line.names if name.marked)])
