"""The texts, lists and peer models that the benchmark runs on. Each is made once, in WORK."""

import os
import random
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, cycle, islice
from pathlib import Path

from measure import quoted, script

from sitafilters.evaluation.transliteration import references
from sitafilters.formats.files import atomic_file, read_lines
from sitafilters.formats.lists import read_pairs
from sitafilters.morphology.spelling import loose_key
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import Language, is_word, other

DATA = Path(os.environ.get("SITA_DATA", "../shared/data"))
SYSTEMS = Path(os.environ.get("SITA_WORK", "work"))  # where train/translation.sh leaves them
WORK = SYSTEMS / "bench"
PEER_PYTHON = os.environ.get("PEER_PYTHON", sys.executable)

MILLION = 1_000_000
GLOSSARY_ENTRIES = 100_000


def written(name: str, lines: Callable[[], Iterable[str]]) -> Path:
    if not (path := WORK / name).exists():
        with atomic_file(path) as file:
            file.writelines(f"{line}\n" for line in lines())
    return path


def through(command: str, text: Path, suffix: str) -> Path:
    """What a filter makes of the text, in a file named after the text."""

    def lines() -> list[str]:
        with text.open("rb") as source:
            output = subprocess.check_output(["bash", "-o", "pipefail", "-c", command], stdin=source)
        return output.decode().split("\n")[:-1]

    return written(f"{text.name}.{suffix}", lines)


def news(language: Language, words: int = MILLION) -> Path:
    """The end of the news corpus, which profiling leaves alone. Past the corpus's size it is repeated."""

    def lines() -> Iterator[str]:
        kept, count = [], 0
        for line in cycle(reversed(list(read_lines(DATA / f"mono/news.{language}.xz")))):
            kept.append(line)
            if (count := count + len(line.split())) >= words:
                break
        return reversed(kept)

    return written(f"news.{words}-words.{language}", lines)


def head(text: Path, lines: int) -> Path:
    return written(f"{text.name}.{lines}-lines", lambda: islice(read_lines(text), lines))


def one_line(language: Language) -> Path:
    """A sentence with a name to spell, a place and a date, so that every model is loaded."""
    letter = Path(__file__).parents[2] / "demo" / f"letter.{language}"
    return written(f"line.{language}", lambda: [" ".join(islice(read_lines(letter), 2))])


def names(language: Language) -> Path:
    """The distinct names of the test lists."""
    pairs = chain.from_iterable(read_pairs(DATA / f"names/{kind}.test.tsv") for kind in ("persons", "places"))
    return written(f"names.{language}", lambda: references(pairs, other(language)))


def glossary() -> Path:
    """Listed names, alone and in pairs. No two entries share a side, so none conflict."""

    def lines() -> list[str]:
        singles, seen = [], set()
        for pair in read_pairs(DATA / "names/persons.train.tsv"):
            keys = {loose_key(lookup_key(side)) for side in (pair.si, pair.ta)}
            if is_word(pair.si, "si") and is_word(pair.ta, "ta") and seen.isdisjoint(keys):
                seen |= keys
                singles.append(pair)
        entries = dict.fromkeys(f"{pair.si}\t{pair.ta}" for pair in singles)
        chance = random.Random(1)
        while len(entries) < GLOSSARY_ENTRIES:
            first, second = chance.sample(singles, 2)
            entries[f"{first.si} {second.si}\t{first.ta} {second.ta}"] = None
        return list(entries)

    return written("glossary.tsv", lines)


def moses_folder(language: Language) -> Path:
    return SYSTEMS / f"{language}-{other(language)}"


def tagging_peer(name: str, language: Language) -> str:
    """The command of the `crfsuite` or `spacy` tagger, which is trained on multiNER first."""
    model = WORK / f"{name}.{language}"
    peer = script(f"peers/{name}_tagger.py", PEER_PYTHON if name == "spacy" else sys.executable)
    command = f"{peer} {quoted(model)}"
    if not model.exists():
        WORK.mkdir(parents=True, exist_ok=True)
        corpus = DATA / f"ner/multiner/train.{language}.conll"
        subprocess.run(f"{command} {quoted(corpus)}", shell=True, check=True)
    return command
