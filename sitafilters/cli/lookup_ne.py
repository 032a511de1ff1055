"""sita-lookup-ne."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from sitafilters.api import Line, Pipeline
from sitafilters.api.jsonl import format_json, parse_line, parse_stream_or_json
from sitafilters.cli.annotation import lookup_options
from sitafilters.cli.base import warn
from sitafilters.cli.pipe import filter_command, run_filter
from sitafilters.formats.files import LONGEST_FILTERED_LINE
from sitafilters.formats.stream import Sentence, format_sentence


@filter_command
@lookup_options
@click.option(
    "--format",
    "form",
    type=click.Choice(["stream", "jsonl"]),
    default="stream",
    help="jsonl has character offsets: into the raw line, if the input is jsonl too.",
)
def command(files: tuple[Path, ...], encoding: str, form: str, **options: Any) -> None:
    """Add scored candidate translations to the stream, each with its origin.

    \b
    Example:
      sita-tag-ner doc.si | sita-strip-morph | sita-lookup-ne
    """
    pipeline = Pipeline(**options, warn=warn)
    look_up = pipeline.annotator.look_up

    def as_json(batch: list[tuple[Line, Sentence]]) -> Iterator[str]:
        return (format_json(line, with_names=True) for line in pipeline.named(*zip(*batch, strict=True)))

    if form == "jsonl":
        run_filter(parse_line, as_json, files, encoding, LONGEST_FILTERED_LINE)
    else:
        run_filter(
            parse_stream_or_json,
            lambda batch: map(format_sentence, look_up(batch)),
            files,
            encoding,
            LONGEST_FILTERED_LINE,
        )
