"""sita-train corrections."""

from pathlib import Path

import click

from sitafilters.cli._labelling import read_labelling
from sitafilters.cli._reading import reading_options
from sitafilters.cli.base import PATH, Command, warn
from sitafilters.cli.train._corpus import corpus_option
from sitafilters.errors import SitaError
from sitafilters.formats.bio import valid_tags
from sitafilters.formats.conll import Labelled, Reading, read_conll, types_of, write_conll


@click.command(cls=Command)
@click.argument("corrected", type=PATH)
@click.option("--train", multiple=True, type=PATH, help="Refuse tags that these corpora lack. Repeatable.")
@click.option("--annotator", type=int, help="Take only the work of the Label Studio user with this ID.")
@corpus_option
@reading_options
def command(
    corrected: Path, train: tuple[Path, ...], annotator: int | None, out: Path, reading: Reading
) -> None:
    """Read corrected sentences back, as a corpus to train on.

    CORRECTED is Label Studio's JSON export, or the CoNLL file from `sita-train pick` with its tags edited.

    \b
    Example:
      sita-train corrections export.json --train seed.conll --out round1.conll
    """
    from sitafilters.training.tagging.targets import labels_of

    sentences = read_labelling(corrected, Reading(broken_tags=reading.broken_tags, report=warn), annotator)
    if train:
        known = set(labels_of([read_conll(path, reading) for path in train]))
        for number, (tokens, tags, _) in enumerate(sentences, 1):
            for token, tag in zip(tokens, tags, strict=True):
                if tag not in known:
                    raise SitaError(
                        f"{corrected}: sentence {number}: {token} has {tag}, a tag not in --train"
                    )
    tidy = valid_tags if types_of(sentences) else list
    write_conll(out, (Labelled(tokens, tidy(tags)) for tokens, tags, _ in sentences))
    warn(f"read {len(sentences):,} sentences")
