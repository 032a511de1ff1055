"""Whole documents set aside for tuning and testing, since sentences of one document are too alike."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from sitafilters.errors import SitaError
from sitafilters.formats.sentence_pairs import SentencePair
from sitafilters.formats.tmx import read_tmx

PARTS = TRAIN, DEV, TEST = "train", "dev", "test"

_SHARE = 0.1
_ENOUGH = 1000  # pairs


def pairs_of_part(memory: Path, part: str) -> Iterator[SentencePair]:
    sizes = Counter(pair.document for pair in read_tmx(memory))
    if len(sizes) < len(PARTS):
        raise SitaError(
            f"{memory}: holding documents out needs at least {len(PARTS)} pairs of them, and this has "
            f"{len(sizes)}; add more, or give a dev and a test set of your own"
        )
    parts = _parts(sizes)
    return (pair for pair in read_tmx(memory) if parts[pair.document] == part)


def _parts(sizes: Counter[str]) -> dict[str, str]:
    """The shortest documents are held out, which gives the most variety. The longest never is."""
    wanted = min(_ENOUGH, _SHARE * sizes.total())
    parts = dict.fromkeys(sizes, TRAIN)
    held = {DEV: 0, TEST: 0}
    for document in sorted(sizes, key=sizes.__getitem__)[:-1]:
        if held[smaller := min(held, key=held.__getitem__)] < wanted:
            parts[document] = smaller
            held[smaller] += sizes[document]
    return parts
