"""The options that the three filters after the tagger share. They are keywords of `Pipeline`."""

import os
from collections.abc import Callable
from pathlib import Path

import click

from sitafilters.cli.base import PATH
from sitafilters.cli.pipe import language_option

_TREATMENTS = ("E1", "E2", "E3", "E4")

Function = Callable[..., None]
Decorator = Callable[[Function], Function]


def _treatments(_context: click.Context, _option: click.Parameter, text: str | None) -> frozenset[str]:
    chosen = frozenset((text or "").upper().replace("+", " ").replace(",", " ").split())
    if not chosen.issubset(_TREATMENTS):
        raise click.BadParameter(f"choose among {', '.join(_TREATMENTS)}")
    return chosen


def _glossaries(
    _context: click.Context, _option: click.Parameter, given: tuple[Path, ...]
) -> tuple[Path, ...]:
    """Both add up: naming today's corrections must not switch the office's glossary off."""
    return (*map(Path, filter(None, os.environ.get("SITA_GLOSSARY", "").split(os.pathsep))), *given)


_ROOT_OPTIONS: list[Decorator] = [
    language_option,
    click.option(
        "--lexicon", type=PATH, help="A lexicon made by sita-train lexicon.  [default: the core lexicon]"
    ),
    click.option(
        "--system",
        type=PATH,
        envvar="SITA_SYSTEM",
        show_envvar=True,
        help="A folder made by sita-train system. Only what that decoder would get wrong is then marked.",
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
_LOOKUP_OPTIONS: list[Decorator] = [
    _glossary_option,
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
        callback=_treatments,
        metavar="E1,E2,E3,E4",
        help="Use these published treatments of unknown names in place of the default.",
    ),
    click.option("--neighbours", type=PATH, help="A folder made by sita-train neighbours, for E3 and E4."),
]


def root_options(function: Function) -> Function:
    return _apply(_ROOT_OPTIONS, function)


def lookup_options(function: Function) -> Function:
    return _apply(_ROOT_OPTIONS + _LOOKUP_OPTIONS, function)


def _apply(options: list[Decorator], function: Function) -> Function:
    for option in reversed(options):
        function = option(function)
    return function
