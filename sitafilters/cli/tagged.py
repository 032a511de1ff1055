"""The forms in which the taggers write."""

from collections.abc import Callable

import click

from sitafilters.api.jsonl import format_json
from sitafilters.api.lines import Line
from sitafilters.formats.stream import Sentence, format_sentence
from sitafilters.text.escape import unescape

format_option = click.option(
    "--format",
    "form",
    type=click.Choice(["stream", "jsonl", "conll"]),
    default="stream",
    help="jsonl has character offsets into the raw line. conll has a token a line, then an empty line.",
)


def formatter(form: str, line: Callable[[str, Sentence], Line]) -> Callable[[str, Sentence], str]:
    """What writes a raw line's tagged sentence in this form. `line` puts the two together."""
    if form == "jsonl":
        return lambda text, sentence: format_json(line(text, sentence))
    if form == "conll":
        return lambda _, sentence: unescape("".join(map("{}\t{}\n".format, sentence.tokens, sentence.tags)))
    return lambda _, sentence: format_sentence(sentence)
