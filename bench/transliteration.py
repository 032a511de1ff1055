"""Names a second, in CPU time: our 5-best beside Aksharamukha's single answer.

    python bench/transliteration.py PEER_PYTHON [NAMES]

Aksharamukha is AGPL, so it lives in an environment of its own, whose interpreter is PEER_PYTHON.
Each figure is the median of three paired runs over the list's distinct names, after a warm-up.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from sitafilters.evaluation.transliteration import references
from sitafilters.formats.lists import read_pairs
from sitafilters.text.scripts import LANGUAGE_NAMES, LANGUAGES, other
from sitafilters.transliteration.transliterator import Transliterator

PEER = """
import sys, time
from aksharamukha.transliterate import process
source, target = sys.argv[1:]
options = ["TamilRemoveApostrophe", "TamilRemoveNumbers"] if target == "Tamil" else []
names = sys.stdin.read().split()
process(source, target, names[0], post_options=options)
for texts in (names, ["\\n".join(names)]):
    start = time.process_time()
    for text in texts:
        process(source, target, text, post_options=options)
    print(len(names) / (time.process_time() - start))
"""


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def paired_run(peer_python, target, names):
    command = [peer_python, "-c", PEER, LANGUAGE_NAMES[other(target)], LANGUAGE_NAMES[target]]
    peer = subprocess.run(
        command, input="\n".join(names), stdout=subprocess.PIPE, encoding="utf-8", check=True
    )
    by_name, as_one_text = map(float, peer.stdout.split())
    spell = Transliterator(target).transliterate
    spell(names[:1])
    ours = len(names) / seconds(spell, names)
    return {
        "ours, 5-best, names/s": ours,
        "ours, one name alone, ms": 1000 * median(seconds(spell, [name]) for name in names[:200]),
        "ours, opening the model, ms": 1000 * seconds(Transliterator, target),
        "Aksharamukha, a call a name, names/s": by_name,
        "Aksharamukha, all as one text, names/s": as_one_text,
        "ours / a call a name": ours / by_name,
        "ours / all as one text": ours / as_one_text,
    }


def main(peer_python, path=None):
    pairs = read_pairs(
        Path(path or Path(os.environ.get("SITA_DATA", "../shared/data"), "names/persons.test.tsv"))
    )
    for target in LANGUAGES:
        runs = [paired_run(peer_python, target, list(references(pairs, target))) for _ in range(3)]
        for figure in runs[0]:
            print(f"{other(target)}→{target}", figure, f"{median(run[figure] for run in runs):.2f}", sep="\t")


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
