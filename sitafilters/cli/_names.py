"""The options that the transliteration commands share."""

import click

from sitafilters.cli.base import LANGUAGE, PATH

target_option = click.option("--to", "target", type=LANGUAGE, required=True, help="The script to write.")
kind_option = click.option(
    "--type",
    "kind",
    type=click.Choice(["PERSON", "LOCATION"], case_sensitive=False),
    metavar="[PERSON|LOCATION]",
    default="PERSON",
    help="What the names are of.",
)
model_option = click.option("--model", type=PATH, help="Spell with this model, not the shipped one.")
