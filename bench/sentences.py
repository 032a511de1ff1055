"""The sentence splitter on the lines of the parallel corpus, joined five at a time.

Usage: python bench/sentences.py [train|dev|test]
"""

import os
import sys
from itertools import accumulate
from pathlib import Path

from sitafilters.formats.files import read_lines
from sitafilters.text.scripts import LANGUAGES
from sitafilters.text.sentences import sentence_spans

DATA = Path(os.environ.get("SITA_DATA", "../shared/data"))
LINES_PER_PARAGRAPH = 5


def score(lines: list[str]) -> str:
    """A break inside a line counts as false, even where the line does hold two sentences."""
    after_stop = found = breaks = false = 0
    for first in range(0, len(lines), LINES_PER_PARAGRAPH):
        group = lines[first : first + LINES_PER_PARAGRAPH]
        joins = dict(zip(accumulate(len(line) + 1 for line in group[:-1]), group, strict=False))
        starts = {start for start, _ in sentence_spans(" ".join(group))[1:]}
        wanted = {join for join, line in joins.items() if line.endswith(".")}
        after_stop += len(wanted)
        found += len(wanted & starts)
        breaks += len(starts)
        false += len(starts - joins.keys())
    return f"{after_stop} | {found / after_stop:.1%} | {false} | {false / breaks:.1%}"


def main(split: str = "test") -> None:
    print("| language | joins after a full stop | found | false breaks | as a share of all breaks |")
    print("|---|---|---|---|---|")
    for language in LANGUAGES:
        lines = [line.strip() for line in read_lines(DATA / "parallel" / f"{split}.{language}")]
        print(f"| {language} | {score(list(filter(None, lines)))} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
