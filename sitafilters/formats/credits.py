"""Credits for training data, from a table kept beside the training scripts."""

import os
from collections.abc import Iterable
from pathlib import Path

from sitafilters.errors import InputError
from sitafilters.formats.files import read_lines
from sitafilters.formats.model_folder import Source


def credited(paths: Iterable[Path]) -> list[Source]:
    """The files as sources, credited by the table that SITA_CREDITS names: path pattern, credit, licence."""
    rows = []
    if table := os.environ.get("SITA_CREDITS"):
        for number, line in enumerate(read_lines(Path(table)), 1):
            if line.count("\t") == 2:
                rows.append(line.split("\t"))
            elif line.strip():
                raise InputError(
                    table, number, "expected a path pattern, a credit and a licence, with tabs between"
                )
    return [
        next(
            (Source(path, credit, licence) for pattern, credit, licence in rows if path.match(pattern)),
            Source(path),
        )
        for path in paths
    ]
