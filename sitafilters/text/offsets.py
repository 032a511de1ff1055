"""Where each token stands in the raw line, which normalising may have shortened or reordered."""

import re
from collections.abc import Iterator

from sitafilters.text.cache import WordCache
from sitafilters.text.escape import unescape
from sitafilters.text.normalize import normalize
from sitafilters.text.scripts import INVISIBLES, JOINERS, SINHALA, TAMIL
from sitafilters.text.tokenize import USERS_TOKEN, tokenize

Offsets = tuple[int, int]

_CHUNK = re.compile(r"\S+")

# Normalising never reaches across the edges of these stretches, and tokens seldom end inside one.
_STRETCH = re.compile(
    f"[{SINHALA}{TAMIL}◌][{SINHALA}{TAMIL}◌{JOINERS}{INVISIBLES}]*|.[{JOINERS}\u0300-\u036f]*"
)


def token_offsets(line: str, tokenized: bool = False) -> list[Offsets]:
    """The start and end of each token of `tokenize(line)`, or of `split_tokens(line)`."""
    if tokenized:
        return [token.span() for token in USERS_TOKEN.finditer(line)]
    return [
        (chunk.start() + start, chunk.start() + end)
        for chunk in _CHUNK.finditer(line)
        for start, end in _chunk_offsets[chunk[0]]
    ]


def _find_offsets(chunk: str) -> tuple[Offsets, ...]:
    normal = normalize(chunk)
    sources = list(_sources(chunk)) if normal != chunk else [(i, i + 1) for i in range(len(chunk))]
    sources += [(len(chunk) - 1, len(chunk))] * (len(normal) - len(sources))
    offsets = []
    end = 0
    for token in map(unescape, tokenize(chunk)):
        start = normal.index(token, end)
        end = start + len(token)
        offsets.append((sources[start][0], sources[end - 1][1]))
    return tuple(offsets)


def _sources(chunk: str) -> Iterator[Offsets]:
    """For each character of the normalised chunk, the raw characters that it came from."""
    for stretch in _STRETCH.finditer(chunk):
        start, end = stretch.span()
        length = len(normalize(stretch[0]))
        for index in range(length):
            own = min(start + index, end - 1)
            yield own, end if index == length - 1 else own + 1


_chunk_offsets = WordCache(_find_offsets, 15_000)
