"""sita-train language-model."""

from pathlib import Path
from typing import Any

import click

from sitafilters.cli.base import PATH, Command
from sitafilters.cli.train._outputs import model_option
from sitafilters.cli.train._schedule import COUNT, schedule_options


@click.command(cls=Command)
@click.argument("texts", nargs=-1, required=True, type=PATH)
@click.option("--width", default=256, type=COUNT, help="Units in each layer and direction.")
@model_option("language-model")
@schedule_options
def command(texts: tuple[Path, ...], width: int, out: Path, epochs: int | None, **timing: Any) -> None:
    """Learn an ELMo-style language model over graphemes, for a tagger to build on.

    \b
    Example:
      sita-train language-model --out elmo-si news.si.xz
      sita-train tagger --language-model elmo-si --train train.conll --dev dev.conll --out my-tagger
    """
    from sitafilters.training.epochs import Schedule
    from sitafilters.training.vectors.elmo import train_language_model

    train_language_model(texts, width, Schedule(epochs or 3, **timing).resumable(out, texts, width), out)
