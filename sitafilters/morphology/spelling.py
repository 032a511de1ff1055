"""Spellings that writers confuse."""

import re

from sitafilters.languages.grammar import from_both

_CONFUSED = {ord(letter): group[0] for group in from_both("spelling", "confused") for letter in group[1:]}
_DOUBLED = re.compile("|".join(f"{link}(?={link[0]})" for link in from_both("endings", "links")))


def loose_key(key: str) -> str:
    """What a word shares with its usual misspellings. The mark keeps it apart from lookup keys."""
    return "~" + _DOUBLED.sub("", key).translate(_CONFUSED)
