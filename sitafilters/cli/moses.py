"""sita-moses."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from signal import SIG_IGN, SIGPIPE, signal
from tempfile import NamedTemporaryFile

import click

from sitafilters.api import Pipeline
from sitafilters.cli.annotation import glossaries_in_environment
from sitafilters.cli.base import Command, warn
from sitafilters.cli.pipe import read_batches
from sitafilters.decoding.process import find_moses, for_markup, place_of
from sitafilters.errors import SitaError
from sitafilters.translation.system import SEGMENTER


@click.command(
    cls=Command, context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]}
)
@click.argument("moses_arguments", nargs=-1, type=click.UNPROCESSED)
def command(moses_arguments: tuple[str, ...]) -> None:
    """Stand in for Moses in a script: take its arguments and its tokenized input, and add the markup.

    Moses is $MOSES_HOME/bin/moses, or else `moses` on the PATH. SITA_GLOSSARY and SITA_SYSTEM are read.

    \b
    Example:
      sita-moses -f model/moses.ini -threads 4 < test.tok.si > test.tok.ta
    """
    arguments = list(moses_arguments)
    ini, text = _take("config", arguments), _take("input-file", arguments)
    if not ini:
        raise click.UsageError("name the system's moses.ini with -f")
    if text:
        text.stat()  # A missing file should not wait for Moses to load.
    system = os.environ.get("SITA_SYSTEM") or None
    pipeline = Pipeline(
        moses_ini=ini, system=system, glossaries=glossaries_in_environment(), tokenized=True, warn=warn
    )
    assert pipeline.moses_ini
    with NamedTemporaryFile("w", encoding="utf-8", suffix=".ini") as rewritten:
        print(pipeline.moses_ini.rewritten({}), file=rewritten, flush=True)
        moses = [find_moses(), "-f", rewritten.name, *for_markup(pipeline.moses_ini, arguments)]
        if place_of("show-weights", arguments) is not None:
            sys.exit(subprocess.run(moses, stdin=subprocess.DEVNULL).returncode)
        status = _decode(moses, pipeline, [text] if text else [])
    sys.exit(status if status >= 0 else 128 - status)


def _take(option: str, arguments: list[str]) -> Path | None:
    """Remove an option and its file from the arguments."""
    if (place := place_of(option, arguments)) is None:
        return None
    if place + 1 == len(arguments):
        raise SitaError(f"{arguments[place]} needs a file")
    del arguments[place]
    return Path(arguments.pop(place))


def _decode(command: list[str], pipeline: Pipeline, files: list[Path]) -> int:
    system = pipeline.annotator.system
    pieces = system.folder.path / SEGMENTER if system and system.folder.settings["segmented"] else None
    if pieces and pipeline.annotator.settings.filtered_tables:
        raise SitaError("these tables were filtered for whole words, but hold pieces; do not filter them")
    signal(SIGPIPE, SIG_IGN)  # If Moses dies, its status is what the script should see.
    with (
        suppress(BrokenPipeError),
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE if pieces else None) as moses,
    ):
        assert moses.stdin
        joining = pieces and subprocess.Popen(
            [Path(sys.executable).with_name("sita-segment"), "--reverse", "--model", pieces],
            stdin=moses.stdout,
        )
        for batch in read_batches(files, "utf-8"):
            moses.stdin.write("".join(f"{line}\n" for line in pipeline.annotate(batch.lines)).encode())
            moses.stdin.flush()
        moses.stdin.close()
        if joining:
            joining.wait()
    return moses.wait()
