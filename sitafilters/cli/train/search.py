"""sita-train search."""

from pathlib import Path
from typing import Any

import click

from sitafilters.cli.base import Command
from sitafilters.cli.train._schedule import COUNT
from sitafilters.cli.train._tagger import assignments, plan, tagger_options

_SEARCHABLE = "learning_rate batch_tokens dropout graphemes width hidden layers window context l1 l2".split()


def _space(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> dict[str, list[Any]]:
    options = {other.name: other for other in context.command.params}
    space = {}
    for flag, choices in assignments(context, option, values):
        if (name := flag.replace("-", "_")) not in _SEARCHABLE:
            raise click.BadParameter(f"choose from {', '.join(_SEARCHABLE).replace('_', '-')}")
        space[name] = [options[name].type(choice, option, context) for choice in choices.split(",")]
    return space


@click.command(cls=Command)
@click.option("--sampler", default="bayesian", type=click.Choice(["bayesian", "random", "grid"]))
@click.option("--trials", default=20, type=COUNT, help="A grid ends sooner if it is smaller.")
@click.option(
    "--try",
    "space",
    multiple=True,
    callback=_space,
    metavar="OPTION=A,B,...",
    help="Values to choose from. May be repeated.  [default: by method]",
)
@tagger_options
def command(
    sampler: str, trials: int, space: dict[str, list[Any]], out: Path, epochs: int | None, **options: Any
) -> None:
    """Search for a tagger's best settings on dev, and keep the best model.

    Prints each trial's score and options, best first.

    \b
    Example:
      sita-train search --train train.conll --dev dev.conll --out my-tagger \\
        --sampler grid --try hidden=64,128 --try dropout=0.3,0.5
    """
    from sitafilters.training.tagging.search import SPACES, search
    from sitafilters.training.tagging.trainer import Trainer

    data, design, schedule = plan(out, epochs, options, sampler, space)
    results = search(Trainer(data), design, schedule, space or SPACES[design.method], sampler, trials, out)
    for score, settings in results:
        flags = " ".join(f"--{name.replace('_', '-')} {value}" for name, value in settings.items())
        click.echo(f"{score:.2f}\t{flags}")
