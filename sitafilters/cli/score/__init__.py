"""sita-score."""

from sitafilters.cli.base import Subcommands

command = Subcommands(
    __name__, help="Score an output against a reference.\n\n\b\nExample:\n  sita-score entities --help"
)
