"""The word tokenizer for both languages. Each run of text between spaces is tokenized on its own."""

import re
from functools import cache
from itertools import chain

from sitafilters.languages.grammar import from_both
from sitafilters.text.abbreviations import abbreviations, initial_pattern
from sitafilters.text.cache import WordCache
from sitafilters.text.escape import DECODER_SYNTAX, SPECIAL, escape
from sitafilters.text.normalize import normalize
from sitafilters.text.scripts import (
    CONSONANTS,
    JOINERS,
    SIGNS,
    SINHALA,
    SINHALA_VOWELS,
    TAMIL,
)

# `\w` leaves out vowel signs, so the Indic blocks (less the dandas) are added whole.
_LETTERS = f"\\w\u0300-\u036f\u0900-\u0963\u0966-\u0dff{JOINERS}◌"
_LETTER = f"[{_LETTERS}]"

_URL = r"""(?i:https?://|ftp://|www\.)[^\s<>"“”]*[^\s<>"“”.,;:!?'‘’)\]]"""
_EMAIL = r"[A-Za-z0-9][\w.%+-]{0,63}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"
_ENTITY = r"&(?:[a-z]{2,8}|#\d{1,7});"

_CLAUSES = f"(?:\\({_LETTER}{{1,4}}\\))*"
_REFERENCE = (
    f"(?=[{_LETTERS}.()-]{{1,40}}/{_LETTER})(?=[{_LETTERS}./-]{{0,60}}\\d)"
    f"{_LETTER}+{_CLAUSES}(?:(?:\\.?/|[-.]){_LETTER}+{_CLAUSES})+(?:/[=-])?"
)

_INNER_PUNCTUATION = r"-|(?<=\d)[.,:%](?=\d)|(?<=\d)%|(?<=[A-Za-z])['’.&](?=[A-Za-z0-9])"
_WORD = (
    f"(?:(?<![^(])[+-](?=\\d))?{_LETTER}+(?:(?:{_INNER_PUNCTUATION}){_LETTER}+)*"
    f"(?:(?<=\\d)(?:%|/[=-]{_LETTER}*|{_CLAUSES}))?"
)

_NOT_PLAIN = re.compile(f"[^{SINHALA}{TAMIL}{JOINERS}]")
USERS_TOKEN = re.compile("[^ \t\r]+")


@cache
def _token() -> re.Pattern[str]:
    """Compiled on first use, since that takes longer than importing all the rest."""
    abbreviation = f"(?:{'|'.join(abbreviations('with dot'))})\\."
    # A Sinhala word of one syllable may end a sentence, so it is an initial only in company.
    initial = initial_pattern()
    short = f"(?:{initial}|[a-z{SINHALA_VOWELS}]|[{CONSONANTS}][{SIGNS}]?)"
    ending = f"(?:{'|'.join(from_both('endings', 'on_initials'))}){_LETTER}*"
    dotted = (
        f"(?:{initial}\\.|{short}\\.(?={short}(?:\\.|(?!{_LETTER}))))"
        f"(?:{short}\\.)*(?:{short}(?!{_LETTER})|{ending})?"
    )
    return re.compile("|".join([_URL, _EMAIL, _ENTITY, abbreviation, _REFERENCE, dotted, _WORD, r"\.+|\S"]))


def _tokenize_chunk(chunk: str) -> tuple[str, ...]:
    chunk = normalize(chunk)
    if chunk and not _NOT_PLAIN.search(chunk):
        return (chunk,)
    tokens = chain.from_iterable(map(_token().findall, chunk.split()))
    return tuple(map(escape, tokens) if SPECIAL.search(chunk) else tokens)


_chunk_tokens = WordCache(_tokenize_chunk, limit=160_000).__getitem__


def tokenize(line: str) -> list[str]:
    """The normalised, Moses-escaped tokens of a line of raw text."""
    return list(chain.from_iterable(map(_chunk_tokens, line.split())))


def split_tokens(line: str) -> list[str]:
    """A user's own tokens, unchanged but for any bare character that would break the decoder."""
    return USERS_TOKEN.findall(escape(line, DECODER_SYNTAX))
