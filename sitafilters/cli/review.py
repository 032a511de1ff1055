"""sita-review."""

import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import click

from sitafilters.api import Pipeline
from sitafilters.cli.annotation import lookup_options
from sitafilters.cli.base import PATH, warn
from sitafilters.cli.overwriting import STANDARD_INPUT, FileOutput
from sitafilters.cli.pipe import Batch, filter_command, jobs_wanted, map_batches
from sitafilters.documents.kinds import kind_of
from sitafilters.documents.legacy_text import all_to_unicode
from sitafilters.documents.reading import Options, read_document
from sitafilters.formats.files import atomic_file, read_lines
from sitafilters.review.document import Paragraph, read_paragraphs, with_translation
from sitafilters.review.page import format_page, is_page
from sitafilters.review.terminal import coloured


@filter_command
@click.option(
    "-o", "--out", type=FileOutput(is_page), help="Write the page here.  [default: standard output]"
)
@click.option(
    "--color", "--colour", "colour", is_flag=True, help="Show the text in colour, and make no page."
)
@click.option(
    "--translation", type=PATH, help="A translation, line for line, to check and show beside the text."
)
@lookup_options
def command(
    files: tuple[Path, ...],
    encoding: str,
    out: Path | None,
    colour: bool,
    translation: Path | None,
    **options: Any,
) -> None:
    """Make a web page on which to check a document's names, and to save corrections as a glossary.

    The page is one file and works offline. The glossary that it saves includes those given here.

    \b
    Example:
      sita-review release.si -o release.html
    """
    if colour and out:
        raise click.UsageError("--color makes no page, so it takes no --out")
    if not out and not colour and sys.stdout.isatty():
        raise click.UsageError("name the page with --out, or use --color to see the names here")

    pipeline = Pipeline(**options, warn=warn)
    paragraphs: Iterator[Paragraph] = chain.from_iterable(
        _read(pipeline, path, encoding) for path in files or [STANDARD_INPUT]
    )
    if translation:
        paragraphs = with_translation(
            pipeline, paragraphs, translation, list(read_lines(translation, encoding))
        )
    if colour:
        for paragraph in paragraphs:
            click.echo(coloured(paragraph), color=True)
        return
    page = format_page(list(paragraphs), pipeline.annotator.glossary)
    if out:
        with atomic_file(out) as file:
            file.write(page)
    else:
        click.echo(page, nl=False)


def _read(pipeline: Pipeline, path: Path, encoding: str) -> Iterator[Paragraph]:
    if path != STANDARD_INPUT and kind_of(path) != "text":
        found = read_document(path, Options(encoding, jobs_wanted(), warn))
        for own, (_, unsure) in zip(
            read_paragraphs(pipeline, path, 1, [text for text, _ in found]), found, strict=True
        ):
            yield own._replace(damage=[*own.damage, *unsure])
        return

    def read(batch: Batch) -> list[Paragraph]:
        return read_paragraphs(pipeline, batch.source, batch.first_line, all_to_unicode(batch.lines, warn))

    with map_batches(read, [path], encoding) as batches:
        yield from chain.from_iterable(batches)
