"""How far two labellings of the same sentences agree."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence

from sitafilters.errors import SitaError
from sitafilters.evaluation.entities import ALL_TYPES, score_entities
from sitafilters.formats.bio import OUTSIDE, valid_tags
from sitafilters.formats.conll import Labelled, types_of


def agreement(first: Sequence[Labelled], second: Sequence[Labelled]) -> dict[str, float | None]:
    """Measures over the sentences that both hold, in whatever order."""
    others: dict[tuple[str, ...], deque[Sequence[str]]] = defaultdict(deque)
    for sentence in second:
        others[tuple(sentence.tokens)].append(sentence.tags)
    shared = [(one.tags, waiting.popleft()) for one in first if (waiting := others[tuple(one.tokens)])]
    if not shared:
        raise SitaError("the two files have no sentence in common, token for token")
    has_spans = bool(types_of(first) or types_of(second))
    if has_spans:
        shared = [(valid_tags(one), valid_tags(other)) for one, other in shared]
    pairs = [pair for one, other in shared for pair in zip(one, other, strict=True)]
    measures = {
        "sentences": len(shared),
        "tokens": len(pairs),
        "same tag": 100 * sum(one == other for one, other in pairs) / len(pairs),
        "kappa": cohens_kappa(pairs),
    }
    if has_spans:
        # Most tokens are plainly O, and agreeing on those flatters the kappa.
        measures["kappa in spans"] = cohens_kappa([pair for pair in pairs if pair != (OUTSIDE, OUTSIDE)])
        measures["span F1"] = score_entities(*zip(*shared, strict=True))[ALL_TYPES].f1
    return measures


def cohens_kappa(pairs: Sequence[tuple[str, str]]) -> float | None:
    """Agreement beyond chance. It is undefined where both sides use one and the same tag throughout."""
    firsts, seconds = (Counter(pair[side] for pair in pairs) for side in (0, 1))
    by_chance = sum(count * seconds[tag] for tag, count in firsts.items())
    observed = len(pairs) * sum(one == other for one, other in pairs)
    return (observed - by_chance) / room if (room := len(pairs) ** 2 - by_chance) else None
