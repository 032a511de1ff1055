"""Timing whole processes, and printing the figures as Markdown tables."""

import os
import shlex
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple


class Cost(NamedTuple):
    cpu: float  # seconds, of all the processes together
    wall: float
    megabytes: float  # the peak of the largest process


def quoted(*words: object) -> str:
    return shlex.join(map(str, words))


def script(name: str, python: object = sys.executable) -> str:
    """The command for a script of this folder."""
    return quoted(python, Path(__file__).parent / name)


def measure(command: str, text: Path = Path(os.devnull)) -> Cost:
    """Run a shell command on a file, start-up included. The command finds the file's name in $INPUT."""
    # A child's peak memory starts at its parent's, so a fresh interpreter stands in between.
    with text.open("rb") as source:
        meter = subprocess.run(
            [sys.executable, "-S", __file__, command],
            stdin=source,
            capture_output=True,
            env={**os.environ, "INPUT": str(text)},
        )
    if meter.returncode:
        raise ChildProcessError(f"{command} < {text} failed:\n{meter.stderr.decode()[-1000:]}")
    return Cost(*map(float, meter.stdout.split()))


def paired(commands: Sequence[str], text: Path, runs: int) -> list[Cost]:
    """Each command's median cost. They take turns, so that a busy spell of the machine hits all alike."""
    rounds = [[measure(command, text) for command in commands] for _ in range(runs)]
    return [Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def warm_latencies(command: str, text: Path) -> list[float]:
    """Sorted milliseconds from writing a line to reading its answer. The first tenth only warms up."""
    seconds = []
    with subprocess.Popen(["bash", "-c", command], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        for line in text.read_bytes().splitlines(keepends=True):
            start = time.perf_counter()
            process.stdin.write(line)
            process.stdin.flush()
            if not process.stdout.readline():
                raise ChildProcessError(f"{command} < {text} failed")
            seconds.append(time.perf_counter() - start)
    return sorted(1000 * each for each in seconds[len(seconds) // 10 :])


def print_table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n| {' | '.join(heading)} |\n|{'---|' * len(heading)}")
    for row in rows:
        print(f"| {' | '.join(map(_cell, row))} |", flush=True)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.{3 if value < 0.3 else 2 if value < 10 else 1 if value < 100 else 0}f}"
    return f"{value:,}" if isinstance(value, int) else str(value).replace("|", "\\|")


def _meter(command: str) -> None:
    start = time.perf_counter()
    process = subprocess.Popen(["bash", "-o", "pipefail", "-c", command], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    megabyte = 1 << (20 if sys.platform == "darwin" else 10)
    print(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, usage.ru_maxrss / megabyte)
    sys.exit(bool(status))


if __name__ == "__main__":
    _meter(sys.argv[1])
