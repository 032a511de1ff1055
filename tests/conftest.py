import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
BIN = Path(sys.executable).parent


@pytest.fixture(scope="session", autouse=True)
def commands_on_path():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", f"{BIN}{os.pathsep}{os.environ['PATH']}")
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
