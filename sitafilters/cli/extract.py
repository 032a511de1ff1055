"""sita-extract."""

from itertools import chain
from pathlib import Path

import click

from sitafilters.cli.base import warn
from sitafilters.cli.overwriting import STANDARD_INPUT, DataOutput
from sitafilters.cli.pipe import filter_command, jobs_wanted, map_batches
from sitafilters.documents.kinds import kind_of
from sitafilters.documents.reading import Options, Paragraph, read_document, read_plain
from sitafilters.formats.files import atomic_file
from sitafilters.text.damage import WRONG_ENCODING, is_damaged, is_misread
from sitafilters.text.scripts import language_of


@filter_command
@click.option("-o", "--out", type=DataOutput(), help="Write the text here.  [default: standard output]")
@click.option(
    "--unwrap/--no-unwrap",
    default=None,
    help="Join every line of a text file that ends in no stop, or join none.  [default: if it looks wrapped]",
)
def command(files: tuple[Path, ...], encoding: str, out: Path | None, unwrap: bool | None) -> None:
    """Turn a PDF, a Word file or legacy-font text into clean Unicode, a paragraph a line.

    A table's cells have tabs between them. A page without sound text is read by OCR, which needs Tesseract.

    \b
    Example:
      sita-extract circular.pdf | sita-tag-ner
    """
    options = Options(encoding, jobs_wanted(), warn, unwrap)
    text = "".join(
        f"{paragraph.text}\n" for path in files or [STANDARD_INPUT] for paragraph in _read(path, options)
    )
    if out:
        with atomic_file(out) as file:
            file.write(text)
    else:
        click.echo(text, nl=False)


def _read(path: Path, options: Options) -> list[Paragraph]:
    if path == STANDARD_INPUT:
        with map_batches(lambda batch: batch.lines, [path], options.encoding) as batches:
            paragraphs = read_plain(list(chain.from_iterable(batches)), options)
    else:
        paragraphs = read_document(path, options)
    if unsure := sum(len(paragraph.unsure) for paragraph in paragraphs):
        warn(f"{path}: OCR was unsure of {unsure} words in names and figures; sita-review points them out")
    if any(is_misread(paragraph.text) for paragraph in paragraphs):
        warn(f"{path}: some text {WRONG_ENCODING}; save it again from the original, as UTF-8")
    if kind_of(path) != "pdf" and any(language_of(text) and is_damaged(text) for text, _ in paragraphs):
        warn(f"{path}: some lines are damaged beyond repair; extract the PDF that they came from")
    return paragraphs
