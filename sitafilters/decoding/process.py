"""Moses as a child process."""

import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from threading import Thread

from sitafilters.errors import SitaError
from sitafilters.formats.moses_ini import MosesIni

_LOG_LINES = 3
_ABBREVIATIONS = {"xml-input": "xi", "verbose": "v", "threads": "th", "config": "f", "input-file": "i"}


def find_moses() -> str:
    home = os.environ.get("MOSES_HOME")
    moses = str(Path(home, "bin", "moses")) if home else "moses"
    if not (found := shutil.which(moses)) or Path(found).resolve().name == "sita-moses":
        raise SitaError(f"cannot run {moses}: set MOSES_HOME to the folder that holds bin/moses")
    return moses


def place_of(name: str, arguments: Sequence[str]) -> int | None:
    """Where Moses's arguments have this option, by any of its spellings."""
    spellings = {dashes + each for each in (name, _ABBREVIATIONS.get(name, name)) for dashes in ("-", "--")}
    return next((place for place, argument in enumerate(arguments) if argument in spellings), None)


def for_markup(ini: MosesIni, arguments: Sequence[str], **defaults: str) -> list[str]:
    """A user's arguments, and the options that markup needs where those are silent."""
    # Reading trees, the chart decoder crashes on a translation without a label.
    options = {"xml-input": "exclusive", **({"inputtype": "0"} if ini.is_hierarchical else {}), **defaults}
    ours = ((f"-{name}", value) for name, value in options.items() if place_of(name, arguments) is None)
    return [*arguments, *(each for option in ours for each in option)]


class Moses:
    def __init__(self, command: Sequence[str]) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115  It lives as long as the process.
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._log
        )

    def decode(self, lines: Sequence[str], are_last: bool) -> list[str]:
        """The translations, as far as Moses got."""
        assert self._process.stdout
        # An empty line gives an empty line, which shows that the output has kept in step.
        feeding = Thread(
            target=self._feed, args=("\n".join([*lines, "", ""]).encode(), are_last), daemon=True
        )
        feeding.start()
        output = [
            line.decode(errors="replace").strip() for line in islice(self._process.stdout, len(lines) + 1)
        ]
        is_whole = len(output) > len(lines)
        if output[-1] if is_whole else self._process.wait() == 0:
            self._process.kill()
            feeding.join()
            self.close()
            raise SitaError("Moses did not write one line for each sentence; check its options")
        feeding.join()
        return output[: len(lines)]

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def failure(self) -> str:
        self._log.seek(0)
        said = self._log.read().decode(errors="replace").strip().splitlines()[-_LOG_LINES:]
        return ": ".join(
            [f"Moses failed with status {self._process.wait()}", *filter(None, map(str.strip, said))]
        )

    def close(self) -> None:
        if self._process.stdin and not self._process.stdin.closed:
            self._process.kill()
        with suppress(BrokenPipeError), self._process, self._log:
            pass

    def _feed(self, text: bytes, is_last: bool) -> None:
        assert self._process.stdin
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGPIPE})  # A dead decoder must not end us too.
        stdin = self._process.stdin
        try:
            stdin.write(text)
            stdin.flush()
        except BrokenPipeError:
            is_last = True
        if is_last:  # Closing writes what is left, so that too must happen here.
            with suppress(BrokenPipeError):
                stdin.close()
