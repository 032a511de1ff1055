"""Where the sentences of a paragraph begin and end.

Neither script has capitals, but both languages end a sentence on its verb. So a dot ends one unless what
stands before it is an initial, an abbreviation or a short number.
"""

import regex

from sitafilters.languages.grammar import BEFORE, both_grammars, from_both
from sitafilters.text.abbreviations import abbreviations, initials
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import CONSONANTS, JOINERS, SIGNS, SINHALA, SINHALA_VOWELS, TAMIL, TAMIL_VOWELS

_LETTERS = f"{SINHALA}{TAMIL}{JOINERS}"
_INVISIBLE = f"{JOINERS}\u200b\ufeff"
_OLD_STOP = "\u0df4"  # Sinhala's own, which nothing but a sentence ends in
_CONTEXT = 60  # characters on each side of a stop that decide what it is

# `re` mismatches possessive groups before Python 3.11.5.
# Tokenized text has spaces before its closing marks. A straight quote after a space may be an opening one.
_STOP = regex.compile(
    f"(?P<marks>[.?!…{_OLD_STOP}](?: ?[.?!…])*+)(?:[\"']| ?[”’)\\]]|\\s*+[{_INVISIBLE}]++(?!\\S))*+"
)
_LAST_WORD = regex.compile(r"""[^\s(\[“‘"'–—]*\Z""")
_NEXT_WORD = regex.compile(f"[{_LETTERS}]+")

_NOT_FINAL = frozenset(map(lookup_key, [*abbreviations("with dot"), *abbreviations("apart"), *initials()]))
_TITLES = frozenset(
    key
    for grammar in both_grammars()
    for title in grammar.titles
    if title.kind == BEFORE
    for key in title.keys
)
_SYLLABLE = regex.compile(f"[A-Za-z{SINHALA_VOWELS}{TAMIL_VOWELS}]|[{CONSONANTS}][{SIGNS}]?")
_ROMAN_NUMBER = regex.compile("[ivx]+|[IVX]+")
_NUMBER = regex.compile(r"[\d.,:]*\d")
_AMOUNT = regex.compile(r"\d[\d,]{2,}(?:\.\d\d)?")  # or a year or telephone number, but no section or time

_ONE_SYLLABLE_VERBS, _UNITS_AFTER_KILO, _BEFORE_NUMBERS, _CONJUNCTIONS, _CONTINUATIONS = (
    frozenset(map(lookup_key, from_both("sentences", name)))
    for name in ("short_verbs", "after_kilo", "before_numbers", "conjunctions", "continuations")
)
_VERB = regex.compile(f"[{_LETTERS}]{{2,}}(?:{'|'.join(from_both('sentences', 'verb_endings'))})")


def sentence_spans(paragraph: str) -> list[tuple[int, int]]:
    """The start and end of each sentence. Only white space lies outside them."""
    spans = []
    start = 0
    for stop in _STOP.finditer(paragraph):
        if _ends_sentence(paragraph, start, stop):
            spans.append(_trimmed(paragraph, start, stop.end()))
            start = stop.end()
    if paragraph[start:].strip():
        spans.append(_trimmed(paragraph, start, len(paragraph)))
    return spans


def split_sentences(paragraph: str) -> list[str]:
    return [paragraph[start:end] for start, end in sentence_spans(paragraph)]


def _trimmed(paragraph: str, start: int, end: int) -> tuple[int, int]:
    text = paragraph[start:end]
    return end - len(text.lstrip()), start + len(text.rstrip())


def _ends_sentence(paragraph: str, start: int, stop: regex.Match[str]) -> bool:
    before = paragraph[max(start, stop.start() - _CONTEXT) : stop.start()].strip()
    after = paragraph[stop.end() : stop.end() + _CONTEXT]
    following = after.lstrip()
    if not before or not following or following[0] in ",;:":
        return False
    if stop["marks"] == _OLD_STOP:
        return True
    word = lookup_key(match[0]) if (match := _LAST_WORD.search(before)) else ""
    next_word = lookup_key(match[0]) if (match := _NEXT_WORD.match(following)) else ""
    if following[0].islower() and word.isascii():
        return False
    if next_word in _CONJUNCTIONS or (word in _BEFORE_NUMBERS and following[0].isdigit()):
        return False
    if next_word in _CONTINUATIONS and (stop[0] != "." or _NUMBER.fullmatch(word)):
        return False
    if after == following:
        # A forgotten space, unless this is an address, a number or a name with its initials after it.
        return bool(next_word and _VERB.fullmatch(word)) and not _is_shortened(next_word)
    if stop["marks"][-1] in "?!":
        return True
    if _NUMBER.fullmatch(word):
        return word != before and bool(_AMOUNT.fullmatch(word)) and not following[0].isdigit()
    if word in _ONE_SYLLABLE_VERBS:
        return word != before and next_word not in _UNITS_AFTER_KILO
    if stop["marks"] != ".":
        return bool(_VERB.fullmatch(word))  # otherwise the dots are a pause, or a blank in a form
    if stop[0] == ".)" and before.endswith(f"({word}"):
        return bool(_VERB.fullmatch(word))  # otherwise a shortened word in brackets, like "(Pvt.)"
    last_part = word.replace("/", ".").rpartition(".")[2]
    return not (_is_shortened(last_part) or word in _TITLES or _ROMAN_NUMBER.fullmatch(word))


def _is_shortened(word: str) -> bool:
    return word in _NOT_FINAL or _SYLLABLE.fullmatch(word) is not None
