"""Placeholders and constraints."""

import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitafilters.formats.placeholders import hide, restore

DEMO = Path(__file__).parent.parent / "demo"
HIDDEN = {"XQ100Z": "கண்டி", "XQ101Z": "காலி"}

texts = st.lists(st.sampled_from(["X", "Q", "Z", "q", "1", " ", "XQ100Z", "xq 7 z", "ක"])).map("".join)


@given(texts, texts, texts)
def test_text_that_looks_like_a_placeholder_survives(before, translation, after):
    line, hidden = hide(f"{before}නම{after}", [(len(before), len(before) + 2, translation)])
    assert restore(line, hidden) == (before + translation + after, [])


@pytest.mark.parametrize(
    ("translated", "restored", "problem"),
    [
        ("xq 101 z, XQ100Zயில்", "காலி, கண்டியில்", None),
        ("XQ100Z", "கண்டி [காலி]", "lost XQ101Z (காலி)"),
        ("XQ100Z XQ101Z XQ100Z", "கண்டி காலி கண்டி", "XQ100Z (கண்டி) 2 times"),
        ("XQ100Z XQ101Z XQ9Z", "கண்டி காலி XQ9Z", "XQ9Z, which this line did not have"),
    ],
)
def test_what_an_engine_does_to_placeholders(translated, restored, problem):
    line, problems = restore(translated, HIDDEN)
    assert line == restored
    assert [problem in each for each in problems] == [True] * bool(problem)


def test_faults_are_reported_by_line(run, tmp_path):
    names = ["--names", tmp_path / "names"]
    first, second = run("sita-hide-names", *names, stdin="ඔහු කොළඹට ගියා\nඇය යාපනයට ගියා\n").stdout.splitlines()

    lost = run("sita-restore-names", *names, stdin=f"{first}\nசென்றாள்\n")
    assert lost.stdout == "ඔහු கொழும்புக்கு ගියා\nசென்றாள் [யாழ்ப்பாணத்திற்கு]\n"
    assert "line 2: the engine lost" in lost.stderr
    assert run("sita-restore-names", *names, "--strict", stdin=f"{first}\n\n", check=False).returncode == 1

    skipped = run("sita-restore-names", *names, stdin=f"{second}\n", check=False)
    assert skipped.returncode == 1
    assert "which this line did not have" in skipped.stderr
    assert "wrote 1 lines for the 2" in skipped.stderr
    assert "more lines" in run("sita-restore-names", *names, stdin="a\nb\nc\n", check=False).stderr


def test_a_live_pipe_answers_each_line_and_ignores_an_old_names_file(tmp_path):
    (tmp_path / "names").write_text('{"XQ1Z": "old"}\n')
    pipe = "sita-hide-names --names names | sita-restore-names --names names --strict"
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8", "cwd": tmp_path}
    with subprocess.Popen(pipe, shell=True, **options) as process:
        for source, name in [("කොළඹට", "கொழும்புக்கு"), ("මහනුවරට", "கண்டிக்கு")]:
            print(f"ඔහු {source} ගියා", file=process.stdin, flush=True)
            assert process.stdout.readline() == f"ඔහු {name} ගියා\n"
    assert process.returncode == 0


def test_the_names_file_never_replaces_a_document(run, tmp_path):
    (tmp_path / "doc.si").write_text("කොළඹ\n", encoding="utf-8")
    for command in ["sita-hide-names", "sita-restore-names"]:
        assert run(command, "--names", tmp_path / "doc.si", stdin="a\n", check=False).returncode == 1
    assert (tmp_path / "doc.si").read_text(encoding="utf-8") == "කොළඹ\n"


def test_no_name_takes_in_a_tab(run, tmp_path):
    names = ["--names", tmp_path / "names"]
    text = "සුනිල් පෙරේරා\tනිමල් සිල්වා\t25\nනුවර\tඑළිය\t\tකොළඹ\tසිට\n"
    lines = run("sita-restore-names", *names, stdin=run("sita-hide-names", *names, stdin=text).stdout).stdout
    assert lines.startswith("சுனில் பெரேரா\tநிமல் சில்வா\t25\n") and lines.count("\t") == text.count("\t")


def test_the_round_trip_through_moses(run, moses_home, tmp_path):
    pipe = """sita-split-sentences release.si | sita-hide-names --names "$1" | sita-tokenize |
        "$2" -f moses.ini -v 0 | sita-detokenize | sita-restore-names --names "$1" --strict |
        sita-split-sentences --reverse"""
    arguments = [tmp_path / "names", moses_home / "bin" / "moses"]
    lines = run("bash", "-o", "pipefail", "-c", pipe, "-", *arguments, cwd=DEMO).stdout.splitlines()
    assert len(lines) == 7
    assert lines[2].endswith("கடிதம் நேற்று கொழும்புக்கு கிடைத்தது.")


def test_constraints_follow_the_sentence_after_tabs(run):
    output = run("sita-constraints", stdin="ඔහු\tකොළඹට\rගියා\n\nඔහු ගියා\n").stdout
    assert output == "ඔහු කොළඹට ගියා\tகொழும்புக்கு\n\nඔහු ගියා\n"
