"""sita-lookup-ne."""

from pathlib import Path
from typing import Any

from sitafilters.cli.annotation import lookup_options
from sitafilters.cli.pipe import filter_command, run_filter
from sitafilters.formats.stream import format_sentence, parse_sentence
from sitafilters.translation.annotator import Annotator
from sitafilters.translation.settings import Settings


@filter_command
@lookup_options
def command(files: tuple[Path, ...], encoding: str, **settings: Any) -> None:
    """Add scored candidate translations to the stream, each with its origin.

    \b
    Example:
      sita-tag-ner doc.si | sita-strip-morph | sita-lookup-ne
    """
    annotator = Annotator(Settings(**settings))
    run_filter(parse_sentence, lambda batch: map(format_sentence, annotator.look_up(batch)), files, encoding)
