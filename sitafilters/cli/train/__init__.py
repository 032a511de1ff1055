"""sita-train."""

from sitafilters.cli.base import Subcommands

command = Subcommands(
    __name__,
    help="Train a model.\n\n\b\nExample:\n  sita-train tagger --train train.conll --dev dev.conll --out DIR",
)
