"""What every command shares: one-line errors, Unix signals, and subcommands loaded on demand."""

import gc
import importlib
import os
import pkgutil
import signal
import sys
import warnings
from functools import lru_cache
from pathlib import Path
from typing import Any

import click

from sitafilters.cli import USUAL_GC_THRESHOLD
from sitafilters.cli.overwriting import guarded
from sitafilters.errors import SitaError, SitaWarning
from sitafilters.text.scripts import LANGUAGES

PATH = click.Path(path_type=Path)
LANGUAGE = click.Choice(LANGUAGES)
USER_ERRORS = (SitaError, OSError, ModuleNotFoundError)


def warn(message: str) -> None:
    """Say something on standard error, once however often it comes up."""
    say_once(f"{Path(sys.argv[0]).name}: {message}")


@lru_cache(1000)
def say_once(line: str) -> None:
    click.echo(line, err=True)


def describe(error: Exception) -> str:
    """One of the `USER_ERRORS` in a line."""
    if isinstance(error, ModuleNotFoundError):
        if error.name == "gensim" and sys.version_info >= (3, 14):
            return (
                "this needs gensim, which has no wheel for this Python; use Python 3.13, or wang2vec vectors"
            )
        return f"this needs {error.name}; install sitafilters with its `train` extra"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


class Command(click.Command):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.context_settings.setdefault("help_option_names", ["-h", "--help"])
        self.context_settings.setdefault("show_default", True)
        click.version_option(package_name="sitafilters", message="sitafilters %(version)s")(self)

    def invoke(self, ctx: click.Context) -> Any:
        with guarded(ctx):
            return super().invoke(ctx)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Python ignores SIGPIPE and click then exits 1. A filter under `| head` should just end.
        if hasattr(signal, "SIGPIPE"):
            signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        _show_our_warnings_in_a_line()
        try:
            _prepare_streams()
            return super().main(*args, **kwargs)
        except USER_ERRORS as error:
            warn(describe(error))
        finally:
            gc.freeze()  # or the interpreter goes over every object again on its way out
        sys.exit(1)


def _prepare_streams() -> None:
    """Python leaves a closed stream as None, and the next file opened would take its descriptor."""
    streams = sys.stdin, sys.stdout, sys.stderr
    for stream in streams:
        if stream is None:
            os.open(os.devnull, os.O_WRONLY)
        elif stream is not sys.stdin:
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    if sys.stdout is None:
        raise SitaError("standard output is closed")


def _show_our_warnings_in_a_line() -> None:
    usual = warnings.showwarning
    warnings.showwarning = lambda message, *rest, **more: (
        warn(str(message)) if isinstance(message, SitaWarning) else usual(message, *rest, **more)
    )


class Subcommands(Command, click.Group):
    """A group whose subcommands are the modules of a package, each with a `command`."""

    def __init__(self, package: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.package = package

    def invoke(self, ctx: click.Context) -> Any:
        gc.set_threshold(*USUAL_GC_THRESHOLD)  # A trainer's cycles can hold large tensors.
        return super().invoke(ctx)

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules(sys.modules[self.package].__path__)
        return sorted(module.name.replace("_", "-") for module in modules if not module.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(
            f"{self.package}.{cmd_name.replace('-', '_')}"
        ).command
        return command
