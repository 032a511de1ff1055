"""Tokens back to plain text."""

from collections.abc import Iterable

from sitafilters.text.escape import unescape

_JOINS_LEFT = frozenset(".,;:!?%)]}”’…/")
_JOINS_RIGHT = frozenset("([{“‘/")
_STRAIGHT_QUOTES = frozenset("\"'")


def detokenize(tokens: Iterable[str]) -> str:
    """Undo Moses's escapes, and put punctuation back beside its word."""
    pieces: list[str] = []
    open_quotes: set[str] = set()
    joins_right = True
    for token in map(unescape, tokens):
        closes = token in open_quotes
        if not (joins_right or closes or token in _JOINS_LEFT or not token.strip(".")):
            pieces.append(" ")
        pieces.append(token)
        if token in _STRAIGHT_QUOTES:
            open_quotes ^= {token}
        joins_right = token in _JOINS_RIGHT or token in open_quotes
    return "".join(pieces)
