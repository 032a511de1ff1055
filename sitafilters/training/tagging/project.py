"""Labels carried to a translation along its word alignments."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from sitafilters.formats.bio import Span, spans_of, tags_of
from sitafilters.formats.conll import Labelled
from sitafilters.formats.files import read_lines
from sitafilters.formats.moses_model import parse_links
from sitafilters.tagging.features import word_key

Links = set[tuple[int, int]]

# Aligned by their first letters, the inflected forms of a word pool their evidence.
_STEM = 5
_MOST_GROWTH = 2  # words by which a span may outgrow its source


def read_links(path: Path) -> list[Links]:
    """A line of `source-target` pairs for each sentence, as aligners write them."""
    return [set(parse_links(line, path, number)) for number, line in enumerate(read_lines(path), 1)]


def align(sources: Sequence[Sequence[str]], targets: Sequence[Sequence[str]]) -> list[Links]:
    """The links on which eflomal's two directions agree."""
    import eflomal

    sides = [
        [
            " ".join((word_key(token) if token[0] > "9" else token)[:_STEM] or "?" for token in tokens)
            for tokens in side
        ]
        for side in (sources, targets)
    ]
    with TemporaryDirectory() as folder:
        forward, reverse = Path(folder, "forward"), Path(folder, "reverse")
        eflomal.Aligner(n_samplers=1).align(
            *sides, links_filename_fwd=str(forward), links_filename_rev=str(reverse)
        )
        return list(map(set.intersection, read_links(forward), read_links(reverse)))


def project(
    corpus: Sequence[Labelled], targets: Sequence[Sequence[str]], links: Sequence[Links]
) -> Iterator[Labelled]:
    """The translations in which every span found a compact place of its own."""
    for sentence, tokens, pairs in zip(corpus, targets, links, strict=True):
        spans = []
        for start, end, kind in spans_of(sentence.tags):
            places = [target for source, target in pairs if start <= source < end and target < len(tokens)]
            if not places:
                break
            span = Span(min(places), max(places) + 1, kind)
            strays = any(
                span.start <= target < span.end and not start <= source < end for source, target in pairs
            )
            if strays or not -1 <= (span.end - span.start) - (end - start) <= _MOST_GROWTH:
                break
            spans.append(span)
        else:
            if spans:
                yield Labelled(tokens, tags_of(spans, len(tokens)))
