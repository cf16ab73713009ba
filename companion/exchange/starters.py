"""What Companion ships for a campaign to start from: a library of powers, and enemies."""

import tomllib
from functools import cache
from typing import Any

from companion import FIXTURES
from companion.engine.journal.kinds import Kind
from companion.engine.powers import library
from companion.engine.powers.library import Owner
from companion.engine.table import Table
from companion.errors import Refused
from companion.exchange import roster, roster_file
from companion.models import BestiaryEntry, SavedPower
from companion.text.words import counted, fold, listed

Values = dict[str, Any]


def add_all(table: Table) -> None:
    add_powers(table)
    add_enemies(table)


def add_powers(table: Table) -> None:
    if not (missing := missing_powers(table)):
        raise Refused("The library already has all of Companion’s own powers.")
    left_out = _write(table, None, missing)
    _say(table, f"The library gains {counted(len(missing) - len(left_out), 'power')}", left_out)


def missing_powers(table: Table) -> list[Values]:
    names = {fold(power.name) for power in library.powers_of(table, None)}
    return [power for power in our_powers() if fold(power["name"]) not in names]


def our_powers() -> list[Values]:
    return [
        _values(power) | {"group": group, "shipped": True}
        for group, powers in fixture("powers").items()
        for power in powers
    ]


def add_enemies(table: Table) -> None:
    """One whose name is taken is left alone."""
    before = table.fetch(BestiaryEntry)
    roster.add_starter_bestiary(table)
    new = [entry for entry in table.fetch(BestiaryEntry) if entry not in before]
    gained = counted(len(new), "enemy", "enemies")
    _say(table, f"The bestiary gains {gained}", _arm(table, new))


def missing_enemies(table: Table) -> list[str]:
    names = {fold(entry.name) for entry in table.fetch(BestiaryEntry)}
    return [name for name in _notes() if fold(name) not in names]


def arm_enemies(table: Table) -> None:
    if not (entries := unarmed_enemies(table)):
        raise Refused("Companion’s own enemies already have their powers.")
    _say(table, f"Powers are given to {listed(entries)}", _arm(table, entries))


def unarmed_enemies(table: Table) -> list[BestiaryEntry]:
    """Ours that have no powers. Their notes tell them from a GM's own of the same name."""
    armed = {power.entry_id for power in table.fetch(SavedPower)}
    entries = table.fetch(BestiaryEntry)
    return [e for e in entries if _notes().get(e.name) == e.notes and e.pk not in armed]


def _arm(table: Table, entries: list[BestiaryEntry]) -> list[str]:
    left_out = []
    for entry in entries:
        ways = fixture("bestiary-powers")[entry.name]
        for field in ("reach", "speed", "temper"):
            if getattr(entry, field) == getattr(BestiaryEntry(), field):  # or the GM has chosen
                setattr(entry, field, ways[field])
        left_out += _write(table, entry, [_values(power) for power in ways["powers"]])
    return left_out


def _write(table: Table, owner: Owner, powers: list[Values]) -> list[str]:
    """Returns the names of those that need a condition which this campaign does not have."""
    left_out = []
    for power in powers:
        try:
            library.checked(table, owner, power["rule"])
        except Refused:
            left_out.append(power["name"])
        else:
            library.save_power(table, owner, None, power)
    return left_out


def _say(table: Table, news: str, left_out: list[str]) -> None:
    table.unsay()
    table.label = news
    text = "{news}.[ Left out, for want of a published condition: {left_out}.]"
    table.say(Kind.PREP, text, news=news, left_out=left_out)


def _values(power: list[str]) -> Values:
    return dict(zip(("name", "rule", "effect"), power, strict=True))


@cache
def fixture(name: str) -> dict[str, Any]:
    return tomllib.loads((FIXTURES / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def _notes() -> dict[str, str]:
    ours = roster_file.read((FIXTURES / "bestiary.csv").read_text(encoding="utf-8"))
    return {cells["name"]: cells["notes"] for cells in ours.characters}
