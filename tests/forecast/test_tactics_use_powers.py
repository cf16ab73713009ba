"""What tactics make of the starter enemies."""

import pytest

from companion.exchange import example
from companion.forecast import fight, setups
from companion.models import BestiaryEntry, SavedPower
from companion.rules.powers.parser import parse_rule
from tests.support import Game

ZONES = "zones Near, Middle, Far"


@pytest.fixture
def starters(db):
    return Game(example.create().pk)


def fights(game, *commands):
    setup = setups.prepare(game.table, [ZONES, *commands])
    for number in range(30):
        yield " ".join(entry.text for entry in fight.journal(setup, 0, number)[1])


def test_every_starter_enemy_uses_each_of_its_powers(starters):
    unused = {}
    for entry in BestiaryEntry.objects.all():
        powers = SavedPower.objects.filter(entry=entry)
        left = {each.name for each in powers if not parse_rule(each.rule).is_trait}
        copies = 1 if entry.level > 5 else 3 if entry.level > 1 else 8
        for said in fights(starters, f'add "{entry.name}" x{copies}'):
            if not (left := {name for name in left if f"uses {name}" not in said}):
                break
        else:
            unused[entry.name] = left
    assert unused == {}
