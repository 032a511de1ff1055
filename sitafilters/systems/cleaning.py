"""A phrase table without the pairs that lose, add or change a fact."""

from collections import Counter
from pathlib import Path

from sitafilters.checking.phrases import PhraseJudge
from sitafilters.formats.files import atomic_file
from sitafilters.systems.tables import entries_of, read_tables

KEPT = "kept"


def clean_table(table: Path, out: Path) -> Counter[str]:
    """How many pairs were kept, and how many dropped for each kind of fact."""
    language, _, _, word_pairs, fragments = read_tables([table])
    judge = PhraseJudge(language, word_pairs)
    verdicts: Counter[str] = Counter()
    with atomic_file(out) as file:
        for source, target, line, _, _ in entries_of([table], "cleaning"):
            if fragments:
                source, target = map(fragments.join_line, (source, target))
            verdicts[verdict := judge.fault(source, target) or KEPT] += 1
            if verdict == KEPT:
                file.write(line + "\n")
    return verdicts
