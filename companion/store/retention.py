"""Which backups to keep. It looks at no file and no clock, so a long break costs no backup."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import NamedTuple

RECENT = {"start": 10, "session": 20, "upgrade": 10, "unplayed": 3}
PERIODS = {"%Y-%j": 14, "%G-%V": 8, "%Y-%m": 24}  # days, weeks and months that have a backup
# These end a line of play. No later backup has what they hold, so age does not remove them.
ENDINGS = ("restore", "lost")
MOST_BYTES = 2 * 2**30


class Copy(NamedTuple):
    made: datetime
    reason: str
    size: int
    rows: int


def to_keep(new: Copy, others: Iterable[Copy]) -> set[Copy]:
    """`new` counts as the newest, even if the clock has been set back."""
    every = [new, *sorted(others, reverse=True)]
    asked_for = {each for each in every if each.reason == "manual"}
    automatic = [each for each in every if each not in asked_for and not _near_copy(each, new)]
    wanted = _by_age(automatic)
    return asked_for | _within_size([each for each in automatic if each in wanted])


def _near_copy(old: Copy, new: Copy) -> bool:
    """All play adds rows, if only to the journal. Ending a session again after an undo does not."""
    alike = (old.reason, old.rows, old.made.date()) == (new.reason, new.rows, new.made.date())
    return alike and old != new and old.reason in ("start", "session")


def _by_age(copies: list[Copy]) -> set[Copy]:
    kept = {each for each in copies if each.reason in ENDINGS}
    for reason, count in RECENT.items():
        kept.update([each for each in copies if each.reason == reason][:count])
    for period, count in PERIODS.items():
        last: dict[str, Copy] = {}
        for each in copies:
            last.setdefault(each.made.strftime(period), each)
        kept.update(list(last.values())[:count])
    return kept


def _within_size(copies: list[Copy]) -> set[Copy]:
    """The fullest ending is the real campaign, when later ones are only tries at old backups."""
    endings = [each for each in copies if each.reason in ENDINGS]
    fullest = sorted(endings, key=lambda each: -each.rows)
    safe = {*copies[:2], *endings[:1], *fullest[:1]}
    while sum(each.size for each in copies) > MOST_BYTES and set(copies) - safe:
        copies.remove(min((each for each in copies if each not in safe), key=_loss(copies)))
    return set(copies)


def _loss(copies: list[Copy]) -> Callable[[Copy], float]:
    """The gap that a copy's removal leaves, for its age, so that the rest stay spread out."""

    def loss(copy: Copy) -> float:
        if copy == copies[-1]:
            return 1
        place = copies.index(copy)
        newer, older = copies[place - 1], copies[place + 1]
        age = abs((copies[0].made - older.made).total_seconds())
        return abs((newer.made - older.made).total_seconds()) / (age + 1)

    return loss
