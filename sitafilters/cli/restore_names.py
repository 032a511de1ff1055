"""sita-restore-names."""

from collections.abc import Iterator
from pathlib import Path

import click

from sitafilters.cli.base import PATH, warn
from sitafilters.cli.pipe import one_job_filter_command, run_line_filter
from sitafilters.errors import SitaError
from sitafilters.formats.files import LONGEST_FILTERED_LINE
from sitafilters.formats.placeholders import Hidden, parse_hidden, restore


@one_job_filter_command
@click.option("--names", type=PATH, required=True, help="The file that sita-hide-names writes.")
@click.option("--strict", is_flag=True, help="Exit with status 1 if the engine lost or doubled any name.")
def command(files: tuple[Path, ...], encoding: str, names: Path, strict: bool) -> None:
    """Put the translated names in place of the placeholders in an engine's output.

    Reports each placeholder that the engine lost or doubled. A lost name is added to its line, in brackets.

    \b
    Example:
      sita-hide-names --names doc.names doc.si | my-engine | sita-restore-names --names doc.names
    """
    records = _records(names)
    done = faults = 0

    def restored(line: str) -> str:
        nonlocal done, faults
        if (hidden := next(records, None)) is None:
            raise SitaError(f"the engine wrote more lines than the {done} in {names}")
        line, problems = restore(line, hidden)
        done += 1
        faults += len(problems)
        for problem in problems:
            warn(f"line {done}: the engine {problem}")
        return line

    run_line_filter(restored, files, encoding, LONGEST_FILTERED_LINE)
    if missing := sum(1 for _ in records):
        raise SitaError(f"the engine wrote {done} lines for the {done + missing} in {names}")
    if strict and faults:
        raise click.exceptions.Exit(1)


def _records(path: Path) -> Iterator[Hidden]:
    """Opened and read on demand: in a pipe, a record is sure to be there only once its line has come."""
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if (hidden := parse_hidden(line)) is None:
                raise SitaError(f"line {number} of {path} was not written by sita-hide-names")
            yield hidden
