"""sita-train list-corpus."""

from pathlib import Path

import click

from sitafilters.cli.base import LANGUAGE, PATH, Command
from sitafilters.cli.train._outputs import file_option
from sitafilters.formats.files import atomic_file
from sitafilters.formats.lists import read_all_pairs
from sitafilters.text.scripts import Language, other
from sitafilters.text.tokenize import tokenize


@click.command(cls=Command)
@click.argument("lists", nargs=-1, required=True, type=PATH)
@click.option("--from", "source", type=LANGUAGE, required=True, help="The language of the first column.")
@file_option("The file to write.")
def command(lists: tuple[Path, ...], source: Language, out: Path) -> None:
    """Turn bilingual lists into training data: tokenized pairs, tab-separated, each once.

    \b
    Example:
      sita-train list-corpus --from si --out lists.tsv towns.csv dictionary.tsv
    """
    rows = (
        "\t".join(" ".join(tokenize(pair.side(language))) for language in (source, other(source)))
        for pair in read_all_pairs(lists)
    )
    with atomic_file(out) as file:
        file.writelines(f"{row}\n" for row in dict.fromkeys(rows))
