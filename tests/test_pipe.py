"""What all filters promise, through the real commands."""

import gzip
import os
import select
import signal
import subprocess

import pytest

from sitafilters.formats.files import LONGEST_LINE

RAW_FILTERS = ["sita-tokenize", "sita-detokenize", "sita-tokenize-graphemes", "sita-tag-ner"]
STREAM_FILTERS = ["sita-strip-morph", "sita-lookup-ne", "sita-annotate-xml"]
LINE = "කොළඹට|B-LOCATION ගියා|O"


@pytest.mark.parametrize("command", RAW_FILTERS + STREAM_FILTERS)
def test_a_line_out_for_each_line_in(run, command):
    lines = run(command, stdin=f"\ufeff\r\n{LINE}\r\n\n \t\n{LINE}").stdout.split("\n")
    assert [bool(line) for line in lines] == [False, True, False, False, True, False]
    assert lines[1] == lines[4]
    assert run(command).stdout == ""


@pytest.mark.parametrize("lines", [2, 200_000])
def test_cr_ends_the_lines_of_a_file_without_lf(run, lines):
    assert run("sita-tokenize", stdin="one two\r" * lines).stdout == "one two\n" * lines


@pytest.mark.parametrize(("closing", "status"), [("<&-", 1), (">&-", 1), ("2>&-", 0)])
def test_a_closed_stream_is_named(run, closing, status):
    process = run("sh", "-c", f"sita-tokenize {closing}", stdin="a\n", check=False)
    assert process.returncode == status
    assert "put is closed" in process.stderr if status else process.stdout == "a\n"


def test_elsewhere_only_lf_ends_a_line(run):
    assert run("sita-tokenize", stdin="a\rb\u2028c\x85d\x0be\x0cf\n").stdout == "a b c d e f\n"


@pytest.mark.parametrize("command", ["sita-tag-ner", "sita-annotate-xml"])
def test_a_line_is_answered_before_the_next_arrives(command):
    with subprocess.Popen([command], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        for _ in range(2):
            process.stdin.write(f"{LINE}\n".encode())
            assert select.select([process.stdout], [], [], 60)[0]
            assert process.stdout.readline().endswith(b"\n")
        process.stdin.close()


def test_a_closed_pipe_ends_the_filter_quietly(tmp_path):
    (tmp_path / "long").write_text("කොළඹ ගාල්ල\n" * 100_000, encoding="utf-8")
    with subprocess.Popen(
        ["sita-tokenize", tmp_path / "long"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", -signal.SIGPIPE)


def test_utf8_in_any_locale(run):
    environment = {**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0"}
    assert run("sita-tokenize", stdin="කොළඹ.", env=environment).stdout == "කොළඹ .\n"
    assert "ලංකා" in run("sita-tokenize-graphemes", "--help", env=environment).stdout


def test_other_encodings(run):
    assert (
        run("sita-tokenize", "--encoding", "utf-16", stdin="கண்டி\r\nஊ".encode("utf-16")).stdout == "கண்டி\nஊ\n"
    )
    assert "not a text encoding" in run("sita-tokenize", "--encoding", "zip", check=False).stderr
    assert (
        run("sita-tokenize", "--encoding", "utf-16", stdin="ab\n".encode("utf-16-le"), check=False).returncode
        == 1
    )


@pytest.mark.parametrize("bad", [b"x\xff\nlater\n", "ක".encode()[:2]])
def test_a_bad_byte_stops_the_filter_after_the_lines_before_it(run, bad):
    process = run("sita-tokenize", stdin=b"one\ntwo\n" + bad, check=False)
    assert (process.returncode, process.stdout) == (1, "one\ntwo\n")
    assert process.stderr.startswith("sita-tokenize: <stdin>:3: the text is not valid utf-8; ")
    assert "--encoding" in process.stderr


@pytest.mark.parametrize(
    "bad",
    [
        "a|O b",
        "a|O|a",
        "a|O b|O|b|-",
        "a|X-Y",
        "<|O",
        "a|O\t0-1|lexicon|1|x",
        "a|O\t0-0|lexicon|1|x|y",
        "\tx",
    ],
)
def test_a_malformed_stream_line_stops_the_filter(run, bad):
    process = run("sita-annotate-xml", stdin=f"a|O\n{bad}\nb|O\n", check=False)
    assert (process.returncode, process.stdout) == (1, "a\n")
    assert process.stderr.startswith("sita-annotate-xml: <stdin>:2: ") and process.stderr.count("\n") == 1


@pytest.mark.parametrize("command", STREAM_FILTERS)
def test_raw_text_is_sent_to_the_tagger(run, command):
    assert "run sita-tag-ner first" in run(command, stdin="කොළඹ | ගාල්ල\n", check=False).stderr


def test_files_are_read_in_turn_and_named_in_errors(run, tmp_path):
    (tmp_path / "a").write_text("one")
    (tmp_path / "b.gz").write_bytes(gzip.compress(b"two\n"))
    process = run("sita-tokenize", "a", "-", "b.gz", "absent", stdin="mid\n", cwd=tmp_path, check=False)
    assert process.stdout == "one\nmid\ntwo\n"
    assert process.stderr == "sita-tokenize: absent: No such file or directory\n"


def test_an_endless_line_is_refused(run):
    process = run("sita-tokenize", stdin="a\n" + "x" * (LONGEST_LINE + 1), check=False)
    assert process.stdout == "a\n" and ":2: the line is longer than" in process.stderr


def test_a_line_without_end_is_refused_unread():
    with subprocess.Popen(
        ["sita-tokenize"], stdin=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0
    ) as process:
        with pytest.raises(BrokenPipeError):
            for _ in range(2 * LONGEST_LINE // 1000):
                process.stdin.write(b"x" * 1000)
        assert b":1: the line is longer than" in process.stderr.read()


@pytest.mark.parametrize("command", [*STREAM_FILTERS, "sita-detokenize"])
def test_a_line_that_escaping_has_lengthened_is_accepted(run, command):
    word = "&quot;" * 1_000_000
    assert run(command, stdin=f"{word}|O\n").stdout.count("\n") == 1
