"""sita-train pick."""

import re
from collections import Counter
from pathlib import Path

import click

from sitafilters.cli._reading import reading_options
from sitafilters.cli.base import PATH, Command, warn
from sitafilters.cli.overwriting import DataOutput
from sitafilters.cli.train._schedule import COUNT
from sitafilters.errors import SitaError
from sitafilters.formats.conll import Reading, read_conll, write_conll
from sitafilters.formats.label_studio import interface_beside, write_tasks

_CONFIDENCE = re.compile(r"0(\.\d+)?|1(\.0+)?")


class _Picked(DataOutput):
    def written(self, path: Path) -> list[Path]:
        return [path, interface_beside(path)] if _is_json(path) else [path]


def _is_json(path: Path) -> bool:
    return path.suffix.lower() == ".json"


@click.command(cls=Command)
@click.argument("labelled", type=PATH)
@click.option("--count", default=100, type=COUNT, help="Sentences to pick.")
@click.option(
    "--train",
    multiple=True,
    type=PATH,
    help="A corpus that is already right: its sentences are passed over, and its tags offered. Repeatable.",
)
@click.option(
    "--out", required=True, type=_Picked(), help="Label Studio tasks if it ends in .json, else CoNLL."
)
@reading_options
def command(labelled: Path, count: int, train: tuple[Path, ...], out: Path, reading: Reading) -> None:
    """Pick the sentences most worth correcting from the output of `sita-train gssl`.

    Beside Label Studio tasks goes an .xml file, to paste into the project's labelling interface.

    \b
    Example:
      sita-train pick labelled.conll --train seed.conll --count 100 --out round1.json
    """
    from sitafilters.training.gssl.picking import pick

    sentences = read_conll(labelled)
    if not all(map(_CONFIDENCE.fullmatch, {note for one in sentences for note in one.notes or [""]})):
        raise SitaError(f"{labelled}: expected a confidence from 0 to 1 before each tag, as gssl writes")
    done = [sentence for path in train for sentence in read_conll(path, reading)]
    if not (picked := pick(sentences, done, count)):
        raise SitaError(f"{labelled}: every sentence is already in --train")
    if _is_json(out):
        tags = Counter(tag for sentence in [*sentences, *done] for tag in sentence.tags)
        write_tasks(out, picked, tags)
        warn(f"the labelling interface is in {interface_beside(out)}")
    else:
        write_conll(out, picked)
    warn(f"picked {len(picked):,} sentences, {sum(len(sentence.tokens) for sentence in picked):,} tokens")
