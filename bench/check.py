"""How much sita-check finds of what is changed in the references, and how often it flags them unchanged.

python bench/check.py [dev|test]
"""

import os
import random
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from sitafilters.api import Pipeline
from sitafilters.formats.files import read_lines
from sitafilters.text.scripts import LANGUAGES, other

DATA = Path(os.environ.get("SITA_DATA", "../shared/data"))
PIPELINE = Pipeline(warn=lambda message: None)


def flagged(pairs: Sequence[tuple[str, str]], kind: str) -> str:
    results = PIPELINE.check(*zip(*pairs, strict=True))
    found = sum(any(each.kind == kind for each in findings) for findings in results)
    return f"{found / len(pairs):.1%} of {len(pairs):,}"


def with_another_number(line: str, chance: random.Random) -> str:
    run = chance.choice(list(re.finditer("[0-9]+", line)))
    return f"{line[: run.start()]}{int(run[0]) + chance.randint(1, 9)}{line[run.end() :]}"


def main(split: str) -> None:
    rows = [line.split("\t") for line in read_lines(DATA / f"names-in-text/{split}.tsv")]
    print("| from | changed figures | changed names | unchanged lines, for a name | for a figure |")
    print("|---|---|---|---|---|")
    for source in LANGUAGES:
        chance, column = random.Random(1), 3 + LANGUAGES.index(other(source))
        pairs = list(
            zip(
                *(read_lines(DATA / f"parallel/{split}.{each}") for each in (source, other(source))),
                strict=True,
            )
        )
        figures = [(a, with_another_number(b, chance)) for a, b in pairs if re.search("[0-9]", b)]
        labels = [
            (int(row[0]) - 1, row[1], row[column].partition("|")[0])
            for row in rows
            if row[1] != "ORGANIZATION"
        ]
        names = []
        for line, kind, stem in labels:
            text, translation = pairs[line]
            others = [each for _, own, each in labels if own == kind and each[:3] not in translation]
            names += [(text, translation.replace(stem, chance.choice(others)))] * (stem in translation)
        cells = (
            flagged(figures, "figure"),
            flagged(names, "name"),
            flagged(pairs, "name"),
            flagged(pairs, "figure"),
        )
        print(f"| {source} | {' | '.join(cells)} |")


main(sys.argv[1] if sys.argv[1:] else "test")
