"""Word vectors, and their standard files."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sitafilters.errors import InputError, SitaError
from sitafilters.formats.files import atomic_file, read_lines
from sitafilters.tagging.features import word_key
from sitafilters.tagging.viterbi import Floats

_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")


class Vectors(NamedTuple):
    words: list[str]  # commonest first
    matrix: Floats


def write_vectors(path: Path, vectors: Vectors) -> None:
    """In word2vec's text format."""
    row_format = " %.4f" * vectors.matrix.shape[1]
    with atomic_file(path) as file:
        print(*vectors.matrix.shape, file=file)
        for word, row in zip(*vectors, strict=True):
            print(word + row_format % tuple(row), file=file)


def read_vectors(path: Path, limit: int) -> Vectors:
    """The first words of a .vec file, or a word2vec or fastText binary, under the taggers' keys."""
    words, matrix = _read_binary(path, limit) if path.suffix == ".bin" else _read_text(path, limit)
    rows: dict[str, int] = {}
    for row, word in enumerate(words):
        rows.setdefault(word_key(word), row)
    return Vectors(list(rows), matrix[list(rows.values())])


def joined(tables: Sequence[Vectors]) -> Vectors:
    """The tables side by side, each centred and scaled alike. A word that one lacks gets zeros there."""
    words = list(dict.fromkeys(word for table in tables for word in table.words))
    rows = {word: row for row, word in enumerate(words)}
    parts = []
    for table in tables:
        centred = table.matrix - table.matrix.mean(axis=0)
        parts.append(np.zeros((len(words), centred.shape[1]), np.float32))
        parts[-1][[rows[word] for word in table.words]] = centred / (centred.std() or 1)
    return Vectors(words, np.hstack(parts))


def _read_text(path: Path, limit: int) -> Vectors:
    words: list[str] = []
    rows: list[Floats] = []
    for number, line in enumerate(read_lines(path), 1):
        word, *values = line.rstrip().split(" ")
        if not line.strip() or (number == 1 and len(values) == 1 and word.isdigit()):
            continue
        try:
            rows.append(np.array(values, np.float32))
        except ValueError:
            raise InputError(path, number, "expected a word and then numbers") from None
        if not values or len(values) != len(rows[0]) or not np.isfinite(rows[-1]).all():
            raise InputError(path, number, f"expected a word and {len(rows[0]) or 'its'} numbers")
        words.append(word)
        if len(words) == limit:
            break
    if not words:
        raise SitaError(f"{path}: holds no vectors")
    return Vectors(words, np.stack(rows))


def _read_binary(path: Path, limit: int) -> Vectors:
    from gensim.models import KeyedVectors
    from gensim.models.fasttext import load_facebook_vectors

    with path.open("rb") as file:
        is_fasttext = file.read(4) == _FASTTEXT_MAGIC
    try:
        if is_fasttext:
            loaded = load_facebook_vectors(str(path))
        else:
            loaded = KeyedVectors.load_word2vec_format(str(path), binary=True, limit=limit)
    except Exception as error:  # gensim raises whatever its parsing trips over
        raise SitaError(f"{path}: not a word2vec or fastText binary ({error})") from error
    return Vectors(loaded.index_to_key[:limit], loaded.vectors[:limit])
