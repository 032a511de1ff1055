import importlib
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import click
import pytest

ROOT = Path(__file__).parent.parent
BIN = Path(sys.executable).parent


def all_commands():
    """The name and click command of every script and subcommand."""
    scripts = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["scripts"]
    for name, entry in scripts.items():
        command = importlib.import_module(entry.partition(":")[0]).command
        yield name, command
        if isinstance(command, click.Group):
            context = click.Context(command)
            for subcommand in command.list_commands(context):
                yield f"{name} {subcommand}", command.get_command(context, subcommand)


@pytest.fixture(scope="session", autouse=True)
def commands_on_path(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", f"{BIN}{os.pathsep}{os.environ['PATH']}")
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        for variable in ("SITA_SYSTEM", "SITA_GLOSSARY"):
            patch.delenv(variable, raising=False)
        yield


@pytest.fixture(scope="session")
def run():
    """run("sita-tokenize", stdin="...") gives the finished process, with its output as text."""

    def run(*command, stdin="", check=True, **options):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        process = subprocess.run(list(map(str, command)), input=data, capture_output=True, **options)
        process.stdout, process.stderr = process.stdout.decode(), process.stderr.decode()
        assert "Traceback" not in process.stderr, process.stderr
        assert not check or process.returncode == 0, process.stderr
        return process

    return run


@pytest.fixture(scope="session")
def data_dir():
    path = Path(os.environ.get("SITA_DATA", ROOT.parent / "shared" / "data"))
    if not path.is_dir():
        pytest.skip("the corpora are absent: set SITA_DATA")
    return path


@pytest.fixture(scope="session")
def moses_home():
    if home := os.environ.get("MOSES_HOME"):
        return Path(home)
    if decoder := shutil.which("moses"):
        return Path(decoder).resolve().parent.parent
    pytest.skip("Moses is absent: set MOSES_HOME or put moses on PATH")
