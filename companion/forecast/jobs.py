"""Work under way in other processes, whose results can be read as they come."""

import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Generic, TypeVar

from companion.errors import Refused

Item = TypeVar("Item")


class Job(Generic[Item]):
    """Each task is pickled for a process of its own.

    With `patience` it runs in the background, and stops when its results have not been asked for
    in that many seconds.
    """

    def __init__(
        self, tasks: Sequence[Callable[[], Iterable[Item]]], patience: float | None = None
    ) -> None:
        self.stopped = self.failed = False
        self._results: list[list[Item]] = [[] for _ in tasks]
        self._asked = time.monotonic()
        self.processes = [_start(background=bool(patience)) for _ in tasks]
        self._threads = [
            threading.Thread(target=self._tend, args=each, daemon=True)
            for each in zip(self.processes, tasks, self._results, strict=True)
        ]
        for thread in self._threads:
            thread.start()
        if patience:
            threading.Thread(target=self._watch, args=(patience,), daemon=True).start()

    @property
    def running(self) -> bool:
        return any(thread.is_alive() for thread in self._threads)

    def results(self) -> list[list[Item]]:
        """Of each task, so far."""
        self._asked = time.monotonic()
        if self.failed:
            raise Refused("The forecast broke off. See companion.log, in the data folder.")
        return list(map(list, self._results))

    def wait(self, seconds: float | None = None) -> bool:
        """Returns whether it has ended. With `seconds`, it may return sooner."""
        for thread in self._threads:
            thread.join(seconds)
            if thread.is_alive():
                break
        return not self.running

    def stop(self) -> None:
        self.stopped = True
        for process in self.processes:
            process.kill()

    def _is_done(self) -> bool:
        """Whether there are enough results, before the tasks end."""
        return False

    def _watch(self, patience: float) -> None:
        while not self.wait(patience / 4):
            if time.monotonic() - self._asked > patience:
                self.stop()

    def _tend(self, process: "subprocess.Popen[bytes]", task: object, results: list[Item]) -> None:
        assert process.stdin and process.stdout and process.stderr
        with suppress(OSError), process:
            try:
                pickle.dump(task, process.stdin)
                process.stdin.flush()
                while (result := pickle.load(process.stdout)) is not None:
                    results.append(result)
                    if self._is_done():
                        self.stop()
            except (OSError, EOFError, pickle.UnpicklingError):
                if not self.stopped:
                    self.failed = True
                    trace = process.stderr.read().decode(errors="replace")
                    logging.getLogger(__name__).error("A forecast failed:\n%s", trace)
                    self.stop()


def _start(background: bool) -> "subprocess.Popen[bytes]":
    """It imports what this process does, however that was installed."""
    words = [sys.executable, "-P", "-m", "companion.forecast.worker", *["background"] * background]
    return subprocess.Popen(
        words,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0) * background,
    )
