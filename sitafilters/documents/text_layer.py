"""The text that a PDF holds, in rows and cells, with its legacy fonts converted."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from statistics import median

from sitafilters.documents.glyphs import Drawing, Glyph, drawings
from sitafilters.documents.layout import LABEL
from sitafilters.documents.legacy import LegacyFont, legacy_font
from sitafilters.documents.page import CELL_GAP, Page, Row, Word
from sitafilters.text.scripts import TAMIL, TAMIL_VIRAMA

# In ems.
_SPACE = 0.16
_SAME_LINE = 0.5
_NEXT_LINE = 2

# On a page with two legacy fonts, a key that was struck in the Tamil one leaves a dot over nothing.
_BORROWED_VIRAMA = re.compile(f"(?<![{TAMIL}]){TAMIL_VIRAMA}+")

_MOST_LINES_IN_A_CELL = 8
_FEWEST_GLYPHS_ON_A_PICTURE = 300  # Fewer are a stamp or a heading on a scanned page.
_SAMPLE = 5_000  # characters


@dataclass
class _Run:
    """Glyphs that were drawn one after another, with no gap."""

    glyphs: list[Glyph]
    right: float
    after_space: bool

    @property
    def left(self) -> float:
        return self.glyphs[0].left


def text_layer(path: Path) -> list[Page]:
    samples: defaultdict[str, str] = defaultdict(str)
    pages = []
    for drawing in drawings(path):
        is_scan = drawing.is_picture and len(drawing.glyphs) < _FEWEST_GLYPHS_ON_A_PICTURE
        pages.append((drawing, runs := [] if is_scan else _runs(drawing.glyphs)))
        for run in runs:
            for name, keys in _by_font(run.glyphs):
                samples[name] += f" {keys}" * (len(samples[name]) < _SAMPLE)
    fonts = {name: legacy_font(name, sample) for name, sample in samples.items()}
    return [
        Page(_with_cells_unwrapped([_row(line, drawing, fonts) for line in _lines(runs)]), drawing.height)
        for drawing, runs in pages
    ]


def _by_font(glyphs: list[Glyph]) -> Iterator[tuple[str, str]]:
    for name, own in groupby(glyphs, lambda glyph: glyph.font):
        yield name, "".join(glyph.text for glyph in own)


def _runs(glyphs: list[Glyph]) -> list[_Run]:
    runs: list[_Run] = []
    space = None
    for glyph in glyphs:
        if glyph.text.isspace():
            space = glyph
            continue
        last = runs[-1] if runs and not space and _on_one_line(runs[-1].glyphs[0], glyph) else None
        if last and last.left - glyph.size / 2 < glyph.left < last.right + _SPACE * glyph.size:
            last.glyphs.append(glyph)
            last.right = max(last.right, glyph.right)
        else:
            # Some programs draw a line's spaces first, and then go back for its words.
            after_space = space is not None and abs(glyph.left - space.right) < glyph.size / 2
            runs.append(_Run([glyph], glyph.right, after_space))
        space = None
    return runs


def _on_one_line(one: Glyph, another: Glyph) -> bool:
    return abs(one.baseline - another.baseline) <= _SAME_LINE * max(one.size, another.size)


def _lines(runs: list[_Run]) -> list[list[_Run]]:
    lines: list[list[_Run]] = []
    for run in runs:
        if not lines or not _on_one_line(lines[-1][0].glyphs[0], run.glyphs[0]):
            lines.append([])
        lines[-1].append(run)
    return lines


def _row(line: list[_Run], drawing: Drawing, fonts: dict[str, LegacyFont | None]) -> Row:
    baseline, em = line[0].glyphs[0].baseline, median(run.glyphs[0].size for run in line)
    rules = [x for x, top, bottom in drawing.rules if top < baseline - em / 2 and baseline < bottom]
    words: list[tuple[str, _Run]] = []
    for run in sorted(line, key=lambda run: run.left):
        last = words[-1][1] if words else None
        if (
            not last
            or run.left - last.right > CELL_GAP * em
            or any(last.right - em / 2 < x < run.left for x in rules)
        ):
            words.append(("\t" if last else " ", run))
        elif run.after_space or run.left - last.right > _SPACE * em:
            words.append((" ", run))
        else:
            last.glyphs += run.glyphs
            last.right = max(last.right, run.right)

    def text(run: _Run) -> str:
        pieces = (
            font.convert(keys) if (font := fonts[name]) else keys for name, keys in _by_font(run.glyphs)
        )
        return _BORROWED_VIRAMA.sub("", re.sub(r"\s+", " ", "".join(pieces)))

    return Row(
        [Word(text(run), run.left, run.right, before, by_ocr=drawing.is_picture) for before, run in words],
        baseline - em,
        em,
    )


def _with_cells_unwrapped(rows: list[Row]) -> list[Row]:
    """A table is drawn a cell at a time, so a step up and to the right begins the next cell of its row."""
    done: list[Row] = []
    bottom = 0.0
    for row in rows:
        recent = range(len(done) - 1, max(len(done) - 1 - _MOST_LINES_IN_A_CELL, -1), -1)
        first = next((i for i in recent if abs(done[i].top - row.top) < _SAME_LINE * row.em), None)
        if first is not None and all(word.right <= row.left for each in done[first:] for word in each.words):
            words = [word for each in done[first:] for word in each.words]
            done[first:] = [
                done[first]._replace(words=[*words, row.words[0]._replace(before="\t"), *row.words[1:]])
            ]
        elif done and 0 < row.top - bottom < _NEXT_LINE * row.em and _is_under_last_cell(row, done[-1]):
            done[-1].words.extend(row.words)
        else:
            done.append(row)
        bottom = row.top
    return done


def _is_under_last_cell(row: Row, above: Row) -> bool:
    starts = [word.left for word in above.words if word.before == "\t"]
    return bool(starts) and abs(row.left - starts[-1]) < row.em and not _is_clause(above)


def _is_clause(row: Row) -> bool:
    return LABEL.fullmatch(row.text.rpartition("\t")[0]) is not None
