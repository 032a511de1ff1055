"""Every command and subcommand shows an example of itself."""

import importlib
import tomllib

import click
import pytest
from conftest import ROOT

SCRIPTS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["scripts"]


def commands_under(name, command):
    yield name, command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for subcommand in command.list_commands(context):
            yield from commands_under(f"{name} {subcommand}", command.get_command(context, subcommand))


@pytest.mark.parametrize("script", SCRIPTS)
def test_help_has_an_example(script):
    module = importlib.import_module(SCRIPTS[script].partition(":")[0])
    for name, command in commands_under(script, module.command):
        text = command.get_help(click.Context(command, info_name=name))
        assert name in text.partition("Example")[2].partition("Options:")[0], name
