"""Time sita-tag-ner and the python-crfsuite peer on a million words of news: CPU seconds and peak memory.

Usage: tagging.py [OPTIONS FOR sita-tag-ner]. Reads the corpora from SITA_DATA, and keeps its files in work/.
"""

import os
import subprocess
import sys
from pathlib import Path

from sitafilters.formats.files import atomic_file, read_lines
from sitafilters.text.scripts import LANGUAGES

DATA = Path(os.environ.get("SITA_DATA", "../shared/data"))
WORK = Path(os.environ.get("SITA_WORK", "work"), "bench-tagging")
PEER = [sys.executable, str(Path(__file__).with_name("crf_peer.py"))]
WORDS = 1_000_000
RUNS = 3


def news(language: str) -> Path:
    words = 0
    with atomic_file(path := WORK / f"news.{language}") as file:
        for line in read_lines(DATA / f"mono/news.{language}.xz"):
            print(line, file=file)
            if (words := words + len(line.split())) >= WORDS:
                break
    return path


def measure(command: list[str], text: Path) -> tuple[float, float]:
    """CPU seconds and peak megabytes of the whole process, start-up included."""
    with text.open("rb") as source:
        process = subprocess.Popen(command, stdin=source, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[0]} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    print("language\tfilter\tCPU s\twords/s\tMB\tspeed against the peer")
    for language in LANGUAGES:
        text, model = news(language), WORK / f"peer.{language}"
        if not model.exists():
            subprocess.run([*PEER, model, DATA / f"ner/multiner/train.{language}.conll"], check=True)
        commands = {"python-crfsuite": [*PEER, str(model)], "sita-tag-ner": ["sita-tag-ner", *sys.argv[1:]]}
        # Turn about, so that a busy spell of the machine hits both alike.
        runs = [[measure(command, text) for command in commands.values()] for _ in range(RUNS)]
        best = list(map(min, zip(*runs, strict=True)))
        for name, (seconds, megabytes) in zip(commands, best, strict=True):
            ratio = best[0][0] / seconds
            print(f"{language}\t{name}\t{seconds:.2f}\t{WORDS / seconds:,.0f}\t{megabytes:.0f}\t{ratio:.2f}")


if __name__ == "__main__":
    main()
