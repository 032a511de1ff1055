"""The whole names of institutions and posts, as an aligned corpus and some lists word them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from sitafilters.formats.bio import spans_of
from sitafilters.formats.moses_model import AlignedSentence
from sitafilters.lexicon.keys import phrase_key
from sitafilters.lexicon.lexicon import Entry
from sitafilters.text.nbest import best
from sitafilters.text.scripts import is_word
from sitafilters.translation.names import LONG_NAME, WHOLE_KINDS
from sitafilters.translation.words import Words, root_text

_LEAST_SIGHTINGS = 2
_LEAST_SHARE = 0.3  # of the commonest wording
_MOST_WORDINGS = 3
_SHORTEST = LONG_NAME - 1  # A text may add a small word.


Wording = tuple[list[str], list[str]]


def aligned_names(corpus: Sequence[AlignedSentence], tags: Sequence[list[str]]) -> Iterator[Wording]:
    """The long tagged names that are aligned with a run of words, and with nothing else."""
    for (source, target, links), own in zip(corpus, tags, strict=True):
        for start, end, kind in spans_of(own):
            inside = [j for i, j in links if start <= i < end]
            if kind in WHOLE_KINDS and end - start >= _SHORTEST and inside:
                first, last = min(inside), max(inside)
                linked = {i for i, j in links if first <= j <= last}
                if (min(linked), max(linked)) == (start, end - 1):
                    yield source[start:end], target[first : last + 1]


def count_wordings(
    found: Iterable[Wording], listed: Iterable[Wording], source: Words, target: Words
) -> dict[str, list[Entry]]:
    """A lexicon's table. A list's wording counts as much as the least that the corpus must show."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for own, theirs in found:
        if roots := _roots(own, theirs, source, target):
            counts[phrase_key(roots[0])][roots[1]] += 1
    for own, theirs in listed:
        if len(own) >= _SHORTEST and _roots(own, theirs, source, target):
            counts[phrase_key(" ".join(own))][" ".join(theirs)] += _LEAST_SIGHTINGS
    table = {}
    for key, wordings in counts.items():
        if (most := max(wordings.values())) >= _LEAST_SIGHTINGS:
            usual = best(
                {text: n for text, n in wordings.items() if n >= _LEAST_SHARE * most}, _MOST_WORDINGS
            )
            table[key] = [Entry(text, WHOLE_KINDS[0], round(p, 3)) for text, p in usual.items()]
    return table


def _roots(own: list[str], theirs: list[str], source: Words, target: Words) -> tuple[str, ...]:
    sides = (own, source), (theirs, target)
    if all(
        tokens and is_word(each, words.grammar.language)
        for tokens, words in sides
        for each in (*tokens[:1], *tokens[-1:])
    ):
        return tuple(root_text(tokens, words.analysis(tokens[-1], WHOLE_KINDS[0])) for tokens, words in sides)
    return ()
