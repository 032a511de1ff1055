"""sita-translate."""

import sys
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count, repeat
from pathlib import Path
from typing import Any

import click

from sitafilters.api import Translator
from sitafilters.cli.annotation import lookup_options
from sitafilters.cli.base import warn
from sitafilters.cli.overwriting import STANDARD_INPUT, DataOutput
from sitafilters.cli.pipe import filter_command, jobs_wanted, read_batches
from sitafilters.documents.kinds import kind_of
from sitafilters.documents.legacy_text import all_to_unicode
from sitafilters.documents.reading import Options
from sitafilters.documents.translating import translate_file
from sitafilters.formats.files import write_whole

_QUICK_SECONDS = 10  # about what Moses takes to load a small system whole


@filter_command
@click.option("-o", "--out", type=DataOutput(), help="Write a file of the input's kind here.")
@lookup_options
def command(
    files: tuple[Path, ...], encoding: str, out: Path | None, moses_ini: Path | None, **options: Any
) -> None:
    """Translate raw Sinhala or Tamil text, a paragraph or sentence a line, by the filters and Moses.

    Names and figures that are still wrong after a second try are listed on standard error.
    Moses is $MOSES_HOME/bin/moses, or else `moses` on the PATH. Anything after `--` is passed on to it.

    \b
    Example:
      sita-translate -f work/si-ta/retrained/tuned.ini letter.si
    """
    if not moses_ini:
        raise click.UsageError("name the system's moses.ini with -f")
    if out and (len(files) != 1 or STANDARD_INPUT in files):
        raise click.UsageError("--out takes the translation of one named file")
    passed_on = click.get_current_context().obj
    options |= {"moses_options": passed_on, "threads": jobs_wanted(), "quick_seconds": _QUICK_SECONDS}
    has_failed = False
    with Translator(moses_ini, **options, warn=warn) as translator:

        def translated(texts: Iterable[str], places: Iterable[object]) -> Iterator[str]:
            nonlocal has_failed
            for (text, findings, failure), place in zip(translator.translate(texts), places, strict=False):
                yield text
                for finding in findings:
                    warn(f"{place}: {finding}")
                if failure:
                    has_failed = True
                    warn(f"{place}: left untranslated: {failure}")

        for path in files or [STANDARD_INPUT]:
            if path != STANDARD_INPUT and (out or kind_of(path) != "text"):
                translate = partial(translated, places=repeat(path))
                data = translate_file(
                    path, out, translate, translator.language, Options(encoding, jobs_wanted(), warn)
                )
                write_whole(out, data) if out else click.echo(data, nl=False)
                continue
            for source, first, lines in read_batches([path], encoding):
                for text in translated(all_to_unicode(lines, warn), (f"{source}:{n}" for n in count(first))):
                    click.echo(text)
    sys.exit(has_failed)


def main() -> None:
    """click would take the decoder's options for more files."""
    arguments = sys.argv[1:]
    cut = arguments.index("--") if "--" in arguments else len(arguments)
    command(arguments[:cut], obj=arguments[cut + 1 :])
