"""A table to play at, in the game's own notation."""

import itertools
from copy import copy
from pathlib import Path
from random import Random

import pytest

from companion import commands
from companion.engine import flow
from companion.engine.state import audit
from companion.engine.table import Table
from companion.errors import Refused
from companion.exchange import exports, roster, roster_file, snapshot
from companion.models import BestiaryEntry, Encounter, EncounterLine, JournalEntry, ScarEvent
from companion.store import actions, campaigns, tables, undo

DATA = Path(__file__).parent / "data"
PARTY = DATA / "party.csv"
# Heroes first, in this order, with Tack's Call It answered.
FIGHT = ("add Sentry", "fight Tack=ks Quill=7d Bastion=4h Sentry=10c", "ok 2s")


class Game:
    """A campaign in the database."""

    def __init__(self, pk, seed=1):
        self.pk, self.rng = pk, Random(seed)

    @classmethod
    def with_party(cls, name="Trial", seed=1):
        game = cls(campaigns.create(name).pk, seed)
        party = roster_file.read(PARTY.read_text(encoding="utf-8"))
        game.perform(lambda table: roster.import_roster(table, party))
        undo.forget(game.pk)
        return game

    def __call__(self, *lines):
        """Play these lines, and return what they wrote in the journal."""
        return [news for line in lines for news in actions.run(self.pk, line, rng=self.rng).news]

    def perform(self, action):
        return actions.perform(self.pk, action, rng=self.rng)

    def refusal(self, line):
        """Why this line is refused. It must change nothing."""
        before = self.export()
        with pytest.raises(Refused) as refused:
            self(line)
        assert self.export() == before
        return str(refused.value)

    @property
    def table(self):
        return tables.load(self.pk)

    @property
    def state(self):
        return snapshot.of(self.table)

    @property
    def prompt(self):
        return flow.due(self.table).prompt()

    @property
    def journal(self):
        return list(JournalEntry.objects.filter(campaign=self.pk).order_by("pk"))

    def who(self, name):
        return next(each for each in self.table.characters if each.name == name)

    def hp(self, name):
        return self.state["characters"][name]["hp"]

    def url(self, path=""):
        return f"/c/{self.pk}/{path}"

    def export(self):
        return exports.export_campaign(self.pk)

    def faults(self):
        return list(audit.faults(self.table))


class GameInMemory:
    """The same from a copy of its table, with no database. Undo and redo go by earlier copies."""

    def __init__(self, game):
        stored = game.table
        for model in (BestiaryEntry, Encounter, EncounterLine, ScarEvent, JournalEntry):
            stored.fetch(model)
        clock = itertools.repeat(stored.clock()).__next__
        self.table = Table(stored.copied_rows(), stored.ids.copy(), clock, copy(game.rng))
        self.past, self.future = [], []

    def __call__(self, line):
        typed = commands.read(line)
        if typed.action:
            table = self.table.copy()
            flow.perform(table, typed.action)
            self.past, self.table, self.future = [*self.past, self.table], table, []
        elif typed.verb in ("undo", "redo"):
            source, other = (self.past, self.future)[:: 1 if typed.verb == "undo" else -1]
            if not source:
                raise Refused(f"There is nothing to {typed.verb}.")
            other.append(self.table)
            self.table = source.pop()

    def refusal(self, line):
        with pytest.raises(Refused) as refused:
            self(line)
        return str(refused.value)

    def attempt(self, line):
        """Whether it was played."""
        try:
            self(line)
        except Refused:
            return False
        return True

    state, faults = Game.state, Game.faults
