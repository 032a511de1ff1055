"""sita-annotate-xml."""

from pathlib import Path
from typing import Any

from sitafilters.api import Pipeline
from sitafilters.api.jsonl import parse_stream_or_json
from sitafilters.cli.annotation import lookup_options
from sitafilters.cli.base import warn
from sitafilters.cli.pipe import filter_command, run_filter
from sitafilters.formats.files import LONGEST_FILTERED_LINE


@filter_command
@lookup_options
def command(files: tuple[Path, ...], encoding: str, **options: Any) -> None:
    """Turn the stream into Moses XML, finding roots and translations first if the line has none.

    \b
    Example:
      sita-tag-ner doc.si | sita-annotate-xml | moses -xml-input exclusive -f moses.ini
    """
    annotator = Pipeline(**options, warn=warn).annotator
    # Loaded now, while the tagger is starting too, it does not hold up the first name.
    import sitafilters.transliteration.transliterator  # noqa: F401

    run_filter(parse_stream_or_json, annotator.markup, files, encoding, LONGEST_FILTERED_LINE)
