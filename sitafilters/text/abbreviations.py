"""Words whose dot is not a full stop: the two languages' own, and the English ones that their texts use."""

from functools import cache

from sitafilters.languages.grammar import both_grammars
from sitafilters.text.scripts import TAMIL_CONSONANTS, TAMIL_VOWEL_SIGNS, TAMIL_VOWELS

# Model-written.
_ENGLISH = {
    "with dot": "Mr Mrs Ms Dr Prof Rev Hon No Rs St Ltd Pvt Co",
    "apart": """Jr Sr Ven Eng Capt Col Gen Lt Maj Brig Adm Gov Sen Mt Inc Corp Dept Tel Ref Vol Sec Art vs etc
        Jan Feb Aug Sept Oct Nov Dec""",
}


def abbreviations(use: str) -> list[str]:
    """Those with this use in abbreviations.tsv."""
    own = [word for grammar in both_grammars() for word in grammar.abbreviated(use)]
    return own + _ENGLISH.get(use, "").split()


def initials() -> list[str]:
    """The names of the Latin letters, and other parts of dotted runs."""
    letters = (key for grammar in both_grammars() for entry in grammar.letters for key in entry.keys)
    return [*dict.fromkeys([*letters, *abbreviations("part")])]


@cache
def initial_pattern() -> str:
    """One initial, without its dot. A Tamil word of one syllable never ends a sentence, so any may be one."""
    return f"(?:{'|'.join(initials())}|[A-Z{TAMIL_VOWELS}]|[{TAMIL_CONSONANTS}][{TAMIL_VOWEL_SIGNS}]?)"
