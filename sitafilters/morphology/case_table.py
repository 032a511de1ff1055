"""Which endings can stand for which without changing the meaning. Model-written.

Parallel text gives the probabilities, but it is too free to be trusted alone: it pairs "to Colombo" with a
bare name as often as with a dative. A particle follows its ending after a space. Usual forms come first.
"""

from typing import NamedTuple


class Case(NamedTuple):
    si: tuple[str, ...]
    ta: tuple[str, ...]


# Spellings that are understood, but never written.
READ_ONLY = frozenset(
    {" ට", " ගේ", " ගෙන්", " සමග", " දී", "ේ දී", " හිදී", "හිදී", " හි"}
    | {" க்கு", " இற்கு", " இல்", " இன்", " உடன்", " இலிருந்து", "ிடம் இருந்து", "ிலே", "ிலேயே"}
)

_DATIVE = Case(("ට", " වෙත", " ට"), ("க்கு", " க்கு", " இற்கு", "க்காக", "க்கான"))
_ACCUSATIVE = Case(("",), ("ை", "ினை"))
_SOCIATIVE = Case((" සමඟ", " සමග"), ("ுடன்", "ோடு", "ுடனான", " உடன்"))
_AGENTIVE = Case((" විසින්",), ("ினால்", "ால்"))

PLACE_CASES = [
    _DATIVE,
    Case(("ේ", "දී", "හි", "ේ දී", " දී", " හි", " හිදී", "හිදී"), ("ில்", "ிலே", "ிலேயே", " இல்")),
    Case(("ේ", "හි", " හි"), ("ின்", "ினது", "ிலுள்ள", " இன்")),
    Case(("ෙන්", "ේ සිට", " සිට"), ("ிலிருந்து", "ில் இருந்து", " இலிருந்து")),
    _ACCUSATIVE,
    _SOCIATIVE,
    _AGENTIVE,
]

PERSON_CASES = [
    _DATIVE,
    Case(("ගේ", " ගේ"), ("ின்", "ினது", "ுடைய", " இன்")),
    Case(("ගෙන්", " ගෙන්"), ("ிடமிருந்து", "ிடம்", "ிடம் இருந்து")),
    Case((" වෙත",), ("ிடம்",)),
    _ACCUSATIVE,
    _SOCIATIVE,
    _AGENTIVE,
]
