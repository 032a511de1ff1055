"""sita-translate."""

import sys
from pathlib import Path
from typing import Any

import click

from sitafilters.api import Translator
from sitafilters.cli.annotation import lookup_options
from sitafilters.cli.base import warn
from sitafilters.cli.pipe import filter_command, jobs_wanted, read_batches

_QUICK_SECONDS = 10  # about what Moses takes to load a small system whole


@filter_command
@lookup_options
def command(files: tuple[Path, ...], encoding: str, moses_ini: Path | None, **options: Any) -> None:
    """Translate raw Sinhala or Tamil text, a paragraph or sentence a line, by the filters and Moses.

    Names and figures that are still wrong after a second try are listed on standard error.
    Moses is $MOSES_HOME/bin/moses, or else `moses` on the PATH. Anything after `--` is passed on to it.

    \b
    Example:
      sita-translate -f work/si-ta/retrained/tuned.ini letter.si
    """
    if not moses_ini:
        raise click.UsageError("name the system's moses.ini with -f")
    passed_on = click.get_current_context().obj
    options |= {"moses_options": passed_on, "threads": jobs_wanted(), "quick_seconds": _QUICK_SECONDS}
    has_failed = False
    with Translator(moses_ini, **options, warn=warn) as translator:
        for source, first, lines in read_batches(files, encoding):
            for number, (text, findings, failure) in enumerate(translator.translate(lines), first):
                click.echo(text)
                has_failed |= bool(failure)
                for problem in (*findings, *[f"left untranslated: {failure}"] * bool(failure)):
                    warn(f"{source}:{number}: {problem}")
    sys.exit(has_failed)


def main() -> None:
    """click would take the decoder's options for more files."""
    arguments = sys.argv[1:]
    cut = arguments.index("--") if "--" in arguments else len(arguments)
    command(arguments[:cut], obj=arguments[cut + 1 :])
