"""A whole file translated into another of its own kind."""

import re
from collections.abc import Callable
from itertools import chain, islice
from pathlib import Path

from sitafilters.documents.kinds import kind_of
from sitafilters.documents.layout import Translate, translate_lines
from sitafilters.documents.legacy_text import all_to_unicode
from sitafilters.documents.reading import Options, needing_the_extra, read_document
from sitafilters.documents.tables import as_text, format_csv, read_csv
from sitafilters.formats.files import read_text
from sitafilters.text.scripts import Language

_BOM = "\ufeff"  # Without it, Excel does not take a table for UTF-8.


def translate_file(path: Path, translate: Translate, language: Language | None, options: Options) -> bytes:
    """The content of the new file. A PDF gives text, and text is written in UTF-8."""
    kind = kind_of(path)
    if kind == "docx":
        with needing_the_extra(path):
            from sitafilters.documents.word_text import WordText
        document = WordText(path, options.warn)
        return document.saved(translate_lines(document.lines, translate, language))

    def translated(texts: list[str]) -> list[str]:
        return translate_lines(all_to_unicode(texts, options.warn), translate, language)

    if kind == "pdf":
        lines = [paragraph.text for paragraph in read_document(path, options)]
        return "".join(f"{line}\n" for line in translate_lines(lines, translate, language)).encode()
    whole = read_text(path, options.encoding)
    text = whole.removeprefix(_BOM)
    if kind == "csv":
        rows, separator = read_csv(path, text)
        cells = iter(_as_cells(list(chain.from_iterable(rows)), translated))
        line_end = "\r\n" if "\r\n" in text else "\n"
        text = format_csv([list(islice(cells, len(row))) for row in rows], separator, line_end)
    else:
        # Quotes in a TSV file are text, as they are to `cut`.
        pieces = re.split("([\t\r\n]+)", text)
        pieces[::2] = _as_cells(pieces[::2], translated) if kind == "tsv" else translated(pieces[::2])
        text = "".join(pieces)
    return (_BOM * whole.startswith(_BOM) + text).encode()


def _as_cells(cells: list[str], translated: Callable[[list[str]], list[str]]) -> list[str]:
    return list(map(as_text, translated(cells), cells))
