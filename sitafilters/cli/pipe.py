"""The loop that every filter runs: a line out for each line in, as soon as the line has arrived."""

import codecs
import math
import os
import select
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import NamedTuple, TypeVar

import click

from sitafilters.cli.base import LANGUAGE, Command
from sitafilters.cli.overwriting import STANDARD_INPUT
from sitafilters.errors import InputError, SitaError
from sitafilters.formats.files import BLOCK_BYTES, LONGEST_LINE, decode_lines, read_blocks

T = TypeVar("T")

# The filters' matrices are small, and idle BLAS threads would spin against the other filters of the pipe.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

_NAME_THE_ENCODING = "name its encoding with --encoding, such as --encoding utf-16"
_MOST_JOBS = 256
_JOBS = "sitafilters.jobs"
_FEWEST_LINES_TO_SHARE = 256
_MOST_LINES_AT_ONCE = 4096  # A block of very short lines would take many times the memory of a usual one.
_BUSY_WRITER_BYTES = 1 << 14
_BUSY_WRITER_SECONDS = 0.005

language_option = click.option(
    "--lang", "language", type=LANGUAGE, help="The language of the input.  [default: by each line's script]"
)


class Batch(NamedTuple):
    source: object
    first_line: int
    lines: list[str]


class _Output(NamedTuple):
    data: bytes
    problem: tuple[object, int, str] | None  # what InputError takes, if a line could not be parsed


def filter_command(function: Callable[..., None]) -> click.Command:
    """Make a filter of a function that takes `files` and `encoding` and hands them to `run_filter`.

    Under --jobs its `parse` and `convert` run in other processes, so they must keep nothing but caches.
    """
    return one_job_filter_command(
        click.option(
            "-j",
            "--jobs",
            type=click.IntRange(1, _MOST_JOBS),
            default=1,
            expose_value=False,
            callback=lambda context, _option, jobs: context.meta.update({_JOBS: jobs}),
            help="Processes to share the work. The output is the same.",
        )(function)
    )


def one_job_filter_command(function: Callable[..., None]) -> click.Command:
    """`filter_command` without --jobs, for a filter that counts lines, or reads or writes a second file."""
    function = encoding_option(function)
    function = click.argument("files", nargs=-1, type=click.Path(path_type=Path, allow_dash=True))(function)
    return click.command(cls=Command)(function)


def encoding_option(function: Callable[..., None]) -> Callable[..., None]:
    return click.option(
        "--encoding",
        default="utf-8",
        callback=_check_encoding,
        metavar="CODEC",
        help="The encoding of the input. The output is always UTF-8.",
    )(function)


def run_filter(
    parse: Callable[[str], T],
    convert: Callable[[list[T]], Iterable[str]],
    files: Sequence[Path],
    encoding: str,
    longest: int = LONGEST_LINE,
) -> None:
    """Parse each line, and write what `convert` makes of each batch of lines that arrived together.

    If `parse` raises SitaError, the lines before that one are still converted and written.
    A filter that reads another's output passes LONGEST_FILTERED_LINE as `longest`.
    """

    def work(batch: Batch) -> _Output:
        parsed: list[T] = []
        problem = None
        try:
            parsed.extend(map(parse, batch.lines))
        except SitaError as error:
            problem = batch.source, batch.first_line + len(parsed), str(error)
        return _Output("\n".join([*convert(parsed), ""]).encode() if parsed else b"", problem)

    with map_batches(work, files, encoding, longest) as outputs:
        _write(outputs)


def run_line_filter(
    convert: Callable[[str], str], files: Sequence[Path], encoding: str, longest: int = LONGEST_LINE
) -> None:
    """`run_filter` for work that gains nothing from batches."""
    run_filter(convert, iter, files, encoding, longest)


def map_batches(
    work: Callable[[Batch], T], files: Sequence[Path], encoding: str, longest: int = LONGEST_LINE
) -> AbstractContextManager[Iterator[T]]:
    """What `work` makes of each batch of the input, in order, in as many processes as --jobs asks for."""
    jobs = jobs_wanted()
    batches = read_batches(files, encoding, longest, jobs)
    if jobs == 1:
        return nullcontext(map(work, batches))
    from sitafilters.cli.jobs import map_in_order

    return map_in_order(work, batches, jobs)


def jobs_wanted() -> int:
    """The running command's --jobs."""
    return int(click.get_current_context().meta.get(_JOBS, 1))


def read_batches(
    files: Sequence[Path], encoding: str, longest: int = LONGEST_LINE, jobs: int = 1
) -> Iterator[Batch]:
    for path in files or [STANDARD_INPUT]:
        source, blocks = (
            ("<stdin>", _arrived_blocks()) if path == STANDARD_INPUT else (path, read_blocks(path))
        )
        done = 0
        for lines in decode_lines(blocks, source, encoding, longest, advice=_NAME_THE_ENCODING):
            # A short input is cut to give every worker a share. Later batches stay whole, which is quicker.
            share = math.ceil((done + len(lines)) / jobs)
            size = min(max(share, _FEWEST_LINES_TO_SHARE), _MOST_LINES_AT_ONCE)
            for start in range(0, len(lines), size):
                yield Batch(source, done + start + 1, lines[start : start + size])
            done += len(lines)


def _write(outputs: Iterable[_Output]) -> None:
    for output in outputs:
        data = memoryview(output.data)
        while data:
            data = data[os.write(sys.stdout.fileno(), data) :]
        if output.problem:
            raise InputError(*output.problem)


def _arrived_blocks() -> Iterator[bytes]:
    """Whatever standard input holds. A pipe is small, so a busy writer gets a moment to fill it again."""
    if sys.stdin is None:
        raise SitaError("standard input is closed; name a file")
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
