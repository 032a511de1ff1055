"""Compiles train/lexicon/*.tsv and CLDR into the core lexicon, and checks it against the corpora.

    python train/core_lexicon.py build OUT
    python train/core_lexicon.py check DATA

Each file holds the entries of the kind it is named after: Sinhala, a tab, Tamil. Spellings are
separated by `|`, the preferred one first. One in brackets is recognised but never offered.
"""

import re
import sys
from collections.abc import Iterator
from itertools import permutations, product
from pathlib import Path
from typing import NamedTuple

from babel import Locale

from sitafilters.formats.files import read_lines, read_parallel
from sitafilters.formats.lists import read_pairs
from sitafilters.languages.grammar import both_grammars, translations
from sitafilters.languages.tables import read_rows
from sitafilters.lexicon.lexicon import key_of
from sitafilters.text.tokenize import tokenize
from sitafilters.training.lexicon import CORE_SOURCES, Votes

FOLDER = Path(__file__).parent / "lexicon"

# Each spelling weighs this much of the one before it.
NEXT_SPELLING = 1 / 3

SHORTEST_NAME = 4  # letters. The stem of a shorter one is often another word.

SRI_LANKAN = {indian: local for _, (indian, local) in read_rows(FOLDER / "cldr-spellings.txt", 2)}
# The world, the Americas, the euro zone, the UN, the EU, and placeholders.
NOT_PLACES = {"001", "019", "EZ", "UN", "EU", "QO", "XA", "XB", "ZZ"}


class Row(NamedTuple):
    kind: str
    si: list[str]
    ta: list[str]


def written_rows() -> Iterator[Row]:
    for path in sorted(FOLDER.glob("*.tsv")):
        for line in read_lines(path):
            if line and not line.startswith("#"):
                si, ta = line.split("\t")
                yield Row(path.stem.upper(), si.split(" | "), ta.split(" | "))


def add_grammar(votes: Votes) -> None:
    """Titles, letter names, months and weekdays are stated in the language files."""
    for source, target in permutations(both_grammars()):
        tables = {
            "TITLE": (source.titles, target.titles),
            "LETTER": (source.letters, target.letters),
            "TEMPORAL": (source.dates, target.dates),
        }
        for kind, entries in tables.items():
            for key, weights in translations(*entries).items():
                for text, weight in weights.items():
                    votes.add(key, text, kind, weight)


def cldr_rows() -> Iterator[Row]:
    si, ta = Locale("si"), Locale("ta", "LK")
    tables = [
        ("LOCATION", si.territories, ta.territories),
        ("OTHER", si.currencies, ta.currencies),
        ("TEMPORAL", si.days["format"]["wide"], ta.days["format"]["wide"]),
    ]
    for kind, sinhala, tamil in tables:
        for code in sorted(set(sinhala) & set(tamil) - NOT_PLACES):
            # Names with brackets, dates or Latin letters are labels for menus; nobody writes them.
            if not re.search("[(&0-9A-Za-z]", sinhala[code] + tamil[code]):
                local = re.sub("|".join(SRI_LANKAN), lambda match: SRI_LANKAN[match[0]], tamil[code])
                yield Row(kind, [sinhala[code]], [local] + [f"({tamil[code]})"] * (local != tamil[code]))


def offered(spellings: list[str]) -> list[str]:
    return [spelling for spelling in spellings if not spelling.startswith("(")]


def vote(votes: Votes, kind: str, sources: list[str], targets: list[str]) -> None:
    for (i, source), (j, target) in product(enumerate(sources), enumerate(offered(targets))):
        votes.add(source.strip("()"), target, kind, NEXT_SPELLING ** (i + j))


def add_adjectives(votes: Votes, row: Row) -> None:
    """A country's adjective is translated by the other language's, or by the name if it has none."""
    sides = [
        [
            name.removesuffix(ending) + adjective
            for name in offered(names)[:1]
            for ending, adjectives in grammar.names.adjectives.items()
            for adjective in adjectives
            if name.endswith(ending) and len(name) > SHORTEST_NAME
        ]
        for grammar, names in zip(both_grammars(), row[1:], strict=True)
    ]
    for sources, targets, names in zip(sides, sides[::-1], (row.ta, row.si), strict=True):
        vote(votes, row.kind, [each for each in sources if each not in votes], targets or names)


def build(out: Path) -> None:
    votes = Votes()
    for row in written_rows():
        vote(votes, row.kind, row.si, row.ta)
        vote(votes, row.kind, row.ta, row.si)
    add_grammar(votes)
    for row in cldr_rows():
        for sources, targets in ((row.si, row.ta), (row.ta, row.si)):
            vote(votes, row.kind, [source for source in sources if source.strip("()") not in votes], targets)
    for row in cldr_rows():
        if row.kind == "LOCATION":
            add_adjectives(votes, row)
    votes.write(
        out,
        "Sri Lankan places, titles, posts, institutions, office words and letter names, model-written; "
        "other countries, currencies and short weekdays from CLDR. Made by `train/lexicon.sh`.",
        CORE_SOURCES,
    )


def bare(text: str) -> str:
    return key_of(tokenize(text.strip("()"))).replace(" ", "")


def check(data: Path) -> None:
    """Print the rows that a list translates otherwise, or whose first spelling the corpus seldom uses."""
    listed: dict[str, set[str]] = {}
    for path in sorted((data / "lists").glob("*.tsv")):
        for pair in read_pairs(path):
            listed.setdefault(bare(pair.si), set()).add(bare(pair.ta))
    corpus = [
        (" " + key_of(tokenize(si)), " " + key_of(tokenize(ta)))
        for si, ta in read_parallel(data / "parallel/train.si", data / "parallel/train.ta")
    ]
    rows = list(written_rows())
    compared = agreed = 0
    for row in rows:
        if theirs := set().union(*(listed.get(bare(spelling), ()) for spelling in row.si)):
            compared += 1
            if theirs.intersection(map(bare, row.ta)):
                agreed += 1
            else:
                print("lists", row.si[0], row.ta[0], " | ".join(sorted(theirs)), sep="\t")
        start = " " + key_of(tokenize(row.si[0]))
        translations = "\n".join(ta for si, ta in corpus if start in si)
        counts = {ta: translations.count(f" {key_of(tokenize(ta.strip('()')))} ") for ta in row.ta}
        if max(counts.values()) > 2 * counts[row.ta[0]] + 2:
            print("corpus", row.si[0], row.ta[0], counts, sep="\t")
    print(f"{len(rows)} rows; the lists have {compared}, and give one of our spellings for {agreed}")


if __name__ == "__main__":
    {"build": build, "check": check}[sys.argv[1]](Path(sys.argv[2]))
