"""What a PDF's pages draw, in the order in which they draw it."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from pdfminer.pdfdevice import PDFTextDevice
from pdfminer.pdffont import PDFFont, PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.utils import Matrix, apply_matrix_pt, decode_text, mult_matrix

logging.getLogger("pdfminer").setLevel(logging.CRITICAL)  # What it cannot read goes to OCR.


class Glyph(NamedTuple):
    text: str
    font: str
    left: float
    right: float
    baseline: float  # from the top of the page
    size: float


@dataclass
class Drawing:
    height: float = 0
    glyphs: list[Glyph] = field(default_factory=list)
    rules: list[tuple[float, float, float]] = field(default_factory=list)  # upright ones: x, top and bottom
    picture_share: float = 0

    @property
    def is_picture(self) -> bool:
        """Any text on such a page was most likely laid over it by a scanner's own OCR."""
        return self.picture_share > 0.5


class _Recorder(PDFTextDevice):
    """pdfminer's own layout passes over ActualText, which is how a PDF spells the shapes of these scripts."""

    def begin_page(self, page: PDFPage, ctm: Matrix) -> None:
        left, bottom, right, top = page.mediabox
        self._area = abs((right - left) * (top - bottom)) or 1
        self.drawing = Drawing(abs(right - left if page.rotate % 180 else top - bottom))
        self._spans: list[tuple[int, object]] = []

    def begin_tag(self, tag: object, props: Any = None) -> None:
        self._spans.append(
            (len(self.drawing.glyphs), props.get("ActualText") if isinstance(props, dict) else None)
        )

    def end_tag(self) -> None:
        start, text = self._spans.pop() if self._spans else (0, None)
        if isinstance(text, bytes) and (own := self.drawing.glyphs[start:]):
            left, right = min(glyph.left for glyph in own), max(glyph.right for glyph in own)
            self.drawing.glyphs[start:] = [own[0]._replace(text=decode_text(text), left=left, right=right)]

    def render_char(
        self, matrix: Matrix, font: PDFFont, size: float, scaling: float, rise: float, cid: int, *_: object
    ) -> float:
        try:
            text = font.to_unichr(cid)
        except PDFUnicodeNotDefined:
            text = "\ufffd"
        advance = font.char_width(cid) * size * scaling
        across, _skew, _slant, up, x, y = matrix
        name = str(font.fontname).rpartition("+")[2]
        self.drawing.glyphs.append(
            Glyph(text, name, x, x + advance * across, self.drawing.height - y, abs(size * up))
        )
        return advance

    def paint_path(
        self, state: object, stroke: bool, fill: bool, even_odd: bool, path: Sequence[Any]
    ) -> None:
        assert self.ctm
        points = [apply_matrix_pt(self.ctm, step[1:]) if step[0] in "ml" else None for step in path]
        for step, start, end in zip(path[1:], points, points[1:], strict=False):
            if step[0] == "l" and start and end and abs(start[0] - end[0]) < 1:
                top, bottom = sorted(self.drawing.height - point[1] for point in (start, end))
                self.drawing.rules.append((start[0], top, bottom))

    def begin_figure(self, name: str, bbox: object, matrix: Matrix) -> None:
        assert self.ctm
        self._figure = mult_matrix(matrix, self.ctm)

    def render_image(self, name: str, stream: object) -> None:
        a, b, c, d, _, _ = self._figure
        self.drawing.picture_share += abs(a * d - b * c) / self._area


def drawings(path: Path) -> Iterator[Drawing]:
    """Ends early if the pages cannot be found. One that cannot be read is empty."""
    recorder = _Recorder(resources := PDFResourceManager())
    interpreter = PDFPageInterpreter(resources, recorder)
    # A faulty file can make pdfminer raise nearly anything.
    with path.open("rb") as file, suppress(Exception):
        for page in PDFPage.get_pages(file):
            try:
                interpreter.process_page(page)
            except Exception:
                yield Drawing()
            else:
                yield recorder.drawing
