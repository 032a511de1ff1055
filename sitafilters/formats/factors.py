"""Moses factored text in any tag set: WORD|POS|CHUNK, with words and tags both escaped."""

import regex

from sitafilters.formats.stream import FACTOR

_FACTORED = regex.compile(rf" *+(?:{FACTOR}(?:\|{FACTOR})++(?: ++|\Z))++")


def split_factors(line: str) -> list[list[str]] | None:
    """The words and then each further factor, or None unless all tokens have the same two or more."""
    if "|" not in line or not _FACTORED.fullmatch(line):
        return None
    tokens = [token.split("|") for token in line.split(" ") if token]
    if len(set(map(len, tokens))) > 1:
        return None
    return list(map(list, zip(*tokens, strict=True)))
