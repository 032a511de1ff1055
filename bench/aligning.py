"""The sentence aligner and NLTK's Gale-Church on the press releases, with sentences removed from each side.

Usage: python bench/aligning.py [dev|test] [--no-peer]      The peer needs `pip install nltk`.
"""

import os
import random
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from sitafilters.aligning.aligner import LEAST_SCORE, align
from sitafilters.formats.files import read_parallel

DATA = Path(os.environ.get("SITA_DATA", "../shared/data"))
SEEDS = (1, 2, 3)
REMOVED = 0.1
SECTION = 25  # sentences

Pairs = set[tuple[str, str]]
Aligner = Callable[[list[str], list[str]], Pairs]


def ours(sinhala: list[str], tamil: list[str]) -> Pairs:
    return {(pair.si, pair.ta) for pair in align(sinhala, tamil) if pair.score >= LEAST_SCORE}


def gale_church(sinhala: list[str], tamil: list[str]) -> Pairs:
    """It is told the documents' ratio of lengths. Only its one-to-one links count, which favours it."""
    from nltk.translate.gale_church import LanguageIndependent, align_blocks

    lengths = [list(map(len, side)) for side in (sinhala, tamil)]

    class Parameters(LanguageIndependent):
        AVERAGE_CHARACTERS = sum(lengths[1]) / sum(lengths[0])

    links = align_blocks(*lengths, Parameters)
    rows, columns = defaultdict(list), defaultdict(list)
    for i, j in links:
        rows[i].append(j)
        columns[j].append(i)
    return {(sinhala[i], tamil[j]) for i, j in links if len(rows[i]) == len(columns[j]) == 1}


def measure(aligner: Aligner, pairs: list[tuple[str, str]], is_shuffled: bool) -> str:
    right = found = wanted = 0
    start = time.process_time()
    for seed in SEEDS:
        chance = random.Random(seed)
        sinhala, tamil = ([each for each in side if chance.random() >= REMOVED] for side in zip(*pairs))  # noqa: B905
        if is_shuffled:
            sections = [tamil[first : first + SECTION] for first in range(0, len(tamil), SECTION)]
            tamil = [each for section in chance.sample(sections, len(sections)) for each in section]
        truth = {(si, ta) for si, ta in pairs if si in sinhala and ta in tamil}
        aligned = aligner(sinhala, tamil)
        right, found, wanted = right + len(aligned & truth), found + len(aligned), wanted + len(truth)
    errors, seconds = found + wanted - 2 * right, time.process_time() - start
    return (
        f"{right / found:.1%} | {right / wanted:.1%} | {errors / len(SEEDS):.0f} | {seconds / len(SEEDS):.1f}"
    )


def main(split: str = "test", *options: str) -> None:
    files = (DATA / "parallel" / f"{split}.{part}" for part in ("si", "ta", "origin"))
    pairs = [(si, ta) for si, ta, origin in read_parallel(*files) if origin == "pmd-press"]
    print("| aligner | precision | recall | wrong or missed | seconds |\n|---|---|---|---|---|")
    print(f"| sita-align | {measure(ours, pairs, False)} |")
    print(f"| the same, with the Tamil shuffled in sections of {SECTION} | {measure(ours, pairs, True)} |")
    if "--no-peer" not in options:
        print(f"| Gale-Church | {measure(gale_church, pairs, False)} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
