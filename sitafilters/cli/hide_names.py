"""sita-hide-names."""

from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Any

import click

from sitafilters.api import Pipeline
from sitafilters.cli.annotation import lookup_options
from sitafilters.cli.base import warn
from sitafilters.cli.overwriting import FileOutput
from sitafilters.cli.pipe import one_job_filter_command, run_filter
from sitafilters.formats.placeholders import format_hidden, hide, is_names_file


@one_job_filter_command
@click.option(
    "--names",
    type=FileOutput(is_names_file),
    required=True,
    help="Write the names here, for sita-restore-names.",
)
@lookup_options
def command(files: tuple[Path, ...], encoding: str, names: Path, **options: Any) -> None:
    """Replace the names in raw text by placeholders, which any translation engine copies.

    \b
    Example:
      sita-hide-names --names doc.names doc.si | my-engine | sita-restore-names --names doc.names
    """
    pipeline = Pipeline(**options, warn=warn)

    def hidden_lines(lines: list[str]) -> list[str]:
        hidden = [
            hide(
                line.text,
                ((name.start, name.end, name.translations[0].text) for name in line.names if name.marked),
            )
            for line in pipeline.translate_names(lines)
        ]
        records().writelines(f"{format_hidden(record)}\n" for _, record in hidden)
        records().flush()  # before the lines go out, since the other end of the pipe will ask for them
        return [text for text, _ in hidden]

    # Opened only once there is something to write, so that a run which fails at once leaves the old names.
    with ExitStack() as stack:
        records = cache(lambda: stack.enter_context(names.open("w", encoding="utf-8")))
        run_filter(str, hidden_lines, files, encoding)
        records()
