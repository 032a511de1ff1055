"""sita-score agreement."""

import json
from pathlib import Path

import click

from sitafilters.cli._labelling import read_labelling
from sitafilters.cli._reading import reading_options
from sitafilters.cli.base import PATH, Command, warn
from sitafilters.evaluation.agreement import agreement
from sitafilters.formats.conll import Reading


@click.command(cls=Command)
@click.argument("first", type=PATH)
@click.argument("second", type=PATH)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@reading_options
def command(first: Path, second: Path, as_json: bool, reading: Reading) -> None:
    """Cohen's kappa between two labellings, over the sentences that both hold.

    Each is a CoNLL file or Label Studio's JSON export. For spans, there is also the kappa over the tokens
    that either side puts in a span, and the exact-span F1.

    \b
    Example:
      sita-score agreement nimal.conll kavitha.conll
    """
    labellings = [read_labelling(path, reading) for path in (first, second)]
    measures = agreement(*labellings)
    if measures["sentences"] != min(map(len, labellings)):
        warn("each file has sentences that the other lacks or splits into other tokens; they do not count")
    if as_json:
        click.echo(json.dumps(measures, indent=1))
        return
    for name, value in measures.items():
        click.echo(f"{name}\t{'undefined' if value is None else round(value, 3 if 'kappa' in name else 2)}")
