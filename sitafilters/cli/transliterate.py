"""sita-transliterate."""

from pathlib import Path

import click

from sitafilters.cli._names import kind_option, model_option, target_option
from sitafilters.cli.pipe import filter_command, run_filter
from sitafilters.text.scripts import Language, other


@filter_command
@target_option
@kind_option
@click.option("--nbest", type=click.IntRange(1, 100), default=1, help="The most candidates for a name.")
@model_option
def command(
    target: Language, kind: str, nbest: int, model: Path | None, files: tuple[Path, ...], encoding: str
) -> None:
    """Spell names, one a line, in the other script: candidates best first, with tabs between.

    Initials go by their letter names. Digits, Latin letters and punctuation are copied.
    A name that cannot be spelt gives an empty line.

    \b
    Example:
      echo 'ඩබ්ලිව්.එම්. සමන්පාල' | sita-transliterate --to ta --nbest 3
    """
    from sitafilters.languages.grammar import grammar_of, translations
    from sitafilters.transliteration.transliterator import Transliterator

    letters = translations(grammar_of(other(target)).letters, grammar_of(target).letters)
    transliterator = Transliterator(target, model, lambda key: list(letters.get(key, {}).items()))

    def convert(names: list[str]) -> list[str]:
        return [
            "\t".join([text for text, _ in spellings])
            for spellings in transliterator.transliterate(names, kind, nbest)
        ]

    run_filter(lambda line: " ".join(line.split()), convert, files, encoding)
