"""Print new text in the style of the government reports, for the teachers to label.

Usage: varied_text.py DATA LANG VECTORS. There is little such text, so sentences are spliced where they share
a word, and some words give way to their neighbours in vector space. Listed names follow, one a line, as they
stand in letterheads and signatures.
"""

import random
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np

from sitafilters.formats.conll import read_conll
from sitafilters.formats.lists import read_all_pairs
from sitafilters.tagging.features import word_key
from sitafilters.text.escape import escape
from sitafilters.text.scripts import Language, is_word
from sitafilters.text.tokenize import tokenize
from sitafilters.training.vectors.table import read_vectors

SENTENCES = 45_000
LONGEST = 80
REPLACED = 0.2
NEIGHBOURS = 25
LISTS = ["lists/designations.tsv", "lists/institutions.tsv", "lists/divisions.tsv", "names/places.train.tsv"]


def main(data: Path, language: Language, vectors: Path) -> None:
    chance = random.Random(1)
    sentences = [one.tokens for one in read_conll(data / f"ner/multiner/train.{language}.conll")]
    continuations = defaultdict(list)
    for tokens in sentences:
        for place, token in enumerate(tokens):
            continuations[token].append(tokens[place:])
    words, matrix = read_vectors(vectors, 60_000)
    matrix /= np.linalg.norm(matrix, axis=1, keepdims=True)
    rows = {word: row for row, word in enumerate(words)}

    @cache
    def neighbours(token: str) -> list[str]:
        if not is_word(token, language) or (row := rows.get(word_key(token))) is None:
            return [token]
        return [words[near] for near in np.argpartition(-(matrix @ matrix[row]), NEIGHBOURS)[:NEIGHBOURS]]

    for tokens in chance.choices(sentences, k=SENTENCES):
        cut = chance.randrange(len(tokens))
        spliced = [*tokens[:cut], *chance.choice(continuations[tokens[cut]])][-LONGEST:]
        varied = [
            chance.choice(neighbours(token)) if chance.random() < REPLACED else token for token in spliced
        ]
        print(escape(" ".join(varied)))
    for name in dict.fromkeys(pair.side(language) for pair in read_all_pairs(data / name for name in LISTS)):
        print(*tokenize(name))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
