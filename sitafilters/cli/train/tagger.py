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

    The tags may be entities, parts of speech, chunks or any others, in any language.

    \b
    Example:
      sita-train tagger --method crf --train train.conll --dev dev.conll --out my-tagger
      sita-tag --model my-tagger letter.si
    """
    from sitafilters.training.tagging.trainer import Trainer

    data, design, schedule = plan(out, epochs, options)
    trainer = Trainer(data)
    model, score = trainer.train(design, schedule)
    trainer.write(model, design, schedule, score, out)
    click.echo(f"{out}\t{score:.2f}")
