"""Spellings that writers confuse."""

import re

# Letters that writers confuse, and consonants that Tamil writers may or may not double.
_CONFUSED = str.maketrans("ණළෂඛඝඡඨථධඵභීූඳඟඬணநறளழீூ", "නලශකගචටතදපබිුදගඩனனரலலிு")
_DOUBLED = re.compile(r"([கசதப])்(?=\1)")


def loose_key(key: str) -> str:
    """What a word shares with its usual misspellings. The mark keeps it apart from lookup keys."""
    return "~" + _DOUBLED.sub("", key).translate(_CONFUSED)
