"""sita-hide-names."""

from pathlib import Path
from typing import Any

import click

from sitafilters.api import Pipeline
from sitafilters.cli.annotation import lookup_options
from sitafilters.cli.base import PATH, warn
from sitafilters.cli.overwriting import refuse_to_replace
from sitafilters.cli.pipe import one_job_filter_command, run_filter
from sitafilters.formats.placeholders import format_hidden, hide


@one_job_filter_command
@click.option("--names", type=PATH, required=True, help="Write the names here, for sita-restore-names.")
@lookup_options
def command(files: tuple[Path, ...], encoding: str, names: Path, **options: Any) -> None:
    """Replace the names in raw text by placeholders, which any translation engine copies.

    \b
    Example:
      sita-hide-names --names doc.names doc.si | my-engine | sita-restore-names --names doc.names
    """
    refuse_to_replace(names, unless_it_begins=b"{")
    pipeline = Pipeline(**options, warn=warn)

    def hidden_lines(lines: list[str]) -> list[str]:
        texts = []
        for line in pipeline.translate_names(lines):
            spans = [(name.start, name.end, name.translations[0].text) for name in line.names if name.marked]
            text, hidden = hide(line.text, spans)
            print(format_hidden(hidden), file=records)
            texts.append(text)
        records.flush()  # before the lines go out, since the other end of the pipe will ask for them
        return texts

    with names.open("w", encoding="utf-8") as records:
        run_filter(str, hidden_lines, files, encoding)
