"""sita-tag."""

from collections.abc import Iterator
from pathlib import Path

import click

from sitafilters.cli.base import PATH
from sitafilters.cli.pipe import filter_command, run_filter
from sitafilters.errors import SitaError
from sitafilters.formats.factors import split_factors
from sitafilters.formats.files import LONGEST_FILTERED_LINE
from sitafilters.formats.stream import format_tagged
from sitafilters.text.escape import escape
from sitafilters.text.tokenize import split_tokens, tokenize

Factors = list[list[str]]  # a line's words, then each kind of tag that they have


@filter_command
@click.option("--model", required=True, type=PATH, help="A folder from `sita-train tagger`.")
@click.option(
    "--tokenized", is_flag=True, help="The input is tokenized and escaped already; keep its tokens."
)
def command(files: tuple[Path, ...], encoding: str, model: Path, tokenized: bool) -> None:
    """Tag text with a trained model, in any language and tag set.

    Writes each token as WORD|TAG. A line that is tagged already keeps its tags and gains one more, and a
    model trained with --input-column reads the last of them.

    \b
    Example:
      sita-tag --model pos text.txt | sita-tag --model chunk
    """
    from sitafilters.tagging.sequence import SequenceTagger

    tagger = SequenceTagger.load(model)
    tagger.labels = list(map(escape, tagger.labels))
    split = split_tokens if tokenized else tokenize

    def parse(line: str) -> Factors:
        factors = split_factors(line) or [split(line)]
        if factors[0] and len(factors) <= tagger.inputs:
            form = "WORD" + "|TAG" * tagger.inputs
            raise SitaError(f"{model} reads {form}; tag the text with another model first")
        return factors

    def tokens_of(factors: Factors) -> list[str]:
        if not tagger.inputs:
            return factors[0]
        return list(map("|".join, zip(factors[0], *factors[-tagger.inputs :], strict=True)))

    def convert(lines: list[Factors]) -> Iterator[str]:
        for factors, tags in zip(lines, tagger.tag(list(map(tokens_of, lines))), strict=True):
            yield format_tagged(*factors, tags)

    run_filter(parse, convert, files, encoding, LONGEST_FILTERED_LINE)
