"""The server's recent forecasts, each under a token by which a page asks how it is going."""

import secrets
import threading
from collections.abc import Sequence
from typing import Any, TypeVar

from companion.forecast.jobs import Job

PATIENCE = 4.0  # seconds without a poll, after which nobody is watching
_KEPT = 8
_AT_ONCE = 3

Kind = TypeVar("Kind", bound=Job[Any])

_jobs: dict[tuple[int, str], Job[Any]] = {}
_lock = threading.Lock()


def keep(campaign_id: int, job: Job[Any]) -> str:
    token = secrets.token_hex(8)
    with _lock:
        running = [each for each in _jobs.values() if each.running and not each.stopped]
        for each in running[: 1 - _AT_ONCE]:
            each.stop()
        for key in list(_jobs)[: 1 - _KEPT]:
            _jobs.pop(key).stop()
        _jobs[campaign_id, token] = job
    return token


def find(campaign_id: int, token: str, kind: type[Kind]) -> Kind | None:
    job = _jobs.get((campaign_id, token))
    return job if isinstance(job, kind) else None


def stop(campaign_id: int, tokens: Sequence[str]) -> None:
    for token in tokens:
        if job := _jobs.get((campaign_id, token)):
            job.stop()
