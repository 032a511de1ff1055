"""A PDF's pages: from the text layer where that is sound, and otherwise by OCR."""

import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import groupby
from pathlib import Path
from threading import Lock

from PIL.Image import Image
from pypdfium2 import PdfDocument, PdfiumError
from pypdfium2.raw import FPDF_ERR_PASSWORD

from sitafilters.documents.layer_figures import with_layer_figures
from sitafilters.documents.page import Page
from sitafilters.documents.text_layer import text_layer
from sitafilters.documents.words import known_share
from sitafilters.errors import SitaError
from sitafilters.text.damage import find_damage
from sitafilters.text.scripts import language_of

MOST_PAGES = 500
LONGEST_SIDE = 1700  # points, a little over an A2 sheet. A larger page is shrunk to this for OCR.

_LEAST_KNOWN = 0.65  # Sound Tamil has about eight words in ten, and Sinhala nine.
_MOST_DAMAGED_ROWS = 0.1
_STRANGE = re.compile("[\x00-\x08\x0e-\x1f\x80-\x9f¡-\u02ff\ufffd]")
_MOST_STRANGE = 0.03
_GLANCE_DPI = 30
_END_BYTES = 4096

_pdfium = Lock()  # It is not safe for threads.


def read_pdf(path: Path, jobs: int, say: Callable[[str], None]) -> list[Page]:
    with closing(_opened(path)) as document:
        pages = (text_layer(path) + [Page([])] * len(document))[: len(document)]
        doubtful = [
            number
            for number, page in enumerate(pages)
            if not (_is_sound(page) or _is_blank(document, number))
        ]
        if not doubtful:
            return pages
        from sitafilters.documents.ocr import read_page

        replaced = []
        threads = ThreadPoolExecutor(jobs)
        try:
            readings = threads.map(lambda number: read_page(partial(_render, document, number)), doubtful)
            for done, (number, reading) in enumerate(zip(doubtful, readings, strict=True), 1):
                say(f"{path}: OCR has done {done} of {len(doubtful)} pages")
                # A sound list of rare names has few known words too, but OCR finds no more.
                if _is_garbled(pages[number]) or known_share(reading.text) > known_share(pages[number].text):
                    pages[number] = with_layer_figures(reading, pages[number])
                    replaced.append(number + 1)
        except (SitaError, PdfiumError) as error:
            raise SitaError(f"{path}: page {doubtful[0] + 1} has no sound text. {error}") from error
        finally:
            threads.shutdown(cancel_futures=True)
    if replaced:
        say(f"{path}: pages read by OCR: {_ranges(replaced)}")
    return pages


def _opened(path: Path) -> PdfDocument:
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - _END_BYTES, 0))
        if b"%%EOF" not in file.read():  # PDFium would make do with the pages that it finds.
            raise SitaError(f"{path}: the PDF is cut short; get it again")
    try:
        document = PdfDocument(path)
    except PdfiumError as error:
        if error.err_code == FPDF_ERR_PASSWORD:
            raise SitaError(f"{path}: the PDF is encrypted; save a copy without its password") from error
        raise SitaError(f"{path}: the PDF is damaged, and cannot be opened") from error
    if len(document) > MOST_PAGES:
        raise SitaError(f"{path}: the PDF has {len(document)} pages, and the limit is {MOST_PAGES}; split it")
    return document


def _is_sound(page: Page) -> bool:
    return not _is_garbled(page) and (not language_of(page.text) or known_share(page.text) >= _LEAST_KNOWN)


def _is_blank(document: PdfDocument, number: int) -> bool:
    return _render(document, number, _GLANCE_DPI).entropy() == 0


def _is_garbled(page: Page) -> bool:
    """Empty, or plainly not what the page shows."""
    damaged = sum(bool(find_damage(row.text)) for row in page.rows)
    text = page.text
    return (
        not text
        or damaged > _MOST_DAMAGED_ROWS * len(page.rows)
        or len(_STRANGE.findall(text)) > _MOST_STRANGE * len(text)
    )


def _render(document: PdfDocument, number: int, dpi: int) -> Image:
    with _pdfium, closing(document[number]) as page:
        scale = dpi / 72 * min(1, LONGEST_SIDE / max(page.get_size()))
        with closing(page.render(scale, grayscale=True)) as bitmap:
            picture: Image = bitmap.to_pil().copy()
    return picture


def _ranges(numbers: list[int]) -> str:
    runs = [
        [number for _, number in run]
        for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    ]
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
