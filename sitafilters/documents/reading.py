"""Any document as clean Unicode, a paragraph at a time."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from sitafilters.documents.kinds import kind_of
from sitafilters.documents.legacy_text import all_to_unicode
from sitafilters.documents.page import Word, text_of
from sitafilters.documents.plain_text import is_wrapped, pages_of
from sitafilters.documents.repairs import repaired
from sitafilters.documents.running_heads import without_running_heads
from sitafilters.documents.tables import read_csv
from sitafilters.documents.unwrapping import unwrapped
from sitafilters.errors import SitaError
from sitafilters.formats.files import read_lines, read_text
from sitafilters.text.damage import Damage
from sitafilters.text.normalize import normalize

BOM = "\ufeff"
UNSURE = "has a name or figure that OCR was unsure of"


class Options(NamedTuple):
    encoding: str = "utf-8"
    jobs: int = 1
    warn: Callable[[str], None] = warnings.warn  # It is also told how far OCR has come.
    unwrap: bool | None = None  # a text file's lines. None: if they look wrapped.


class Paragraph(NamedTuple):
    text: str
    unsure: tuple[Damage, ...] = ()


def read_document(path: Path, options: Options) -> list[Paragraph]:
    kind = kind_of(path)
    if kind == "pdf":
        return list(map(_paragraph, _pdf(path, options)))
    if kind == "docx":
        with needing_the_extra(path):
            from sitafilters.documents.word_text import WordText
        lines = list(WordText(path, options.warn).plain())
    elif kind == "csv":
        rows, _ = read_csv(path, read_text(path, options.encoding).removeprefix(BOM))
        lines = ["\t".join(" ".join(cell.split()) for cell in row) for row in rows]
        lines = all_to_unicode(lines, options.warn)
    else:
        return read_plain(list(read_lines(path, options.encoding)), options)
    return list(map(Paragraph, repaired(lines)))


def read_plain(lines: list[str], options: Options) -> list[Paragraph]:
    lines = all_to_unicode(lines, options.warn)
    if is_wrapped(lines) if options.unwrap is None else options.unwrap:
        pages = pages_of(lines)
        paragraphs = unwrapped(
            without_running_heads(pages) if pages[1:] else pages, always=bool(options.unwrap)
        )
        lines = [words[0].before + text_of(words) for words in paragraphs]
    return list(map(Paragraph, repaired(lines)))


@contextmanager
def needing_the_extra(path: Path) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise SitaError(
            f"{path}: this needs {error.name}; install sitafilters with its `documents` extra"
        ) from error


def _pdf(path: Path, options: Options) -> list[list[Word]]:
    with needing_the_extra(path):
        from sitafilters.documents.pdf import read_pdf
    paragraphs = list(unwrapped(without_running_heads(read_pdf(path, options.jobs, options.warn))))
    if not any(word.by_ocr for words in paragraphs for word in words):
        return paragraphs
    from sitafilters.documents.mending import mended

    return mended(paragraphs)


def _paragraph(words: list[Word]) -> Paragraph:
    text, unsure = "", []
    for word in words:
        if clean := normalize(word.text):
            text += word.before * bool(text) + clean
            if not word.is_sure:
                unsure.append(Damage(UNSURE, len(text) - len(clean), len(text)))
    return Paragraph(text, tuple(unsure))
