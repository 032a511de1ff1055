"""Legacy-font words in plain text, where no font's name tells them from English."""

import re
from collections.abc import Callable, Iterable
from itertools import islice

from sitafilters.documents.legacy import (
    UNKNOWN,
    LegacyFont,
    legacy_font,
    legacy_fonts,
    not_converted,
    other_layout,
)
from sitafilters.documents.words import occurrences
from sitafilters.text.damage import ADDRESS, is_legacy_font, is_misread
from sitafilters.text.normalize import WORD
from sitafilters.text.scripts import language_of

_has_keys = re.compile("[A-Za-z¡-ÿ]").search
_ENGLISH_SHAPE = re.compile(
    r"""[("'“‘]*(?P<letters>[A-Z]?[a-z]+|[A-Z]+s?)(?:[-/'’][A-Za-z]+)*[)"'”’]*[.,:;]?[)”]?"""
)
# An acronym, or a capital and syllables that English could have.
_ENGLISH_NAME = re.compile(
    "[A-Z]{2,}s?|(?=[A-Z])(?i:(?:[b-z]?[hlr]?|s[ckmnpt]r?)[aeiouy]{1,2})(?:[b-z]{1,3}[aeiouy]{1,2})*[b-z]{0,2}"
)
_FIGURE_OR_LABEL = re.compile(
    r"\(?(?:(?:[A-Z]+[-/])*\d[-\d.,/:]*(?:[-/][A-Z\d]+)*%?|I{2,3}|[IX]V|VI+)\)?[.,]?|\([ivx]+\)|[.,]"
)
_SHORTEST_SURE = 4  # keys. Many shorter English words make a word in one layout or the other.
_LEAST_SURE_SHARE = 0.25
_SURE_AMONG_ENGLISH = 3  # Fewer known words than this come about by chance.
_SAMPLE = 200  # lines


def all_to_unicode(lines: list[str], warn: Callable[[str], None]) -> list[str]:
    """For the lines of one document, whose long lines vouch for its short ones."""
    usual = legacy_font("", " ".join(islice(filter(is_legacy_font, lines), _SAMPLE)))
    return [to_unicode(line, warn, usual) for line in lines]


def to_unicode(line: str, warn: Callable[[str], None], usual: LegacyFont | None = None) -> str:
    """The line with its legacy words converted. `usual` is the layout of its document, if that has one."""
    if not _has_keys(line) or (language_of(line) and not is_legacy_font(line)) or is_misread(line):
        return line
    pieces = re.split(r"(\s+)", line)
    words = pieces[::2]
    sure = {font: sum(_is_known(word, font) for word in words) for font in legacy_fonts()}
    font = max(sure, key=lambda font: (sure[font], font is usual))
    verdicts = [_is_legacy(word, font) for word in words]
    english = verdicts.count(False)
    others = sum(1 for word in words if _has_keys(word)) - english
    if sure[font] < max(1, _LEAST_SURE_SHARE * others, min(english, _SURE_AMONG_ENGLISH)):
        other = other_layout("", line)
        if font is not usual or english or other not in (None, UNKNOWN):
            if other:
                warn(not_converted(other))
            return line
    # A word that could be either is English if an English word is next to it.
    before, after = _carried(verdicts), _carried(reversed(verdicts))[::-1]
    pieces[::2] = [
        word
        if (False in sides and _has_keys(word)) or _FIGURE_OR_LABEL.fullmatch(word)
        else font.convert(word)
        for word, *sides in zip(words, before, after, strict=True)
    ]
    return "".join(pieces)


def _is_known(word: str, font: LegacyFont) -> bool:
    shortest = _SHORTEST_SURE if _ENGLISH_SHAPE.fullmatch(word) else _SHORTEST_SURE - 1
    if len(word.strip(".,:;()'\"")) < shortest or language_of(word):
        return False
    converted = WORD.findall(font.convert(word))
    return len(converted) == 1 and len(converted[0]) > 2 and occurrences(converted[0]) > 0


def _is_legacy(word: str, font: LegacyFont) -> bool | None:
    """None if it could be either."""
    if not _has_keys(word) or _FIGURE_OR_LABEL.fullmatch(word):
        return None
    if _is_known(word, font):
        return True
    if shape := _ENGLISH_SHAPE.fullmatch(word):
        if not re.search("[aeiouy]|[A-Z]{2}", word) and occurrences(font.convert(word)):
            return True
        is_name = _ENGLISH_NAME.fullmatch(shape["letters"]) and not word.endswith(";")
        if is_name and not occurrences(font.convert(shape["letters"])):
            return False
        return None if font.is_possible(word) else False
    return font.is_possible(word) or (False if ADDRESS.search(word) else None)


def _carried(verdicts: Iterable[bool | None]) -> list[bool | None]:
    last = None
    return [last := last if verdict is None else verdict for verdict in verdicts]
