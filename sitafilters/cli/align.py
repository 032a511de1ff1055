"""sita-align."""

import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import click

from sitafilters.aligning.aligner import LEAST_SCORE
from sitafilters.aligning.sources import pairs_in
from sitafilters.cli.base import warn
from sitafilters.cli.overwriting import STANDARD_INPUT, DataOutput
from sitafilters.cli.pipe import filter_command, jobs_wanted
from sitafilters.documents.reading import Options
from sitafilters.errors import SitaError
from sitafilters.formats.files import atomic_file
from sitafilters.formats.sentence_pairs import SentencePair, format_tsv
from sitafilters.formats.tmx import format_tmx, is_tmx

_FORMATS = {"tsv": format_tsv, "tmx": format_tmx}


@filter_command
@click.option("-o", "--out", type=DataOutput(), help="Write the pairs here.  [default: standard output]")
@click.option(
    "--format", "form", type=click.Choice(list(_FORMATS)), help="[default: tmx if --out ends so, or else tsv]"
)
@click.option("--min-score", type=click.FloatRange(0, 1), default=LEAST_SCORE, help="Leave out lower pairs.")
@click.option(
    "--clean",
    is_flag=True,
    help="For training: mend OCR's usual errors, and leave out pairs with damaged words or unequal figures.",
)
@click.option(
    "--unwrap/--no-unwrap",
    default=None,
    help="Join a text file's lines into sentences, or do not.  [default: if it looks wrapped]",
)
def command(
    files: tuple[Path, ...],
    encoding: str,
    out: Path | None,
    form: str | None,
    min_score: float,
    clean: bool,
    unwrap: bool | None,
) -> None:
    """Find the sentences that translate each other, and write Sinhala, a tab, Tamil, a tab and a score.

    FILES are a document and its translation, or folders of them, in any form that sita-extract reads.
    A TMX file is aligned already, and its units are passed on.

    \b
    Example:
      sita-align report.si.pdf report.ta.docx
      sita-align past-translations/ -o memory.tmx
    """
    if not files or STANDARD_INPUT in files:
        raise click.UsageError("name a document and its translation, a folder, or a TMX file")
    found = pairs_in(files, Options(encoding, jobs_wanted(), warn, unwrap))
    pairs: Iterator[SentencePair] = (pair for pair in found if pair.score >= min_score)
    if clean:
        from sitafilters.aligning.cleaning import cleaned

        pairs = cleaned(pairs)
    text = _FORMATS[form or ("tmx" if out and is_tmx(out) else "tsv")](_at_least_one(pairs))
    if out:
        with atomic_file(out) as file:
            file.writelines(text)
    else:
        sys.stdout.writelines(text)


def _at_least_one(pairs: Iterator[SentencePair]) -> Iterable[SentencePair]:
    if not (first := next(pairs, None)):
        raise SitaError("found no sentences that translate each other")
    return chain([first], pairs)
