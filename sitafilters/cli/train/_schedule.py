"""The options that every trainer with epochs takes."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])

COUNT = click.IntRange(min=1)

seed_option = click.option(
    "--seed", default=1, type=click.IntRange(0, 2**20), help="Fixes every random choice."
)
device_option = click.option("--device", default="auto", help="cpu, cuda, cuda:1, mps, ...")


def schedule_options(function: F) -> F:
    """Adds `epochs`, `patience`, `seed`, `device` and `checkpoint_minutes`."""
    for option in (
        click.option(
            "--checkpoint-minutes",
            default=5.0,
            type=click.FloatRange(min=0),
            help="Save a checkpoint beside OUT this often, between epochs. The same command resumes from it.",
        ),
        device_option,
        seed_option,
        click.option("--patience", default=8, type=COUNT, help="Stop after so many epochs without gain."),
        click.option("--epochs", type=COUNT, help="The most passes over the data.  [default: by method]"),
    ):
        function = option(function)
    return function
