"""Reading text line by line, and writing files that are whole or absent."""

import bz2
import codecs
import gzip
import io
import lzma
import os
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, zip_longest
from pathlib import Path
from typing import IO, Any, Literal, TextIO, cast

from sitafilters.errors import InputError, SitaError

LONGEST_LINE = 4_000_000  # characters
LONGEST_FILTERED_LINE = 32_000_000  # Escapes, tags and candidates can make a line many times longer.
BLOCK_BYTES = 1 << 20

OPENERS: dict[str, Callable[..., IO[Any]]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}

Document = Literal["pdf", "docx"]
SIGNATURES: dict[bytes, Document] = {b"%PDF-": "pdf", b"PK\x03\x04": "docx"}

# A lone surrogate, which no valid text holds, marks the place of a bad byte so that its line can be named.
_UNDECODABLE = "\udcff"
codecs.register_error("sita-mark", lambda error: (_UNDECODABLE, error.end))


def decode_lines(
    blocks: Iterable[bytes],
    source: object,
    encoding: str = "utf-8",
    longest: int = LONGEST_LINE,
    advice: str = "save it as UTF-8",
) -> Iterator[list[str]]:
    """The lines that each block completes, without BOM or line end. `advice` is for a bad byte."""
    unfinished: list[str] = []  # joined only once, or a long line in small blocks would take quadratic time
    length = done = 0
    for text in _with_line_feeds(_decoded(_not_a_document(blocks, source), encoding)):
        good, bad_byte, _ = text.partition(_UNDECODABLE)
        first, *rest = good.split("\n")
        unfinished.append(first)
        if (length := length + len(first)) > longest:
            raise InputError(source, done + 1, f"the line is longer than {longest:,} characters")
        if rest:
            lines = ["".join(unfinished), *rest[:-1]]
            unfinished, length = rest[-1:], len(rest[-1])
            yield list(map(_trim, lines))
            done += len(lines)
        if bad_byte:
            raise InputError(source, done + 1, f"the text is not valid {encoding}; {advice}")
    if (last := "".join(unfinished)).strip("\ufeff"):
        yield [_trim(last)]


def _not_a_document(blocks: Iterable[bytes], source: object) -> Iterator[bytes]:
    for number, block in enumerate(blocks):
        if not number and block.startswith(tuple(SIGNATURES)):
            raise InputError(
                source, 1, "this is not text; give a PDF or a Word file to sita-extract, by name"
            )
        yield block


def _decoded(blocks: Iterable[bytes], encoding: str) -> Iterator[str]:
    try:
        yield from codecs.iterdecode(blocks, encoding, "sita-mark")
    except UnicodeError:  # such as UTF-16 without its BOM, which no error handler is asked about
        yield _UNDECODABLE


def _with_line_feeds(texts: Iterator[str]) -> Iterator[str]:
    """CR ends the lines of a text without LF. Elsewhere it must not, or parallel files would slip."""
    held = []
    length = 0
    for text in texts:
        held.append(text)
        if "\n" in text or _UNDECODABLE in text or (length := length + len(text)) > BLOCK_BYTES:
            break
    start = "".join(held)
    sound = start.partition(_UNDECODABLE)[0]
    if "\r" in sound and "\n" not in sound:
        decoder = io.IncrementalNewlineDecoder(None, translate=True)
        yield from map(decoder.decode, chain([start], texts))
        yield decoder.decode("", final=True)
    else:
        yield from chain([start], texts)


def _trim(line: str) -> str:
    return line.removeprefix("\ufeff").removesuffix("\r")


def read_blocks(path: Path) -> Iterator[bytes]:
    """The bytes of a file, unpacked if its name ends in .gz, .xz or .bz2."""
    try:
        with OPENERS.get(path.suffix.lower(), open)(path, "rb") as file:
            yield from iter(lambda: file.read1(BLOCK_BYTES), b"")
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise SitaError(f"{path}: {getattr(error, 'strerror', None) or error}") from error


def read_text(path: Path, encoding: str = "utf-8") -> str:
    """A whole file as it is, with its BOM and its line ends."""
    text, bad_byte, _ = "".join(_decoded(read_blocks(path), encoding)).partition(_UNDECODABLE)
    if bad_byte:
        problem = f"the text is not valid {encoding}; save it as UTF-8, or name its encoding with --encoding"
        raise InputError(path, text.count("\n") + 1, problem)
    return text


def read_lines(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    for lines in decode_lines(read_blocks(path), path, encoding):
        yield from lines


def read_parallel(*paths: Path, encoding: str = "utf-8") -> Iterator[tuple[str, ...]]:
    """The files' lines side by side."""
    for number, lines in enumerate(zip_longest(*(read_lines(path, encoding) for path in paths)), 1):
        if None not in lines:
            yield lines
        elif any(line and line.strip() for line in lines):  # Empty lines at one file's end do no harm.
            raise InputError(paths[lines.index(None)], number, "ends here, before the files that go with it")


@contextmanager
def atomic_file(path: Path) -> Iterator[IO[str]]:
    """A text file that takes the place of `path` only once it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("w", encoding="utf-8", newline="\n") as file:
            yield file
            flush_to_disk(file)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    """`atomic_file` for bytes."""
    with atomic_file(path) as file:
        cast(TextIO, file).buffer.write(data)


def flush_to_disk(file: IO[Any]) -> None:
    """Without this, a power cut can keep a rename and lose the content."""
    file.flush()
    os.fsync(file.fileno())
