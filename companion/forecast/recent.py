"""The server's recent forecasts, each under a token by which a page asks how it is going."""

import secrets
import threading
from collections.abc import Sequence

from companion.forecast.runs import Run
from companion.forecast.setups import Setup

PATIENCE = 4.0  # seconds without a poll, after which nobody is watching
_KEPT = 8
_AT_ONCE = 3

_runs: dict[tuple[int, str], Run] = {}
_lock = threading.Lock()


def start(campaign_id: int, setups: Sequence[Setup], fights: int) -> str:
    """The seed is always the same, so that the same question gets the same answer."""
    token = secrets.token_hex(8)
    with _lock:
        running = [run for run in _runs.values() if run.running and not run.stopped]
        for run in running[: 1 - _AT_ONCE]:
            run.stop()
        for key in list(_runs)[: 1 - _KEPT]:
            _runs.pop(key).stop()
        _runs[campaign_id, token] = Run(setups, fights, patience=PATIENCE)
    return token


def find(campaign_id: int, token: str) -> Run | None:
    return _runs.get((campaign_id, token))


def stop(campaign_id: int, tokens: Sequence[str]) -> None:
    for token in tokens:
        if run := find(campaign_id, token):
            run.stop()
