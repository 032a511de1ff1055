"""sita-translate."""

import sys
from collections import deque
from itertools import chain, islice
from pathlib import Path
from typing import Any

import click

from sitafilters.api import Pipeline
from sitafilters.cli.annotation import lookup_options
from sitafilters.cli.base import PATH, warn
from sitafilters.cli.decoder import decode, find_moses
from sitafilters.cli.pipe import Batch, filter_command, jobs_wanted, map_batches
from sitafilters.errors import SitaError
from sitafilters.text.detokenize import detokenize
from sitafilters.text.sentences import split_sentences

_SPLIT_WORDS_MARK = b"# Trained on split words"


@filter_command
@click.option("-f", "--moses-ini", "ini", type=PATH, required=True, help="The decoder's configuration.")
@lookup_options
def command(files: tuple[Path, ...], encoding: str, ini: Path, **options: Any) -> None:
    """Translate raw Sinhala or Tamil text, a paragraph or sentence a line, by the filters and Moses.

    Moses is $MOSES_HOME/bin/moses, or else `moses` on the PATH. Anything after `--` is passed on to it.

    \b
    Example:
      sita-translate -f work/si-ta/retrained/tuned.ini --system work/si-ta/retrained/system letter.si
    """
    takes_pieces = _SPLIT_WORDS_MARK in ini.read_bytes()
    pipeline = Pipeline(**options, warn=warn)
    segmenter = system.segmenter if (system := pipeline.annotator.system) else None
    if takes_pieces and not segmenter:
        raise SitaError(f"{ini} was trained on split words: give its system folder with --system")

    passed_on = click.get_current_context().obj
    moses = [find_moses(), "-f", str(ini), "-xml-input", "exclusive", "-v", "0", *passed_on]
    if (jobs := jobs_wanted()) > 1:
        moses += ["-threads", str(jobs)]

    layouts: deque[list[int]] = deque()  # for each line in the decoder, how many sentences each cell has

    def annotate(batch: Batch) -> list[list[list[str]]]:
        lines = [list(map(split_sentences, line.split("\t"))) for line in batch.lines]
        markup = pipeline.annotate(chain.from_iterable(chain.from_iterable(lines)))
        return [[list(islice(markup, len(cell))) for cell in cells] for cells in lines]

    def sentences_of(cells: list[list[str]]) -> list[str]:
        layouts.append(list(map(len, cells)))
        return list(chain.from_iterable(cells))

    def write(decoded: list[str]) -> None:
        sentences = map(plain, decoded)
        click.echo("\t".join(" ".join(filter(None, islice(sentences, n))) for n in layouts.popleft()))

    def plain(decoded: str) -> str:
        tokens = " ".join(decoded.split())
        return detokenize((segmenter.join_line(tokens) if segmenter else tokens).split())

    with map_batches(annotate, files, encoding) as batches:
        decode(moses, map(sentences_of, chain.from_iterable(batches)), write)


def main() -> None:
    """click would take the decoder's options for more files."""
    arguments = sys.argv[1:]
    cut = arguments.index("--") if "--" in arguments else len(arguments)
    command(arguments[:cut], obj=arguments[cut + 1 :])
