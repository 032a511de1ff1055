"""The figures of docs/documents.md.

    python bench/documents [--split dev] [real] [printed] [legacy] [damage]

Reads the corpora from SITA_DATA. Needs Tesseract, chromium, the Noto fonts and pdftotext.
"""

import argparse
import lzma
import os
import re
import subprocess
import tempfile
import time
from collections import Counter
from functools import cache
from pathlib import Path

from printing import plain_tesseract, print_lines, scan
from rapidfuzz.distance import Levenshtein
from typist import typed

from sitafilters.documents.legacy import LegacyFont
from sitafilters.documents.legacy_text import all_to_unicode
from sitafilters.formats.files import read_lines
from sitafilters.text.normalize import WORD, lookup_key
from sitafilters.text.screening import damaged_lines
from sitafilters.text.scripts import LANGUAGES

DATA = Path(os.environ.get("SITA_DATA", "../shared/data"))
PRINTED_LINES = 300
TOKEN = re.compile(rf"(?:\w|{WORD.pattern})+(?:[.,/:-]\d+)*")
FIGURE = re.compile(r"\d+(?:[.,/:-]\d+)*")


def row(*cells: object) -> None:
    print(
        "|",
        " | ".join(f"{cell:.1%}" if isinstance(cell, float) else str(cell) for cell in cells),
        "|",
        flush=True,
    )


def output(*command: object) -> str:
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True).stdout


@cache
def news_words() -> set[str]:
    texts = (lzma.decompress(path.read_bytes()).decode() for path in (DATA / "mono").glob("news.*.xz"))
    return {lookup_key(word) for text in texts for word in set(WORD.findall(text))}


def known(text: str) -> list[bool]:
    """For each word of four letters or more, whether the news has it."""
    return [key in news_words() for key in map(lookup_key, WORD.findall(text)) if len(key) >= 4]


def share(results: list[bool]) -> float:
    return sum(results) / max(len(results), 1)


def real(split: str) -> None:
    row("file", "words", "known: pdftotext", "sita-extract")
    totals: tuple[list[bool], list[bool]] = ([], [])
    for path in sorted((DATA / "documents").iterdir(), key=lambda path: (path.suffix != ".pdf", path)):
        ours = known(output("sita-extract", path))
        if path.suffix == ".pdf":
            totals[0].extend(theirs := known(output("pdftotext", path, "-")))
            totals[1].extend(ours)
        row(path.name, len(ours), share(theirs) if path.suffix == ".pdf" else "", share(ours))
    row("all PDFs", len(totals[1]), *map(share, totals))


def printed(split: str) -> None:
    row("language", "pages", "reader", "word errors", "names intact", "figures intact", "seconds a page")
    rows = [line.split("\t") for line in read_lines(DATA / "names-in-text" / f"{split}.tsv")]
    for column, language in enumerate(LANGUAGES, 3):
        every = list(read_lines(DATA / "parallel" / f"{split}.{language}"))
        numbers = [i * len(every) // PRINTED_LINES + 1 for i in range(PRINTED_LINES)]
        truth = lookup_key("\n".join(every[number - 1] for number in numbers))
        names = {lookup_key(own[column].replace("|", "")) for own in rows if own[0] in map(str, numbers)}
        with tempfile.TemporaryDirectory() as folder:
            clean = print_lines([every[number - 1] for number in numbers], language, Path(folder))
            scanned, pages = scan(clean)
            for kind, path in (("clean", clean), ("scan", scanned)):
                for reader in ("Tesseract", "sita-extract"):
                    start = time.perf_counter()
                    text = lookup_key(
                        plain_tesseract(path) if reader == "Tesseract" else output(reader, path)
                    )
                    seconds = f"{(time.perf_counter() - start) / pages:.2f}"
                    row(language, kind, reader, *accuracy(truth, text, names), seconds)


def accuracy(truth: str, text: str, names: set[str]) -> tuple[str, str, str]:
    true, read = TOKEN.findall(truth), TOKEN.findall(text)
    truth, text = " ".join(truth.split()), " ".join(text.split())
    true_names, read_names = (Counter({name: each.count(name) for name in names}) for each in (truth, text))
    true_figures, read_figures = (Counter(FIGURE.findall(each)) for each in (truth, text))
    return (
        f"{Levenshtein.distance(true, read) / len(true):.2%}",
        f"{(true_names & read_names).total()} of {true_names.total()}",
        f"{(true_figures & read_figures).total()} of {true_figures.total()}",
    )


def legacy(split: str) -> None:
    row("layout", "words right: font named", "plain text", "English lines changed")
    english = sorted((DATA / "ner" / "multiner").glob(f"*{split}*en*"))[0].read_text().split("\n\n")
    english = [" ".join(line.split()[0] for line in own.splitlines() if line.strip()) for own in english]
    for language in LANGUAGES:
        font = LegacyFont(language)
        lines = [line.split() for line in read_lines(DATA / "parallel" / f"{split}.{language}")]
        keys = [[typed(word, font) for word in words] for words in lines]
        plain = all_to_unicode([*map(" ".join, keys), *english], lambda message: None)
        pairs = [pair for both in zip(lines, keys, strict=True) for pair in zip(*both, strict=True)]
        # In a Word file, English is in a font of its own.
        named = [word if word == key else font.convert(key) for word, key in pairs]
        read = [word for line in plain[: len(lines)] for word in line.split(" ") if line]
        right = [
            share([lookup_key(word) == lookup_key(back) for (word, _), back in zip(pairs, each, strict=True)])
            for each in (named, read)
        ]
        row(font.name, *right, share(list(map(str.__ne__, english, plain[len(lines) :]))))


def damage(split: str) -> None:
    row("lines", "number", "left untagged")
    sets = {
        f"{split}.{language}": list(read_lines(DATA / "parallel" / f"{split}.{language}"))
        for language in LANGUAGES
    }
    copied = [
        line
        for path in (DATA / "documents").glob("*.pdf")
        for line in output("pdftotext", path, "-").split("\n")
    ]
    sets["pdftotext's, with a quarter of the words or more unknown"] = [
        line for line in copied if len(words := known(line)) >= 3 and share(words) <= 0.75
    ]
    for name, lines in sets.items():
        row(name, len(lines), len(damaged_lines(lines, lambda message: None, True)) / len(lines))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (real, printed, legacy, damage)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="test")
    parser.add_argument("parts", nargs="*", default=parts)
    arguments = parser.parse_args()
    for name in arguments.parts:
        parts[name](arguments.split)
        print()
