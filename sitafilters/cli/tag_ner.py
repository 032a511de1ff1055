"""sita-tag-ner."""

from pathlib import Path
from typing import Any

import click

from sitafilters.api import Pipeline
from sitafilters.cli.base import PATH, warn
from sitafilters.cli.pipe import filter_command, language_option, run_filter
from sitafilters.cli.tagged import format_option, formatter


@filter_command
@language_option
@click.option(
    "--tokenized", is_flag=True, help="The input is tokenized and escaped already; keep its tokens."
)
@click.option("--model", type=PATH, help="A folder from `sita-train tagger`.  [default: the shipped models]")
@click.option("--designations", type=PATH, help="A folder from `sita-train designations`.")
@format_option
def command(files: tuple[Path, ...], encoding: str, form: str, **options: Any) -> None:
    """Tag the names, designations and dates in Sinhala or Tamil text.

    Writes each token as WORD|TAG, with BIO tags of PERSON, DESIGNATION, ORGANIZATION, LOCATION, TEMPORAL
    and OTHER.

    \b
    Example:
      sita-tag-ner letter.si | sita-annotate-xml
    """
    pipeline = Pipeline(**options, warn=warn)
    pipeline.sentences([])  # a bad model folder is reported before any input is read
    write = formatter(form, pipeline.line)
    run_filter(str, lambda lines: map(write, lines, pipeline.sentences(lines)), files, encoding)
