"""Runs `companion` in a fork of a process that has imported it already, which saves most of a
start. Each run is still a process of its own, from `cli.main` to an exit status."""

import multiprocessing
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import Pipe

AVAILABLE = "forkserver" in multiprocessing.get_all_start_methods()


class Fork:
    """As much of a `Popen`, with three pipes of text, as the tests use."""

    def __init__(self, words, cwd):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.preload"])
        (its_in, stdin), (stdout, its_out), (stderr, its_err) = (Pipe(False) for _ in range(3))
        with its_in, its_out, its_err:
            arguments = (words, cwd, dict(os.environ), [its_in, its_out, its_err])
            self.process = context.Process(target=_run, args=arguments, daemon=True)
            self.process.start()
        self.stdin, self.stdout, self.stderr = map(_as_text, (stdin, stdout, stderr))

    @property
    def returncode(self):
        return self.process.exitcode

    def send_signal(self, number):
        if self.returncode is None:
            with suppress(ProcessLookupError):  # It has ended, and word of that is on its way.
                os.kill(self.process.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def communicate(self, input="", timeout=None):
        with ThreadPoolExecutor(3) as threads, self.stdout, self.stderr:
            threads.submit(self._feed, input)
            outputs = [threads.submit(stream.read) for stream in (self.stdout, self.stderr)]
            self.process.join(timeout)
            if self.returncode is None:
                self.kill()
                raise TimeoutError(f"It was still running after {timeout} seconds.")
            return tuple(output.result() for output in outputs)

    def _feed(self, text):
        with self.stdin:
            self.stdin.write(text)


def _as_text(end):
    with end:
        return os.fdopen(os.dup(end.fileno()), "r" if end.readable else "w", encoding="utf-8")


def _run(words, cwd, environment, ends):
    from companion.cli import main

    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    for number, end in enumerate(ends):
        os.dup2(end.fileno(), number)
    sys.stdin, sys.stdout, sys.stderr = map(_as_text, ends)
    sys.exit(main(words))
