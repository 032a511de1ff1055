"""`map` over forked workers, for `--jobs`: in order, a few tasks ahead at most, and never outliving us.

The pools of the standard library read their tasks ahead without limit, hold back an answer while they
wait for more input, and hang if a worker is killed in the middle of one.
"""

import io
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, redirect_stderr, suppress
from multiprocessing.connection import Connection
from queue import LifoQueue, Queue
from typing import Generic, TypeVar

from sitafilters.cli.base import USER_ERRORS, describe, say_once
from sitafilters.errors import SitaError

Task = TypeVar("Task")
Result = TypeVar("Result")

# Ctrl-C is for the main thread to handle. SIGPIPE from a dead worker's socket would end us without a word.
_MAIN_THREAD_SIGNALS = {signal.SIGINT, signal.SIGPIPE}


class _Worker(Generic[Task, Result]):
    """A fork of this process, so it has `work` and its models without loading or pickling them."""

    def __init__(self, work: Callable[[Task], Result]) -> None:
        context = multiprocessing.get_context("fork")
        self._connection, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(work, theirs), daemon=True)
        self._process.start()
        theirs.close()

    def ask(self, task: Task) -> tuple[Result | SitaError, str]:
        """The result or the error, and what the work wrote to standard error."""
        try:
            self._connection.send(task)
            answer: tuple[Result | SitaError, str] = self._connection.recv()
        except (EOFError, OSError):
            self._process.join()
            code = self._process.exitcode or 0
            cause = signal.strsignal(-code) if code < 0 else f"exit status {code}"
            return SitaError(f"a worker process died ({cause}), so the output is incomplete"), ""
        return answer

    def stop(self) -> None:
        self._process.kill()
        self._process.join()


def _serve(work: Callable[[Task], Result], connection: Connection) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            task = connection.recv()
            result: Result | SitaError
            with redirect_stderr(io.StringIO()) as warnings:
                try:
                    result = work(task)
                except USER_ERRORS as error:
                    result = SitaError(describe(error))
            connection.send((result, warnings.getvalue()))


def _exit_with_parent() -> None:
    """Even a parent that is killed outright closes the pipe that `join` waits on."""
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(1)


@contextmanager
def map_in_order(
    work: Callable[[Task], Result], tasks: Iterator[Task], jobs: int
) -> Iterator[Iterator[Result]]:
    """Each result as soon as it and those before it are ready. Errors and warnings keep their places."""
    workers: list[_Worker[Task, Result]] = []
    # Last in, first out: lines that come one at a time all go to the same warm worker.
    idle: LifoQueue[_Worker[Task, Result]] = LifoQueue()
    pending: Queue[Future[tuple[Result | SitaError, str]] | Exception | None] = Queue(2 * jobs)
    threads = ThreadPoolExecutor(jobs)

    def ask(worker: _Worker[Task, Result], task: Task) -> tuple[Result | SitaError, str]:
        answer = worker.ask(task)
        idle.put(worker)
        return answer

    def hand_out() -> None:
        try:
            for task in tasks:
                pending.put(threads.submit(ask, idle.get(), task))
            pending.put(None)
        except Exception as error:
            pending.put(error)

    def results() -> Iterator[Result]:
        for answer in iter(pending.get, None):
            if isinstance(answer, Exception):
                raise answer
            result, warnings = answer.result()
            for warning in warnings.splitlines():
                say_once(warning)
            if isinstance(result, SitaError):
                raise result
            yield result

    try:
        with _blocked(_MAIN_THREAD_SIGNALS):  # which the workers and the threads inherit
            for _ in range(jobs):
                workers.append(_Worker(work))
                idle.put(workers[-1])
            threading.Thread(target=hand_out, daemon=True).start()
        yield results()
    finally:
        for worker in workers:
            worker.stop()
        threads.shutdown()


@contextmanager
def _blocked(signals: set[signal.Signals]) -> Iterator[None]:
    before = signal.pthread_sigmask(signal.SIG_BLOCK, signals)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
