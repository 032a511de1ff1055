"""What `sita-score entities` and `sita-score tags` share: reading a tagger's output, and the report."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from sitafilters.cli._reading import reading_options
from sitafilters.cli.base import PATH
from sitafilters.errors import InputError, SitaError
from sitafilters.formats.conll import Labelled, Reading, read_conll
from sitafilters.formats.factors import split_factors
from sitafilters.formats.files import read_lines
from sitafilters.text.escape import unescape


def scoring_options(function: Callable[..., None]) -> Callable[..., None]:
    """Adds `gold`, `predicted`, `reading`, `details` and `as_json`."""
    for option in (
        reading_options,
        click.option("--json", "as_json", is_flag=True, help="Print everything, as JSON."),
        click.option(
            "--details",
            is_flag=True,
            help="Add accuracy, intervals, kinds of error and the confusion matrix.",
        ),
        click.argument("predicted", type=PATH, required=False),
        click.argument("gold", type=PATH),
    ):
        function = option(function)
    return function


def read_predicted(
    path: Path, corpus: Sequence[Labelled], reading: Reading, factor: int
) -> list[Sequence[str]]:
    """The tags of a CoNLL file, or that factor of a tagger's output, checked against the corpus."""
    lines = [line.partition("\t")[0] for line in read_lines(path)]
    tagged: list[Sequence[str]] = []
    if split_factors(next(filter(None, lines), "")):
        for number, line in enumerate(lines, 1):
            if factors := split_factors(line):
                tagged.append(list(map(unescape, factors[factor])))
            elif line.strip():
                raise InputError(path, number, "expected WORD|TAG for each token, with as many tags on each")
    else:
        # The corpus's own columns are for the corpus: a tagger adds its tags as the last.
        own = Reading(broken_tags=reading.broken_tags, report=reading.report)
        tagged = [sentence.tags for sentence in read_conll(path, own)]
    if len(tagged) != len(corpus):
        raise SitaError(f"{path}: has {len(tagged)} sentences, and the corpus has {len(corpus)}")
    for number, (tags, sentence) in enumerate(zip(tagged, corpus, strict=True), 1):
        if len(tags) != len(sentence.tags):
            raise SitaError(
                f"{path}: sentence {number} has {len(tags)} tokens, not {len(sentence.tags)}; "
                "tag the corpus's own tokens with --tokenized"
            )
    return tagged


def print_report(result: Mapping[str, Any], details: bool, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(result, ensure_ascii=False, indent=1))
        return
    for row in [*_scores(result), *(_details(result) if details else [])]:
        click.echo("\t".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row))


def _scores(result: Mapping[str, Any]) -> Iterator[Sequence[object]]:
    yield "type", "precision", "recall", "F1", "gold"
    for kind, score in result["types"].items():
        yield kind, score["precision"], score["recall"], score["f1"], score["gold"]
    if "errors" not in result:
        yield "accuracy", result["accuracy"]


def _details(result: Mapping[str, Any]) -> Iterator[Sequence[object]]:
    yield from [(), ("measure", "value", "95% from", "to")]
    for name, bounds in result["intervals"].items():
        yield name.replace("f1", "F1"), result[name], *bounds
    if "errors" in result:
        yield from [(), ("error", "spans"), *result["errors"].items()]
    confusion = result["confusion"]
    tags = sorted({*confusion, *(tag for row in confusion.values() for tag in row)})
    yield from [(), ("gold\\predicted", *tags)]
    for gold, row in confusion.items():
        yield gold, *(row.get(tag, 0) for tag in tags)
