"""Moses as a child process, which is fed while its translations are read."""

import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from pathlib import Path
from queue import SimpleQueue
from typing import IO

from sitafilters.errors import SitaError

_LOG_LINES = 5


def find_moses() -> str:
    home = os.environ.get("MOSES_HOME")
    moses = str(Path(home, "bin", "moses")) if home else "moses"
    if not shutil.which(moses):
        raise SitaError(f"cannot run {moses}: set MOSES_HOME to the folder that holds bin/moses")
    return moses


def decode(
    command: Sequence[str], paragraphs: Iterable[list[str]], write: Callable[[list[str]], None]
) -> None:
    """Send each paragraph's sentences, and `write` their translations as soon as the last has come.

    If `paragraphs` raises an error, those before it are still translated.
    """
    lengths: SimpleQueue[int] = SimpleQueue()  # of the paragraphs that are still in the decoder
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log) as moses,
        ThreadPoolExecutor(1) as thread,
    ):
        assert moses.stdin and moses.stdout
        reading = thread.submit(_read, moses.stdout, lengths, write)
        # A dead decoder must not end us in silence. The reading thread still dies of `| head`.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGPIPE})
        with suppress(BrokenPipeError), moses.stdin:
            for sentences in paragraphs:
                lengths.put(len(sentences) or 1)  # An empty paragraph goes through as an empty line.
                moses.stdin.write("\n".join(sentences).encode() + b"\n")
                moses.stdin.flush()
        in_step = reading.result() and lengths.empty()
        if (status := moses.wait()) not in (0, -signal.SIGPIPE):
            log.seek(0)
            said = log.read().decode(errors="replace").strip().splitlines()[-_LOG_LINES:]
            raise SitaError("\n  ".join([f"Moses failed with status {status}", *said]))
        if not in_step:
            raise SitaError("Moses did not write one line for each sentence; check its options")


def _read(output: IO[bytes], lengths: SimpleQueue[int], write: Callable[[list[str]], None]) -> bool:
    """Whether the lines made up whole paragraphs."""
    with output:  # Closing it stops a decoder whose output is no longer wanted.
        for first in output:
            if lengths.empty():
                return False
            length = lengths.get()
            lines = [first, *islice(output, length - 1)]
            if len(lines) < length:
                return False
            write([line.decode(errors="replace") for line in lines])
    return True
