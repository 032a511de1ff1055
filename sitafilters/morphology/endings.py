"""What the rules leave to grammar: which rules spell the same ending, linking consonants and particles."""

import re
from functools import lru_cache

from sitafilters.morphology.rules import Rule
from sitafilters.text.scripts import JOINERS, SIGNS, TAMIL_VOWEL_SIGNS, Language

# Glides, doubled consonants and variant spellings, which depend on the root and carry no meaning.
_VARIANTS: dict[Language, list[tuple[re.Pattern[str], str]]] = {
    "si": [
        (re.compile("^[යව](?=[ේෙටකත]|$)"), ""),
        (re.compile("ින(?=[්ු])"), "ෙන"),
        (re.compile("නුත්$"), "න්ත්"),
        (re.compile("^ුත්$"), "ත්"),
        (re.compile("^්$"), ""),
        (re.compile("^ෙහි"), "හි"),
        (re.compile("^ේ?ද[ිී]"), "දී"),
    ],
    "ta": [
        (re.compile(f"^(?:த்த|்[டறனலளணம]|[யவ])(?=[{TAMIL_VOWEL_SIGNS}])"), ""),
        (re.compile("^(?:ங்|ு?க்|ு)(?=கள)"), ""),
        (re.compile("^(?:ுக்க|ிற்க)"), "க்க"),
    ],
}

# "And" or "also", which follows any case ending.
ALSO: dict[Language, str] = {"si": "ත්", "ta": "ும்"}
_WITHOUT_ALSO: dict[Language, list[tuple[re.Pattern[str], str]]] = {
    "si": [(re.compile("(?:ත්|ද)$"), "")],
    "ta": [
        (re.compile("(?:^|ய)ும்$"), ""),
        (re.compile("(?<=[லனளமர])ும்$"), "்"),
        (re.compile("ும்$"), "ு"),
    ],
}

# Case markers that are often written as words of their own.
PARTICLES: dict[Language, frozenset[str]] = {
    "si": frozenset("සිට දී හි හිදී ගේ ට ගෙන් වෙත සමඟ සමග විසින්".split()),
    "ta": frozenset("இருந்து இல் இன் க்கு இற்கு உடன் இலிருந்து".split()),
}

_TITLES = ("මහතා", "මහත්ම", "මෙනවි", "මෙනෙවි", "මැතිතුම", "මැතිනි", "හිමි", "அவர்கள", "தேரர", "அம்மையார")

# The letter that each Tamil vowel sign becomes at the start of a word.
TAMIL_LETTERS = dict(zip("ாிீுூெேைொோ", "ஆஇஈஉஊஎஏஐஒஓ", strict=True))
_LEADING_SIGNS = re.compile(f"^[{SIGNS}{JOINERS}ංඃ]+")

_LINK = re.compile("(?<=[^்])[கசதப]்$")
LINKS = ("க்", "ச்", "த்", "ப்")


@lru_cache(maxsize=20_000)
def ending_of(rule: Rule, language: Language) -> str:
    """The ending that the rule spells: ம்:த்தில், ு:ில் and :யில் all give ில்."""
    ending = without_link(rule.add) if rule.add not in LINKS else ""
    for pattern, replacement in _VARIANTS[language]:
        ending = pattern.sub(replacement, ending)
    return ending


@lru_cache(maxsize=20_000)
def split_also(ending: str, language: Language) -> tuple[str, bool]:
    """The case ending, and whether "also" followed it."""
    for pattern, replacement in _WITHOUT_ALSO[language]:
        if pattern.search(ending):
            return pattern.sub(replacement, ending), True
    return ending, False


def without_link(word: str) -> str:
    """The word without a final consonant of the kind that Tamil doubles before the next word."""
    return _LINK.sub("", word)


def standing_alone(ending: str) -> str:
    """An ending after a number or an untranslated word, written as people do there: 2013 இல்."""
    if ending in LINKS:
        return ""
    return _LEADING_SIGNS.sub("", TAMIL_LETTERS.get(ending[:1], ending[:1]) + ending[1:])


def is_linked(word: str, following: str) -> bool:
    return word.endswith(LINKS) and word[-2] == following[:1]


def is_title(word: str) -> bool:
    """Whether the word is a title that follows a name and takes the case ending in its place."""
    return word.startswith(_TITLES) or word.removesuffix("ට").removesuffix("ගේ") == "මිය"
