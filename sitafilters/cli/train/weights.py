"""sita-train weights."""

from pathlib import Path
from typing import Any

import click

from sitafilters.cli.base import PATH, Command
from sitafilters.cli.train._outputs import file_option


@click.command(cls=Command)
@click.argument("lists", nargs=-1, required=True, type=PATH)
@click.option("--moses-ini", type=PATH, required=True, help="The configuration that made the last list.")
@click.option("--reference", type=PATH, required=True, help="The dev set's translation, a sentence a line.")
@click.option("--segmenter", type=PATH, help="Joins the lists' pieces into words before they are scored.")
@file_option("The configuration to write, with the new weights.")
def command(out: Path, **inputs: Any) -> None:
    """Fit the weights of a Moses system to BLEU and chrF together, on its n-best lists of a dev set.

    Decode again with the result, and repeat with all the lists so far. Prints the scores of the lists' best
    translations under the old weights and the new.

    \b
    Example:
      moses -f run1.ini -n-best-list run1.list 100 distinct < dev.si
      sita-train weights --moses-ini run1.ini --reference dev.ta --out run2.ini run1.list
    """
    from sitafilters.training.tuning.weights import train_weights

    for when, (bleu, chrf) in train_weights(out=out, **inputs).items():
        click.echo(f"{when}\tBLEU {bleu:.2f}\tchrF {chrf:.2f}")
