"""Legacy fonts, which draw Sinhala or Tamil letters for Latin ones, and their text in Unicode."""

import re
from functools import cache

from sitafilters.documents.facts import as_meant, facts
from sitafilters.documents.words import known_share
from sitafilters.text.damage import STRAY_SIGN, is_legacy_font
from sitafilters.text.normalize import WORD, logical_order, normalize
from sitafilters.text.scripts import LANGUAGES, Language

# No letter stands between two digits, so such a key is the mark that it is in any other font.
_FIGURE = r"(?<!\d)\d+(?:[.,:/]\d+)+"
_UNICODE = f"(?:{WORD.pattern}[ -@]*)+"
UNKNOWN = "an unknown legacy font"
_LEAST_KNOWN = 0.4  # English gives under a tenth, and the right layout about nine tenths.


class LegacyFont:
    """One layout of letters on keys, which many fonts share."""

    def __init__(self, language: Language, variant: str = "") -> None:
        own = facts(language, "legacy_font")
        self.name: str = variant or own("name", str)
        changes = own("variants", dict).get(variant, {"fonts": own("fonts", str), "keys": {}})
        self.names = re.compile(changes["fonts"], re.IGNORECASE)
        changed = _by_key(changes["keys"])
        self.letters = {
            key: drawn for key, drawn in _by_key(own("keys", dict)).items() if key[0] not in changed
        } | changed
        keys = sorted(self.letters, key=len, reverse=True)
        self._key = re.compile("|".join([_FIGURE, *map(re.escape, keys)]))
        self._respelt = [(re.compile(pattern), spelling) for pattern, spelling in own("respelt", list)]
        self._impossible = re.compile(f"{own('impossible', str)}|{STRAY_SIGN.pattern}")

    def convert(self, text: str) -> str:
        """What is Unicode already stays as it is, with its punctuation."""
        pieces = re.split(f"({_UNICODE})", text)
        pieces[::2] = map(self._convert_keys, pieces[::2])
        return normalize("".join(pieces))

    def is_possible(self, word: str) -> bool:
        """Whether these keys make syllables of the language."""
        return not self._impossible.search(self.convert(word))

    def _convert_keys(self, keys: str) -> str:
        text = logical_order(self._key.sub(lambda key: self.letters.get(key[0], key[0]), keys))
        for pattern, spelling in self._respelt:
            text = pattern.sub(spelling, text)
        return as_meant(text)


def _by_key(table: dict[str, str]) -> dict[str, str]:
    return {key: drawn for drawn, keys in table.items() for key in keys.split()}


@cache
def legacy_fonts() -> list[LegacyFont]:
    return [
        LegacyFont(language, variant)
        for language in LANGUAGES
        for variant in ("", *facts(language, "legacy_font")("variants", dict))
    ]


def legacy_font(name: str, text: str) -> LegacyFont | None:
    """The layout of a font, by its name or else by all the text that is set in it."""
    if named := [font for font in legacy_fonts() if font.names.search(name)]:
        return named[0]
    if len(WORD.findall(text)) >= len(re.findall("[A-Za-z]+", text)):
        return None
    latin = WORD.sub(" ", text)
    shares = {font: known_share(font.convert(latin)) for font in legacy_fonts()}
    best = max(shares, key=shares.__getitem__)
    return best if shares[best] >= _LEAST_KNOWN else None


def other_layout(name: str, text: str) -> str | None:
    """What to call a legacy font that cannot be converted. None if it is no legacy font."""
    layouts: dict[str, dict[str, str]] = {
        layout: own
        for language in LANGUAGES
        for layout, own in facts(language, "other_fonts")("layouts", dict).items()
    }
    if named := [layout for layout, own in layouts.items() if re.search(own["fonts"], name, re.IGNORECASE)]:
        return named[0]
    if not is_legacy_font(text):
        return None
    uses = {layout: sum(map(text.count, own["keys"])) for layout, own in layouts.items()}
    likeliest = max(uses, key=uses.__getitem__)
    return likeliest if uses[likeliest] > len(text) / 5 else UNKNOWN


def not_converted(layout: str) -> str:
    return f"text in {layout} cannot be converted, and is left unchanged; print it to a PDF, and extract that"
