"""A whole file translated into another of its own kind."""

import re
from itertools import chain, islice
from pathlib import Path

from sitafilters.documents.kinds import Kind, kind_of, named_kind
from sitafilters.documents.layout import Translate, translate_lines
from sitafilters.documents.legacy_text import all_to_unicode
from sitafilters.documents.reading import BOM, Options, needing_the_extra, read_document
from sitafilters.documents.tables import as_text, format_csv, read_csv
from sitafilters.errors import SitaError
from sitafilters.formats.files import read_text
from sitafilters.text.scripts import Language


def translate_file(
    path: Path, out: Path | None, translate: Translate, language: Language | None, options: Options
) -> bytes:
    """What to write to `out`, or to standard output. Text is in UTF-8.

    A PDF gives text, and so does a Word file unless `out` is named as one.
    """
    kind, wanted = kind_of(path), named_kind(out) if out else "text"
    if wanted == "pdf" or (wanted == "docx" and kind != "docx"):
        raise SitaError(f"{out}: the translation of {path} is text; give it a name that says so")
    if wanted == "docx":
        with needing_the_extra(path):
            from sitafilters.documents.word_text import WordText
        document = WordText(path, options.warn)
        return document.saved(translate_lines(document.lines, translate, language))
    if kind in ("pdf", "docx"):
        lines = [paragraph.text for paragraph in read_document(path, options)]
        return "".join(f"{line}\n" for line in translate_lines(lines, translate, language)).encode()
    return _translate_text(path, kind, translate, language, options).encode()


def _translate_text(
    path: Path, kind: Kind, translate: Translate, language: Language | None, options: Options
) -> str:
    def translated(cells: list[str]) -> list[str]:
        translations = translate_lines(all_to_unicode(cells, options.warn), translate, language)
        return translations if kind == "text" else list(map(as_text, translations, cells))

    whole = read_text(path, options.encoding)
    text = whole.removeprefix(BOM)
    if kind == "csv":
        rows, separator = read_csv(path, text)
        cells = iter(translated(list(chain.from_iterable(rows))))
        line_end = "\r\n" if "\r\n" in text else "\n"
        text = format_csv([list(islice(cells, len(row))) for row in rows], separator, line_end)
    else:
        # Quotes in a TSV file are text, as they are to `cut`.
        pieces = re.split("([\t\r\n]+)", text)
        pieces[::2] = translated(pieces[::2])
        text = "".join(pieces)
    # Without its BOM, Excel would not take a table for UTF-8.
    return BOM * whole.startswith(BOM) + text
