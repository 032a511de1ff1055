"""The loop that every filter runs: a line out for each line in, as soon as the line has arrived."""

import codecs
import gc
import os
import select
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import click

from sitafilters.cli.base import LANGUAGE, Command
from sitafilters.errors import InputError, SitaError
from sitafilters.formats.files import BLOCK_BYTES, decode_lines, read_blocks

T = TypeVar("T")

# The filters' matrices are small, and idle BLAS threads would spin against the other filters of the pipe.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

_STANDARD_INPUT = Path("-")
_BUSY_WRITER_BYTES = 1 << 14
_BUSY_WRITER_SECONDS = 0.005

language_option = click.option(
    "--lang", "language", type=LANGUAGE, help="The language of the input.  [default: by each line's script]"
)


def filter_command(function: Callable[..., None]) -> click.Command:
    """Make a filter of a function that takes `files` and `encoding` and hands them to `run_filter`."""
    function = click.option(
        "--encoding",
        default="utf-8",
        callback=_check_encoding,
        metavar="CODEC",
        help="The encoding of the input. The output is always UTF-8.",
    )(function)
    function = click.argument("files", nargs=-1, type=click.Path(path_type=Path, allow_dash=True))(function)
    return click.command(cls=Command)(function)


def run_filter(
    parse: Callable[[str], T],
    convert: Callable[[list[T]], Iterable[str]],
    files: Sequence[Path],
    encoding: str,
) -> None:
    """Parse each line, and write what `convert` makes of each batch of lines that arrived together.

    If `parse` raises SitaError, the lines before that one are still converted and written.
    """
    # The caches hold many small objects and no cycles, and the collector would keep going over them.
    gc.set_threshold(200_000, 50, 100)
    for path in files or [_STANDARD_INPUT]:
        source, blocks = (
            ("<stdin>", _arrived_blocks()) if path == _STANDARD_INPUT else (path, read_blocks(path))
        )
        done = 0
        for lines in decode_lines(blocks, source, encoding):
            batch: list[T] = []
            try:
                batch.extend(map(parse, lines))
            except SitaError as error:
                _write(convert(batch) if batch else [])
                raise InputError(source, done + len(batch) + 1, str(error)) from error
            _write(convert(batch))
            done += len(batch)


def run_line_filter(convert: Callable[[str], str], files: Sequence[Path], encoding: str) -> None:
    """`run_filter` for work that gains nothing from batches."""
    run_filter(convert, iter, files, encoding)


def _write(lines: Iterable[str]) -> None:
    data = memoryview("\n".join([*lines, ""]).encode())
    while data:
        data = data[os.write(sys.stdout.fileno(), data) :]


def _arrived_blocks() -> Iterator[bytes]:
    """Whatever standard input holds. A pipe is small, so a busy writer gets a moment to fill it again."""
    descriptor = sys.stdin.fileno()
    while piece := os.read(descriptor, BLOCK_BYTES):
        block = bytearray(piece)
        while (
            len(piece) >= _BUSY_WRITER_BYTES
            and len(block) < BLOCK_BYTES
            and select.select([descriptor], [], [], _BUSY_WRITER_SECONDS)[0]
        ):
            piece = os.read(descriptor, BLOCK_BYTES - len(block))
            block += piece
        yield bytes(block)


def _check_encoding(_context: click.Context, _option: click.Parameter, encoding: str) -> str:
    try:
        "".encode(encoding)
    except LookupError:
        raise click.BadParameter(f"{encoding} is not a text encoding") from None
    return codecs.lookup(encoding).name
