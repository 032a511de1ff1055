"""sita-strip-morph."""

from pathlib import Path
from typing import Any

from sitafilters.api import Pipeline
from sitafilters.api.jsonl import parse_stream_or_json
from sitafilters.cli.annotation import root_options
from sitafilters.cli.base import warn
from sitafilters.cli.pipe import filter_command, run_filter
from sitafilters.formats.files import LONGEST_FILTERED_LINE
from sitafilters.formats.stream import format_sentence


@filter_command
@root_options
def command(files: tuple[Path, ...], encoding: str, **options: Any) -> None:
    """Add each word's root and ending to the stream.

    \b
    Example:
      sita-tag-ner doc.si | sita-strip-morph
    """
    annotator = Pipeline(**options, warn=warn).annotator
    run_filter(
        parse_stream_or_json,
        lambda batch: map(format_sentence, annotator.strip(batch)),
        files,
        encoding,
        LONGEST_FILTERED_LINE,
    )
