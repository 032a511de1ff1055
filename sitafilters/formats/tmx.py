"""TMX 1.4, in which CAT tools exchange translation memories."""

import re
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from pathlib import Path
from xml.parsers import expat
from xml.sax.saxutils import escape

from sitafilters.errors import InputError, SitaError
from sitafilters.formats.files import read_blocks
from sitafilters.formats.sentence_pairs import SentencePair

_DOCUMENT, _SCORE = "x-document", "x-score"
_CODES = {"bpt", "ept", "it", "ph", "ut"}  # They hold the formatting of the file that a segment came from.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FRACTION = re.compile(r"[01](?:\.\d+)?")


def is_tmx(path: Path) -> bool:
    return ".tmx" in map(str.lower, path.suffixes[-2:])


def format_tmx(pairs: Iterable[SentencePair]) -> Iterator[str]:
    yield (
        '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n'
        f'<header creationtool="sitafilters" creationtoolversion="{version("sitafilters")}" '
        'segtype="sentence" o-tmf="sitafilters" adminlang="en" srclang="si" datatype="plaintext"/>\n<body>\n'
    )
    for si, ta, score, document in pairs:
        yield (
            f'<tu>\n <prop type="{_DOCUMENT}">{_escaped(document)}</prop>\n'
            f' <prop type="{_SCORE}">{score:.3f}</prop>\n'
            f' <tuv xml:lang="si"><seg>{_escaped(si)}</seg></tuv>\n'
            f' <tuv xml:lang="ta"><seg>{_escaped(ta)}</seg></tuv>\n</tu>\n'
        )
    yield "</body>\n</tmx>\n"


def _escaped(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))


def read_tmx(path: Path) -> Iterator[SentencePair]:
    """The units that have both languages, as plain text."""
    reader = _Reader(path)
    is_empty = True
    for block in read_blocks(path):
        for pair in reader.feed(block):
            is_empty = False
            yield pair
    yield from (last := reader.feed(b"", is_last=True))
    if is_empty and not last:
        raise SitaError(f"{path}: no unit has both a Sinhala (si) and a Tamil (ta) segment")


class _Reader:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._parser = parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._refuse_entity
        self._unit: dict[str, str] = {}  # by language, or by a property's type
        self._language = self._property = ""
        self._text: list[str] = []
        self._open_codes = 0
        self._pairs: list[SentencePair] = []

    def feed(self, block: bytes, is_last: bool = False) -> list[SentencePair]:
        try:
            self._parser.Parse(block, is_last)
        except (expat.ExpatError, LookupError, ValueError) as error:  # The last two are for its encoding.
            raise self._error(f"this is not sound XML: {str(error).partition(': line')[0]}") from error
        pairs, self._pairs = self._pairs, []
        return pairs

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._open_codes += tag in _CODES
        if tag == "tu":
            self._unit = {}
        elif tag == "tuv":
            code = attributes.get("xml:lang") or attributes.get("lang", "")  # The second is TMX 1.1's.
            self._language = code[:2].lower() if re.match("(?i)(sin?|tam?)(?![a-z])", code) else ""
        elif tag in ("seg", "prop"):
            self._property, self._text = attributes.get("type", ""), []

    def _characters(self, text: str) -> None:
        if not self._open_codes:
            self._text.append(text)

    def _end(self, tag: str) -> None:
        self._open_codes -= tag in _CODES
        unit = self._unit
        if tag in ("seg", "prop"):
            unit[self._language if tag == "seg" else self._property] = " ".join("".join(self._text).split())
        elif tag == "tu" and unit.get("si") and unit.get("ta"):
            score = float(unit[_SCORE]) if _FRACTION.fullmatch(unit.get(_SCORE, "")) else 1.0
            self._pairs.append(SentencePair(unit["si"], unit["ta"], score, unit.get(_DOCUMENT, "")))

    def _refuse_entity(self, name: str, *_: object) -> None:
        raise self._error(f"TMX allows no entity such as &{name};, so write out the text that it stands for")

    def _error(self, problem: str) -> InputError:
        return InputError(self._path, self._parser.CurrentLineNumber, problem)
