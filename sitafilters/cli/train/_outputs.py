"""The trainers' --out option."""

from collections.abc import Callable
from typing import Any

import click

from sitafilters.cli.overwriting import DataOutput, ModelOutput


def model_option(kind: str) -> Callable[[Any], Any]:
    return click.option("--out", required=True, type=ModelOutput(kind), help=f"The {kind} folder to write.")


def file_option(description: str) -> Callable[[Any], Any]:
    return click.option("--out", required=True, type=DataOutput(), help=description)
