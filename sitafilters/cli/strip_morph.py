"""sita-strip-morph."""

from pathlib import Path
from typing import Any

from sitafilters.cli.annotation import root_options
from sitafilters.cli.pipe import filter_command, run_filter
from sitafilters.formats.stream import format_sentence, parse_sentence
from sitafilters.translation.annotator import Annotator
from sitafilters.translation.settings import Settings


@filter_command
@root_options
def command(files: tuple[Path, ...], encoding: str, **settings: Any) -> None:
    """Add each word's root and ending to the stream.

    \b
    Example:
      sita-tag-ner doc.si | sita-strip-morph
    """
    annotator = Annotator(Settings(**settings))
    run_filter(parse_sentence, lambda batch: map(format_sentence, annotator.strip(batch)), files, encoding)
