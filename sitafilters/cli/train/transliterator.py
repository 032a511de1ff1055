"""sita-train transliterator."""

from pathlib import Path
from typing import Any

import click

from sitafilters.cli._names import target_option
from sitafilters.cli.base import PATH, Command
from sitafilters.cli.train._outputs import model_option
from sitafilters.cli.train._schedule import schedule_options
from sitafilters.text.scripts import Language

Paths = tuple[Path, ...]


@click.command(cls=Command)
@target_option
@click.option("--persons", type=PATH, multiple=True, help="A bilingual list of people's names.")
@click.option("--places", type=PATH, multiple=True, help="A bilingual list of place names.")
@click.option("--dev-persons", type=PATH, multiple=True, help="People's names to choose the best epoch by.")
@click.option("--dev-places", type=PATH, multiple=True, help="Place names to choose the best epoch by.")
@model_option("transliterator")
@schedule_options
def command(
    target: Language,
    persons: Paths,
    places: Paths,
    dev_persons: Paths,
    dev_places: Paths,
    out: Path,
    epochs: int | None,
    **timing: Any,
) -> None:
    """Learn to spell names in the other script. Each list option may be repeated.

    Pairs that are translations or mismatches are passed over. Without a dev list, one name in
    twenty is held out.

    \b
    Example:
      sita-train transliterator --to ta --persons staff.tsv --places villages.csv --out si-ta
    """
    if not persons and not places:
        raise click.UsageError("give --persons, --places or both")
    from sitafilters.training.epochs import Schedule
    from sitafilters.training.transliteration.trainer import EPOCHS, train_transliterator

    train = {"PERSON": persons, "LOCATION": places}
    dev = {"PERSON": dev_persons, "LOCATION": dev_places}
    train_transliterator(target, train, dev, out, Schedule(epochs or EPOCHS, **timing))
