"""Weak labels: the longest listed name at each place, whatever its case ending."""

from collections.abc import Iterable, Iterator, Sequence

from sitafilters.formats.bio import Span, tags_of
from sitafilters.formats.conll import Labelled
from sitafilters.morphology.analyser import Analyser
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import Language
from sitafilters.training.tagging.names import Names


def weak_labels(sentences: Iterable[Sequence[str]], names: Names, language: Language) -> Iterator[Labelled]:
    """The sentences that hold a listed name. A name listed under two types takes the first."""
    kinds: dict[tuple[str, ...], str] = {}
    for kind, entries in names.items():
        for name in entries:
            kinds.setdefault(tuple(map(lookup_key, name)), kind)
    beginnings = {name[:length] for name in kinds for length in range(len(name))}
    analyser = Analyser.load(language)
    root_of = WordCache(lambda key: analyser.split(key).root)

    def longest(keys: list[str], start: int) -> Span | None:
        found = None
        for last in range(start, len(keys)):
            if (before := tuple(keys[start:last])) not in beginnings:
                break
            if kind := kinds.get((*before, keys[last])) or kinds.get((*before, root_of[keys[last]])):
                found = Span(start, last + 1, kind)
        return found

    for tokens in sentences:
        keys = list(map(lookup_key, tokens))
        spans: list[Span] = []
        for start in range(len(keys)):
            if (not spans or start >= spans[-1].end) and (span := longest(keys, start)):
                spans.append(span)
        if spans:
            yield Labelled(tokens, tags_of(spans, len(tokens)))
