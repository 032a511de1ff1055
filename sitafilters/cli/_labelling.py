"""What the commands of the correction loop share."""

from pathlib import Path

import click

from sitafilters.cli.base import warn
from sitafilters.formats.conll import Labelled, Reading, read_conll
from sitafilters.formats.label_studio import read_export


def read_labelling(path: Path, reading: Reading, annotator: int | None = None) -> list[Labelled]:
    """Someone's labels, from Label Studio or from CoNLL."""
    if ".json" in map(str.lower, path.suffixes[-2:]):
        return read_export(path, annotator, warn)
    if annotator is not None:
        raise click.UsageError("--annotator needs a .json export from Label Studio")
    return read_conll(path, reading)
