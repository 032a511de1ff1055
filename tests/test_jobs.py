"""--jobs, and splitting the input among processes from outside."""

import os
import select
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from conftest import ROOT

LETTERS = "".join((ROOT / "demo" / f"letter.{language}").read_text("utf-8") for language in ("si", "ta"))
TEXT = "".join(f"{number} {line}\n\n" for number, line in enumerate(LETTERS.splitlines() * 100))

needs_proc = pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="reads /proc")


def outcome(process):
    return process.returncode, process.stdout, process.stderr


def members(group):
    """The living processes of a process group."""
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, its_group = stat.read_text().rpartition(")")[2].split()[:3]
            if int(its_group) == group and state != "Z":
                found.append(int(stat.parent.name))
    return found


@contextmanager
def live_filter():
    """A filter with three workers that has answered a line. None of them may be left afterwards."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        ["sita-tokenize", "--jobs", "3"],
        **pipes,
        bufsize=0,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background shell ignores it
    ) as process:
        try:
            process.stdin.write(b"a,b\n")
            assert select.select([process.stdout], [], [], 60)[0]
            assert process.stdout.readline() == b"a , b\n"
            assert len(members(process.pid)) == 4
            yield process
            process.wait(60)
            deadline = time.monotonic() + 60
            while members(process.pid):
                assert time.monotonic() < deadline, "a worker was left behind"
                time.sleep(0.01)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def test_jobs_give_the_bytes_of_one_job(run):
    text = TEXT
    for command in ("sita-tag-ner", "sita-annotate-xml"):
        alone, shared = (run(command, "--jobs", jobs, stdin=text) for jobs in (1, 3))
        assert outcome(shared) == outcome(alone)
        text = alone.stdout
    assert text.count("\n") == TEXT.count("\n") and "translation=" in text


def test_a_warning_is_given_once(run):
    alone, shared = (run("sita-tag-ner", "--lang", "si", "-j", jobs, stdin=TEXT) for jobs in (1, 3))
    assert outcome(shared) == outcome(alone)
    assert shared.stderr.count("\n") == 1


@pytest.mark.parametrize("bad", [b"a|X-Y\n", b"\xff\n"])
def test_an_error_keeps_its_place(run, bad):
    lines = b"a|O\n" * 5000
    process = run("sita-annotate-xml", "-j", 3, stdin=lines + bad + lines + b"b|Y-Z\n", check=False)
    assert (process.returncode, process.stdout) == (1, "a\n" * 5000)
    assert process.stderr.startswith("sita-annotate-xml: <stdin>:5001: ") and process.stderr.count("\n") == 1


@needs_proc
def test_the_end_of_the_input_ends_the_workers():
    with live_filter() as process:
        assert process.communicate(b"last") == (b"last\n", b"")
        assert process.returncode == 0


@needs_proc
def test_ctrl_c_leaves_nothing():
    with live_filter() as process:
        os.killpg(process.pid, signal.SIGINT)
        assert b"Traceback" not in process.stderr.read()
        assert process.wait() != 0


@needs_proc
@pytest.mark.parametrize("signal_number", [signal.SIGTERM, signal.SIGKILL])
def test_a_killed_filter_leaves_nothing(signal_number):
    with live_filter() as process:
        process.send_signal(signal_number)
        assert process.stderr.read() == b""


@needs_proc
def test_a_closed_pipe_leaves_nothing():
    with live_filter() as process:
        process.stdout.close()
        process.stdin.write(b"more\n")
        assert (process.stderr.read(), process.wait()) == (b"", -signal.SIGPIPE)


@needs_proc
def test_a_dead_worker_is_an_error():
    with live_filter() as process:
        for worker in set(members(process.pid)) - {process.pid}:
            os.kill(worker, signal.SIGKILL)
        process.stdin.write(b"more\n")
        assert b"a worker process died (Killed)" in process.stderr.read()
        assert (process.wait(), process.stdout.read()) == (1, b"")


@needs_proc
def test_a_stalled_reader_stalls_the_input():
    with live_filter() as process:
        os.set_blocking(process.stdin.fileno(), False)
        accepted = 0
        while select.select([], [process.stdin], [], 1)[1]:
            accepted += process.stdin.write(b"word word word\n" * 4000) or 0
            assert accepted < 20 << 20
        process.kill()


@pytest.mark.skipif(not shutil.which("parallel"), reason="GNU parallel is absent")
def test_gnu_parallel_gives_the_same_bytes(run, tmp_path):
    pipe = "sita-tag-ner | sita-annotate-xml"
    block = len(TEXT.encode()) // 3 + 1000
    environment = {**os.environ, "PARALLEL_HOME": str(tmp_path)}
    split = run("parallel", "--pipe", "-k", "-j2", "--block", block, pipe, stdin=TEXT, env=environment)
    assert split.stdout == run("sh", "-c", pipe, stdin=TEXT).stdout
