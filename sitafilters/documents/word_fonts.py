"""The font that a run of a Word file is set in, and giving it one for Unicode."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import islice

from lxml import etree

from sitafilters.documents.word_file import Element, W

UNICODE_FONT = "Nirmala UI"  # It comes with Windows, and has both scripts.

_DEEPEST_STYLE = 20


class Fonts:
    def __init__(self, styles: Element) -> None:
        self._styles = {style.get(f"{W}styleId"): style for style in styles.iter(f"{W}style")}
        self._usual_style = next(
            (
                name
                for name, style in self._styles.items()
                if style.get(f"{W}type") == "paragraph" and style.get(f"{W}default") in ("1", "true")
            ),
            None,
        )
        self._defaults = styles.findall(f"{W}docDefaults/{W}rPrDefault")

    def of(self, run: Element, paragraph: Element) -> str:
        """The font of its Latin letters. A theme's font has no name here, and is never a legacy one."""
        for fonts in self._settings(run, paragraph, "rFonts"):
            if fonts.get(f"{W}asciiTheme"):
                break
            if name := fonts.get(f"{W}ascii"):
                return name
        return ""

    def set_unicode(self, run: Element, paragraph: Element, was_latin: bool) -> None:
        """Word keeps a second font, size, bold and italic for these scripts, which Latin text never set."""
        if (properties := run.find(f"{W}rPr")) is None:
            run.insert(0, properties := etree.Element(f"{W}rPr"))
        if (fonts := properties.find(f"{W}rFonts")) is None:
            properties.insert(len(properties.findall(f"{W}rStyle")), fonts := etree.Element(f"{W}rFonts"))
        fonts.attrib.pop(f"{W}cstheme", "")
        for script in ("ascii", "hAnsi", "cs") if was_latin else ("cs",):
            fonts.set(f"{W}{script}", UNICODE_FONT)
        for name in ("b", "i", "sz") if was_latin else ():
            if (setting := next(self._settings(run, paragraph, name), None)) is not None:
                etree.strip_elements(properties, f"{W}{name}Cs")
                (twin := deepcopy(setting)).tag = f"{W}{name}Cs"
                properties.append(twin)
        properties[:] = sorted(properties, key=_place_in_schema)

    def _settings(self, run: Element, paragraph: Element, name: str) -> Iterator[Element]:
        """Each place where this property is set for the run, the one that wins first."""
        owners = [
            run,
            *islice(self._lineage(_value(run, f"{W}rPr/{W}rStyle")), _DEEPEST_STYLE),
            *islice(
                self._lineage(_value(paragraph, f"{W}pPr/{W}pStyle") or self._usual_style), _DEEPEST_STYLE
            ),
            *self._defaults,
        ]
        return (setting for owner in owners for setting in owner.iterfind(f"{W}rPr/{W}{name}"))

    def _lineage(self, name: str | None) -> Iterator[Element]:
        while name and (style := self._styles.get(name)) is not None:
            yield style
            name = _value(style, f"{W}basedOn")


def _value(element: Element, path: str) -> str | None:
    return None if (found := element.find(path)) is None else found.get(f"{W}val")


_SCHEMA_ORDER = [
    W + name
    for name in """rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint
    noProof snapToGrid vanish webHidden color spacing w kern position sz szCs""".split()
]


def _place_in_schema(setting: Element) -> int:
    return _SCHEMA_ORDER.index(setting.tag) if setting.tag in _SCHEMA_ORDER else len(_SCHEMA_ORDER)
