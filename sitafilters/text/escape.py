"""Moses's escapes. The decoder never undoes them, so input and training corpus must use the same ones."""

import re

_ESCAPES = {
    "&": "&amp;",
    "|": "&#124;",
    "<": "&lt;",
    ">": "&gt;",
    "'": "&apos;",
    '"': "&quot;",
    "[": "&#91;",
    "]": "&#93;",
}
_CHARACTERS = {entity: character for character, entity in _ESCAPES.items()}
SPECIAL = re.compile("[&|<>'\"\\[\\]]")
_ENTITY = re.compile("|".join(_CHARACTERS))

# What the decoder reads as factors, markup or non-terminals.
DECODER_SYNTAX = re.compile("[|<>\\[\\]]")


def escape(text: str, characters: re.Pattern[str] = SPECIAL) -> str:
    return characters.sub(lambda match: _ESCAPES[match[0]], text)


def unescape(text: str) -> str:
    return _ENTITY.sub(lambda match: _CHARACTERS[match[0]], text) if "&" in text else text
