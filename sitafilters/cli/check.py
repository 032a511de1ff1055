"""sita-check."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from sitafilters.api import Pipeline
from sitafilters.cli.annotation import name_options
from sitafilters.cli.base import PATH, Command, warn
from sitafilters.cli.pipe import encoding_option
from sitafilters.formats.files import read_parallel


@click.command(cls=Command)
@click.argument("source", type=PATH)
@click.argument("translation", type=PATH)
@click.option(
    "--format", "form", type=click.Choice(["text", "jsonl"]), default="text", help="jsonl has offsets too."
)
@encoding_option
@name_options
def command(source: Path, translation: Path, form: str, encoding: str, **options: Any) -> None:
    """List the figures that a translation has lost, added or changed, and the names that it lacks.

    The files are raw text, line for line. The exit status is 1 if anything is listed.

    \b
    Example:
      sita-check letter.si letter.ta
    """
    pairs = list(read_parallel(source, translation, encoding=encoding))
    results = Pipeline(**options, warn=warn).check((each for each, _ in pairs), (each for _, each in pairs))
    is_sound = True
    for number, findings in enumerate(results, 1):
        for finding in findings:
            is_sound = False
            if form == "jsonl":
                click.echo(json.dumps({"line": number, **finding._asdict()}, ensure_ascii=False))
            else:
                click.echo(f"{translation}:{number}: {finding}")
    sys.exit(not is_sound)
