"""sita-annotate-xml."""

from pathlib import Path
from typing import Any

from sitafilters.cli.annotation import lookup_options
from sitafilters.cli.pipe import filter_command, run_filter
from sitafilters.formats.stream import parse_sentence
from sitafilters.translation.annotator import Annotator
from sitafilters.translation.settings import Settings


@filter_command
@lookup_options
def command(files: tuple[Path, ...], encoding: str, **settings: Any) -> None:
    """Turn the stream into Moses XML, finding roots and translations first if the line has none.

    \b
    Example:
      sita-tag-ner doc.si | sita-annotate-xml | moses -xml-input exclusive -f moses.ini
    """
    annotator = Annotator(Settings(**settings, everyday=False))
    run_filter(parse_sentence, annotator.markup, files, encoding)
