"""A forecast under way in other processes, whose figures can be read as they come."""

import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from companion.errors import Refused
from companion.forecast.fight import Result
from companion.forecast.figures import Figures
from companion.forecast.setups import Setup

FIGHTS = 1_000
MOST_FIGHTS = 100_000
_MOST_WORKERS = 8
_WORTH_A_WORKER = 40  # fights


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


class Run:
    """Several setups get the same cards, fight for fight, which makes them easier to compare.

    With `patience` it runs in the background: it leaves a core to the server, and stops when
    its figures have not been asked for in that many seconds.
    """

    def __init__(
        self,
        setups: Sequence[Setup],
        fights: int = FIGHTS,
        seed: int = 0,
        patience: float | None = None,
        workers: int | None = None,
    ) -> None:
        if not 1 <= fights <= MOST_FIGHTS:
            raise Refused(f"A forecast plays from 1 to {MOST_FIGHTS:,} fights, not {fights}.")
        self.setups, self.fights, self.seed = setups, fights, seed
        self.stopped = self.failed = False
        self._results: list[list[Result]] = [[] for _ in setups]
        self._asked = time.monotonic()
        wanted = fights * len(setups) // _WORTH_A_WORKER
        count = workers or max(1, min(cores() - bool(patience), _MOST_WORKERS, wanted))
        self.processes = [_start(background=bool(patience)) for _ in range(count)]
        self._threads = [
            threading.Thread(target=self._tend, args=(each, range(n, fights, count)), daemon=True)
            for n, each in enumerate(self.processes)
        ]
        for thread in self._threads:
            thread.start()
        if patience:
            threading.Thread(target=self._watch, args=(patience,), daemon=True).start()

    @property
    def played(self) -> int:
        return min(map(len, self._results))

    @property
    def running(self) -> bool:
        return any(thread.is_alive() for thread in self._threads)

    def figures(self, which: int = 0) -> Figures | None:
        """Of the fights so far."""
        self._asked = time.monotonic()
        if self.failed:
            raise Refused("The forecast broke off. See companion.log, in the data folder.")
        results = list(self._results[which])
        return Figures.of(results, self.setups[which].heroes) if results else None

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

    def _watch(self, patience: float) -> None:
        while not self.wait(patience / 4):
            if time.monotonic() - self._asked > patience:
                self.stop()

    def _tend(self, process: "subprocess.Popen[bytes]", numbers: range) -> None:
        assert process.stdin and process.stdout and process.stderr
        with suppress(OSError), process:
            try:
                pickle.dump((self.setups, self.seed, numbers), process.stdin)
                process.stdin.flush()
                for _ in range(len(numbers) * len(self.setups)):
                    which, result = pickle.load(process.stdout)
                    self._results[which].append(result)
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
