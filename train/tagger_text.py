"""Write the raw text that the taggers learn from, without any sentence of a dev or test set.

Usage: tagger_text.py DATA WORK. Makes WORK/news.LANG and WORK/government.LANG, a sentence or so a line.
"""

import re
import sys
from pathlib import Path

from sitafilters.formats.conll import read_conll
from sitafilters.formats.files import atomic_file, read_lines
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import LANGUAGES, SINHALA, TAMIL, language_of

NOT_LETTERS = re.compile(f"[^{SINHALA}{TAMIL}]+")
FINAL_DOT = re.compile(r"(?<=[^\s.\d])\.(?= )")
GOVERNMENT = {"multiner", "order-papers", "pmd-press", "news-gold", "udhr"}


def keys(line: str) -> set[str]:
    """The letters of the line and of each longer sentence in it, which no tokenizer changes."""
    parts = [NOT_LETTERS.sub("", part) for part in lookup_key(line).split(". ")]
    return {"".join(parts), *(part for part in parts if len(part) > 40)}


def main(data: Path, work: Path) -> None:
    origins = list(read_lines(data / "parallel/train.origin"))
    for language in LANGUAGES:
        held_out = set()
        for split in ("dev", "test"):
            lines = list(read_lines(data / f"parallel/{split}.{language}"))
            for path in data.glob(f"ner/*/{split}.{language}.conll"):
                lines += [" ".join(sentence.tokens) for sentence in read_conll(path)]
            held_out.update(*map(keys, lines))
        texts = {"news": list(read_lines(data / f"mono/news.{language}.xz")), "government": []}
        for origin, line in zip(origins, read_lines(data / f"parallel/train.{language}"), strict=True):
            texts["government" if origin in GOVERNMENT else "news"].append(line)
        for name, lines in texts.items():
            with atomic_file(work / f"{name}.{language}") as file:
                for number, line in enumerate(dict.fromkeys(lines)):
                    if language_of(line) == language and held_out.isdisjoint(keys(line)):
                        # Other tokenizers part an initial from its dot, so the taggers must meet that too.
                        print(line if number % 4 else FINAL_DOT.sub(" .", line), file=file)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
