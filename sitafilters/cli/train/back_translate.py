"""sita-train back-translate."""

import shlex
from pathlib import Path

import click

from sitafilters.cli.base import PATH, Command
from sitafilters.cli.train._corpus import corpus_option, write_corpus
from sitafilters.formats.conll import read_conll


def _translator(_context: click.Context, _option: click.Parameter, value: str) -> list[str]:
    if value.endswith(".ini") and Path(value).is_file():
        return ["sita-translate", "--moses-ini", value]
    try:
        if words := shlex.split(value):
            return words
    except ValueError as error:
        raise click.BadParameter(str(error)) from error
    raise click.BadParameter("expected a moses.ini or a command")


@click.command(cls=Command)
@click.argument("corpus", type=PATH)
@click.option("--there", required=True, callback=_translator, help="Translates out of the corpus's language.")
@click.option("--back", required=True, callback=_translator, help="Translates back into it.")
@corpus_option
def command(corpus: Path, there: list[str], back: list[str], out: Path) -> None:
    """Paraphrase a CoNLL corpus by translating it there and back, with its entities protected.

    A translator is a moses.ini, which sita-translate runs, or any command that translates its standard
    input line by line.

    \b
    Example:
      sita-train back-translate --there si-ta/moses.ini --back ta-si/moses.ini --out more.conll train.conll
    """
    from sitafilters.training.tagging.back_translate import back_translate

    write_corpus(out, back_translate(read_conll(corpus), there, back))
