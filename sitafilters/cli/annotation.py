"""The options that the three filters after the tagger share. They are keywords of `Pipeline`."""

import os
from collections.abc import Callable
from pathlib import Path

import click

from sitafilters.cli.base import PATH
from sitafilters.cli.pipe import language_option

Function = Callable[..., None]
Decorator = Callable[[Function], Function]


def glossaries_in_environment() -> list[Path]:
    return list(map(Path, filter(None, os.environ.get("SITA_GLOSSARY", "").split(os.pathsep))))


def _glossaries(
    _context: click.Context, _option: click.Parameter, given: tuple[Path, ...]
) -> tuple[Path, ...]:
    """Both add up: naming today's corrections must not switch the office's glossary off."""
    return (*glossaries_in_environment(), *given)


_MODEL_OPTIONS: list[Decorator] = [
    click.option(
        "--lexicon", type=PATH, help="A lexicon made by sita-train lexicon.  [default: the core lexicon]"
    ),
    click.option(
        "--morphology", type=PATH, multiple=True, help="A folder made by sita-train morphology. Repeatable."
    ),
    click.option("--cases", type=PATH, help="A folder made by sita-train cases."),
]
_STREAM_OPTIONS: list[Decorator] = [
    language_option,
    click.option(
        "-f",
        "--moses-ini",
        type=PATH,
        help="The decoder's configuration. Only what that decoder would get wrong is then marked.",
    ),
    click.option(
        "--system",
        type=PATH,
        envvar="SITA_SYSTEM",
        show_envvar=True,
        help="A folder made by sita-train system.  [default: the one for -f, made on first use]",
    ),
    click.option(
        "--tokenized",
        is_flag=True,
        expose_value=False,
        hidden=True,
        help="Accepted so that one set of flags serves the whole pipe. The stream's tokens are always kept.",
    ),
]
_glossary_option = click.option(
    "--glossary",
    "glossaries",
    type=PATH,
    multiple=True,
    callback=_glossaries,
    help="Your own spellings, which always win: a TSV, CSV or xlsx file. Repeatable; the last wins. "
    "Those in SITA_GLOSSARY are read first.",
)
_SPELLING_OPTIONS: list[Decorator] = [
    _glossary_option,
    click.option("--spellings", type=PATH, help="A folder made by sita-train spellings."),
]
_GUESSING_OPTIONS: list[Decorator] = [
    click.option("--ranker", type=PATH, help="A folder made by sita-train ranker, for unknown words."),
    click.option(
        "--lm", "language_model", type=PATH, help="A KenLM model of the target language, to rank forms."
    ),
    click.option(
        "--transliterate-unknown",
        is_flag=True,
        help="Transliterate the unknown words that nothing else explains.",
    ),
    click.option(
        "--treatments",
        default="",
        metavar="E1,E2,E3,E4",
        help="Use these published treatments of unknown names in place of the default.",
    ),
    click.option(
        "--one-translation", is_flag=True, help="Mark only the likeliest translation, as moses2 needs."
    ),
    click.option("--neighbours", type=PATH, help="A folder made by sita-train neighbours, for E3 and E4."),
]


def root_options(function: Function) -> Function:
    return _apply(_STREAM_OPTIONS + _MODEL_OPTIONS, function)


def name_options(function: Function) -> Function:
    return _apply(_SPELLING_OPTIONS + _MODEL_OPTIONS, function)


def lookup_options(function: Function) -> Function:
    return _apply(_STREAM_OPTIONS + _SPELLING_OPTIONS + _MODEL_OPTIONS + _GUESSING_OPTIONS, function)


def _apply(options: list[Decorator], function: Function) -> Function:
    for option in reversed(options):
        function = option(function)
    return function
