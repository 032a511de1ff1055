"""The time and memory that `sita-train gssl` takes for a million tokens of news."""

import os
import time

from tasks import TASKS, WORK

from sitafilters.formats.conll import write_conll
from sitafilters.formats.files import atomic_file, read_lines
from sitafilters.text.tokenize import tokenize

TOKENS = 1_000_000


def million() -> None:
    task = TASKS[2]  # Parts of speech have the most labels, and so cost the most.
    text, seed, out = (task.file(f"million.{name}") for name in ("text", "seed", "conll"))
    write_conll(seed, task.divided(20)[0])
    count = 0
    with atomic_file(text) as file:
        for line in read_lines(WORK / "taggers" / f"news.{task.language}"):
            print(line, file=file)
            if (count := count + len(tokenize(line))) >= TOKENS:
                break
    command = ["sita-train", "gssl", text, "--train", seed, "--vectors", task.vectors, "--out", out]
    command += ["--dev", task.path("dev")]
    start = time.monotonic()
    _, status, usage = os.wait4(os.posix_spawnp("sita-train", command, os.environ), 0)
    if status:
        raise SystemExit("sita-train gssl failed")
    wall, cpu = time.monotonic() - start, usage.ru_utime + usage.ru_stime
    print(f"{count:,} tokens: {wall:.0f} s, {cpu:.0f} s of CPU, {usage.ru_maxrss / 2**20:.2f} GB")
