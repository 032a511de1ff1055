"""sita-translate. Trained systems are tried in test_make_targets.py."""

import os
import subprocess
from pathlib import Path

import pytest

DEMO = Path(__file__).parent.parent / "demo"
TRANSLATE = ["sita-translate", "-f", DEMO / "moses.ini"]


@pytest.fixture
def decoder(tmp_path, monkeypatch):
    """decoder(script) makes a shell script stand in for Moses."""

    def install(script):
        moses = tmp_path / "bin" / "moses"
        moses.parent.mkdir()
        moses.write_text(f"#!/bin/sh\n{script}\n")
        moses.chmod(0o755)
        monkeypatch.setenv("MOSES_HOME", str(tmp_path))

    return install


def test_each_sentence_is_decoded_alone_and_the_lines_are_kept(run, decoder):
    decoder("sed 's/./# &/'")
    output = run(*TRANSLATE, stdin="ඔහු ආවේය. ඇය ගියාය.\n\n \nඔහු ආවේය").stdout
    assert output == "# ඔහු ආවේය. # ඇය ගියාය.\n\n \n# ඔහු ආවේය\n"


def test_each_cell_is_decoded_alone_and_the_tabs_are_kept(run, decoder):
    decoder("sed 's/./# &/'")
    assert run(*TRANSLATE, stdin="\tඔහු\t\tඇය\t\n\t\n").stdout == "\t# ඔහු\t\t# ඇය\t\n\t\n"


def test_jobs_and_the_last_arguments_reach_moses(run, decoder, tmp_path):
    decoder(f'shift 2; echo "$@" > {tmp_path}/arguments; cat')
    run(*TRANSLATE, "-j", "2", "--", "-s", "50", "-v", "1", stdin="අද\n")
    assert (tmp_path / "arguments").read_text() == "-s 50 -v 1 -xml-input exclusive -threads 2\n"


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("echo no such table >&2; exit 3", "Moses failed with status 3: no such table"),
        ("sed 1d", "one line for each sentence"),
        ("exec sed p", "one line for each sentence"),
    ],
)
def test_a_failing_decoder_is_reported(run, decoder, script, message):
    decoder(script)
    result = run(*TRANSLATE, stdin="ඔහු අද ආවේය\n" * 10_000, check=False)
    assert result.returncode == 1
    assert message in result.stderr


def test_a_sentence_that_moses_dies_of_is_named_and_the_rest_translated(run, decoder):
    decoder("sed -u '/ඇය/Q9; s/./# &/'")
    result = run(*TRANSLATE, stdin="ඔහු\nඇය\nඅපි\n", check=False)
    assert (result.returncode, result.stdout) == (1, "# ඔහු\nඇය\n# අපි\n")
    assert "<stdin>:2: left untranslated: Moses failed with status 9" in result.stderr


def test_the_lines_before_a_bad_byte_are_translated(run, decoder):
    decoder("cat")
    result = run(*TRANSLATE, stdin=b"one\n\xff\n", check=False)
    assert (result.returncode, result.stdout) == (1, "one\n")
    assert "<stdin>:2:" in result.stderr


def test_a_missing_decoder_is_explained(run, tmp_path):
    environment = {**os.environ, "MOSES_HOME": str(tmp_path)}
    assert "set MOSES_HOME" in run(*TRANSLATE, env=environment, check=False).stderr


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_moses_answers_each_line_as_it_arrives(moses_home, jobs):
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8", "cwd": DEMO}
    with subprocess.Popen([*TRANSLATE, "--jobs", jobs], **options) as process:
        for _ in range(2):
            print("ලිපිය කොළඹට ලැබුණි. රැස්වීම පැවැත්වේ.", file=process.stdin, flush=True)
            assert process.stdout.readline() == "கடிதம் கொழும்புக்கு கிடைத்தது. கூட்டம் நடைபெறும்.\n"
    assert process.returncode == 0
