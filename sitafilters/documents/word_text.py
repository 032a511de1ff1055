"""The paragraphs of a Word file, read as Unicode and written back with their look."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from sitafilters.documents.legacy import legacy_font, not_converted, other_layout
from sitafilters.documents.stand_ins import FORMAT_MARK, OBJECT_MARK
from sitafilters.documents.word_file import Element, W, WordFile
from sitafilters.documents.word_fonts import Fonts
from sitafilters.text.scripts import language_of

_BREAKS = {f"{W}tab": "\t", f"{W}ptab": "\t", f"{W}br": "\n", f"{W}cr": "\n"}
_HYPHENS = {f"{W}noBreakHyphen": "\u2011", f"{W}softHyphen": ""}
_UNSEEN = {f"{W}rPr", f"{W}lastRenderedPageBreak", f"{W}delText"}
# What a reader sees of a run's properties. Word cuts runs for many other reasons, even inside a word.
_LOOKS = {W + name for name in "rStyle b i u strike color highlight vertAlign vanish".split()}
_FALLBACK = (
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # a text box's second copy
)
_MARKS = re.compile(f"[\t\n]*[{FORMAT_MARK}{OBJECT_MARK}]")
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f]")


@dataclass
class _Piece:
    """A child of a run. One that is no `slot` for text stays as it is."""

    element: Element
    text: str
    font: str
    look: object
    is_slot: bool
    was_latin: bool = False


class WordText:
    """`lines` has a line for each paragraph, with marks where the look changes and where objects stand."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._file = WordFile(path)
        self._fonts = Fonts(self._file.styles)
        self._paragraphs = {
            paragraph: list(self._pieces(paragraph))
            for part in self._file.parts
            for paragraph in part.iter(f"{W}p")
        }
        self._convert_legacy_fonts(warn)

    def plain(self) -> Iterator[str]:
        """A line for each paragraph, and for each row of a table with tabs between its cells."""
        for part in self._file.parts:
            for block in self._blocks(part):
                yield from block.split("\n")

    @property
    def lines(self) -> list[str]:
        return [
            "".join(before + _text(slot) for before, slot in _slots(own)) for own in self._paragraphs.values()
        ]

    def saved(self, lines: list[str]) -> bytes:
        """The file with these lines in place of its own. They have the same marks."""
        for (paragraph, pieces), line in zip(self._paragraphs.items(), lines, strict=True):
            for (_, slot), text in zip(_slots(pieces), _MARKS.split(line)[1:], strict=True):
                if text != _text(slot) or any(piece.was_latin for piece in slot):
                    self._write(paragraph, slot, text)
        return self._file.saved()

    def _write(self, paragraph: Element, slot: list[_Piece], text: str) -> None:
        # The longest piece has the size and font that most of the text had.
        main = max(slot, key=lambda piece: len(piece.text))
        for piece in slot:
            piece.element.tag, piece.element.text = f"{W}t", ""
        main.element.text = _NOT_XML.sub(" ", text)
        main.element.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
        was_latin = main.was_latin or not language_of(main.text)
        self._fonts.set_unicode(next(main.element.iterancestors()), paragraph, was_latin)

    def _pieces(self, paragraph: Element) -> Iterator[_Piece]:
        open_fields = 0
        for run in paragraph.iter(f"{W}r"):
            if next(run.iterancestors(f"{W}p")) is not paragraph:
                continue  # in a text box, whose paragraphs are their own
            font, parent = self._fonts.of(run, paragraph), next(run.iterancestors())
            look = {each.tag: each.get(f"{W}val") for each in run.iterfind(f"{W}rPr/*") if each.tag in _LOOKS}
            for child in run:
                open_fields += {"begin": 1, "end": -1}.get(child.get(f"{W}fldCharType", ""), 0)
                if child.tag == f"{W}t":
                    text = re.sub("[\t\n]", " ", child.text or "")
                    # A page number or a raised figure must not be given the words beside it.
                    is_special = open_fields > 0 or parent.tag == f"{W}fldSimple" or _is_raised(look)
                    yield _Piece(child, text, font, (parent, look), not is_special or bool(language_of(text)))
                elif child.tag in _HYPHENS:
                    yield _Piece(child, _HYPHENS[child.tag], "", (parent, look), True)
                elif child.tag not in _UNSEEN:
                    yield _Piece(child, _BREAKS.get(child.tag, ""), "", None, False)

    def _convert_legacy_fonts(self, warn: Callable[[str], None]) -> None:
        # A word's keys may lie in several runs, and can be converted only together.
        stretches = defaultdict(list)
        for pieces in self._paragraphs.values():
            for (name, is_slot), group in groupby(pieces, lambda piece: (piece.font, piece.is_slot)):
                if is_slot:
                    stretches[name].append(list(group))
        for name, own in stretches.items():
            sample = " ".join(map(_text, own))
            if font := legacy_font(name, sample):
                for stretch in own:
                    _join_words(stretch)
                    for piece in stretch:
                        piece.text, piece.was_latin = font.convert(piece.text), True
            elif not language_of(sample) and (layout := other_layout(name, sample)):
                warn(not_converted(layout))
                for stretch in own:
                    for piece in stretch:
                        piece.is_slot = False

    def _blocks(self, element: Element) -> Iterator[str]:
        for child in element:
            if child.tag == f"{W}tr":
                cells = (cell for cell in child.iter(f"{W}tc") if next(cell.iterancestors(f"{W}tr")) is child)
                yield "\t".join(" ".join(" ".join(self._blocks(cell)).split()) for cell in cells)
            elif child.tag != _FALLBACK:
                if (text := _text(self._paragraphs.get(child, []))).strip():
                    yield text
                yield from self._blocks(child)


def _text(pieces: list[_Piece]) -> str:
    return "".join(piece.text for piece in pieces)


def _is_raised(look: dict[str, str | None]) -> bool:
    return look.get(f"{W}vertAlign", "baseline") != "baseline"


def _join_words(stretch: list[_Piece]) -> None:
    """Move each word into the piece in which it begins."""
    last = stretch[0]
    for piece in stretch[1:]:
        if last.text[-1:].strip():
            rest_of_word = re.split(r"\s", piece.text)[0]
            last.text, piece.text = last.text + rest_of_word, piece.text.removeprefix(rest_of_word)
        last = piece if piece.text else last


def _slots(pieces: list[_Piece]) -> Iterator[tuple[str, list[_Piece]]]:
    """Each stretch of text with one look, after the mark for what stands before it."""
    before = FORMAT_MARK
    for (is_slot, _), group in groupby(pieces, lambda piece: (piece.is_slot, piece.look)):
        own = list(group)
        if is_slot:
            yield before, own
            before = FORMAT_MARK
        else:
            breaks = before.startswith("\t") or any(piece.element.tag in _BREAKS for piece in own)
            before = "\t" * breaks + OBJECT_MARK
