"""The options that say how to read a labelled corpus."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from sitafilters.cli.base import warn
from sitafilters.formats.conll import Reading

COLUMN = click.IntRange(min=1)

input_column_option = click.option(
    "--input-column",
    "input_columns",
    type=COLUMN,
    multiple=True,
    help="A column that the tagger reads beside the word, such as a chunker's POS. May be repeated.",
)


def reading_options(function: Callable[..., None]) -> Callable[..., None]:
    """Adds the options, and hands them to the command as `reading`, with any `input_column_option`."""

    @click.option("--token-column", type=COLUMN, help="[default: 1, or 2 where rows are numbered]")
    @click.option("--tag-column", type=COLUMN, help="[default: the last, or UPOS in CoNLL-U]")
    @click.option(
        "--broken-tags",
        default="stop",
        type=click.Choice(["stop", "repair", "skip"]),
        help="Stop at a malformed or missing tag, repair it, or skip its sentence.",
    )
    @wraps(function)
    def command(
        token_column: int | None,
        tag_column: int | None,
        broken_tags: str,
        input_columns: tuple[int, ...] = (),
        **options: Any,
    ) -> None:
        function(reading=Reading(token_column, tag_column, input_columns, broken_tags, warn), **options)

    return command
