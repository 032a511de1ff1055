"""sita-train tagger."""

from pathlib import Path
from typing import Any

import click

from sitafilters.cli.base import Command
from sitafilters.cli.train._tagger import plan, tagger_options


@click.command(cls=Command)
@tagger_options
def command(out: Path, epochs: int | None, **options: Any) -> None:
    """Train a tagger on CoNLL corpora.

    A type that one corpus never labels is left open there, not learned as O.

    \b
    Example:
      sita-train tagger --train train.conll --dev dev.conll --out my-tagger
      sita-tag-ner --model my-tagger letter.si
    """
    from sitafilters.training.tagging.trainer import Trainer

    data, design, schedule = plan(out, epochs, options)
    trainer = Trainer(data)
    network, score = trainer.train(design, schedule)
    trainer.write(network, design, schedule, score, out)
    click.echo(f"{out}\t{score:.2f}")
