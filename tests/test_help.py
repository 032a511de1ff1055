"""Every command and subcommand shows an example of itself."""

import click
import pytest
from conftest import all_commands


@pytest.mark.parametrize(("name", "command"), list(all_commands()))
def test_help_has_an_example_and_a_version(name, command):
    text = command.get_help(click.Context(command, info_name=name))
    assert name in text.partition("Example")[2].partition("Options:")[0]
    assert "--version" in text
