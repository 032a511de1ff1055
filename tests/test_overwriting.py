"""No command destroys a file. The tests walk every command, so a new one is covered as it is added."""

import os
import shutil
from importlib.metadata import version

import click
import pytest
from conftest import all_commands

from sitafilters.cli.overwriting import ModelOutput, Output, guarded
from sitafilters.errors import SitaError
from sitafilters.formats.model_folder import shipped, write_model

COMMANDS = dict(all_commands())
WRITERS = {
    name: (command, option)
    for name, command in COMMANDS.items()
    for option in command.params
    if isinstance(option.type, Output)
}


def guard(command, **params):
    with click.Context(command, info_name=command.name) as context:
        context.params = params
        with guarded(context):
            pass


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_that_writes_is_guarded(name):
    for option in COMMANDS[name].params:
        if "--out" in option.opts or (getattr(option, "help", None) or "").startswith("Write "):
            assert isinstance(option.type, Output), option.name
    assert type(COMMANDS[name]).invoke is not click.Command.invoke


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("content", ["කොළඹ\tB-LOC\n", '{"id": "1"}\n', "<!doctype html>\n<p>Ours"])
def test_a_users_file_is_never_replaced(name, content, tmp_path):
    command, option = WRITERS[name]
    (tmp_path / "ours").write_text(content, encoding="utf-8")
    for path in (tmp_path / "ours", tmp_path):
        with pytest.raises(SitaError, match="choose another"):
            guard(command, **{option.name: path})


@pytest.mark.parametrize("name", WRITERS)
def test_no_input_is_replaced_under_any_name(name, tmp_path):
    command, option = WRITERS[name]
    (folder := tmp_path / "folder").mkdir()
    (file := folder / "file").touch()
    (tmp_path / "soft").symlink_to(file)
    os.link(file, tmp_path / "hard")
    overlaps = [(file, tmp_path / "soft"), (file, tmp_path / "hard"), (folder, file), (file, folder)]
    for other in command.params:
        for read, written in overlaps if other is not option else ():
            with pytest.raises(SitaError, match="is also an input"):
                guard(command, **{other.name: [("TYPE", read)], option.name: written})


@pytest.mark.parametrize(
    "name", [name for name, (_, out) in WRITERS.items() if isinstance(out.type, ModelOutput)]
)
def test_a_model_of_another_kind_is_never_replaced(name, tmp_path):
    write_model(tmp_path, "toy", {}, description="")
    with pytest.raises(SitaError, match="holds a toy model"):
        guard(WRITERS[name][0], out=tmp_path)


def test_a_model_inside_another_is_never_replaced(tmp_path):
    write_model(tmp_path, "system", {}, description="")
    shutil.copytree(shipped("lexicon"), tmp_path / "inner")
    with pytest.raises(SitaError, match="is part of the model"):
        guard(COMMANDS["sita-train lexicon"], out=tmp_path / "inner")


def test_a_command_replaces_its_own_output_until_someone_edits_it(run, tmp_path):
    (tmp_path / "list").write_text("කොළඹ,கொழும்பு\n", encoding="utf-8")
    command = ["sita-train", "list-corpus", "--from", "si", "--out", tmp_path / "out", tmp_path / "list"]
    for _ in range(2):
        run(*command)
    (tmp_path / "out").write_text("edited")
    assert "will not replace" in run(*command, check=False).stderr
    assert (tmp_path / "out").read_text() == "edited"


@pytest.mark.parametrize(
    "line",
    [
        "sita-tokenize f >> f",
        "sita-tokenize < f >> f",
        "sita-hide-names --names f missing.si",
        "sita-hide-names --names f < f",
        "sita-hide-names --names f >> f",
        "printf '\\377' | sita-hide-names --names f",
        "SITA_GLOSSARY=f sita-review -o f",
    ],
)
def test_a_command_line_that_would_lose_a_file_is_refused(run, tmp_path, line):
    (tmp_path / "f").write_text('{"XQ1Z": "name"}\n')
    process = run("sh", "-c", line, cwd=tmp_path, check=False, timeout=60)
    assert (process.returncode, process.stderr.count("\n")) == (1, 1)
    assert (tmp_path / "f").read_text() == '{"XQ1Z": "name"}\n'


def test_the_version_is_shown(run):
    assert run("sita-tokenize", "--version").stdout == f"sitafilters {version('sitafilters')}\n"
