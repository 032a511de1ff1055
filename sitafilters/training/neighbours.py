"""For each word that a decoder does not know, the nearest word that it does."""

from pathlib import Path

from sitafilters.errors import SitaError
from sitafilters.formats.credits import credited
from sitafilters.formats.model_folder import write_model
from sitafilters.formats.word_table import pack_table
from sitafilters.text.scripts import is_word
from sitafilters.training.nearest import nearest
from sitafilters.training.vectors.table import read_vectors
from sitafilters.translation.system import System
from sitafilters.translation.unknown.treatments import NEIGHBOURS

_MOST_WORDS = 500_000


def train_neighbours(system_folder: Path, vectors: Path, seed: int, out: Path) -> None:
    system = System(system_folder)
    words, matrix = read_vectors(vectors, _MOST_WORDS)
    tokens = {row: system.variant(word) for row, word in enumerate(words) if is_word(word, system.language)}
    known = [row for row, token in tokens.items() if token]
    unknown = [row for row, token in tokens.items() if not token]
    if not known or not unknown:
        raise SitaError(f"{vectors}: needs both words that the system knows and words that it does not")
    found = nearest(matrix[known], matrix[unknown], 1, "angular", seed)[0][:, 0]
    table = {words[row]: tokens[known[item]] for row, item in zip(unknown, found, strict=True)}
    write_model(
        out,
        NEIGHBOURS,
        pack_table(NEIGHBOURS, table),
        description="The nearest known word to each word that one Moses system does not know.",
        sources=credited([vectors]),
        seed=seed,
        scores={"words": len(table)},
    )
