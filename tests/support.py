"""A table to play at, in the game's own notation."""

from pathlib import Path
from random import Random

import pytest

from companion import commands
from companion.errors import Refused
from companion.exchange import exports, roster, roster_file, snapshot
from companion.models import JournalEntry
from companion.play import audit, campaigns, door, flow
from companion.play.table import Table

DATA = Path(__file__).parent / "data"
PARTY = DATA / "party.csv"
# Heroes first, in this order, with Tack's Call It answered.
FIGHT = ("add Sentry", "fight Tack=ks Quill=7d Bastion=4h Sentry=10c", "ok 2s")


class Game:
    def __init__(self, pk, seed=1):
        self.pk, self.rng = pk, Random(seed)

    @classmethod
    def with_party(cls, name="Trial", seed=1):
        game = cls(campaigns.create(name).pk, seed)
        party = roster_file.read(PARTY.read_text(encoding="utf-8"))
        game.perform(lambda table: roster.bring_in(table, party))
        door.forget_undo(game.pk)
        return game

    def __call__(self, *lines):
        """Play these lines, and return what they wrote in the journal."""
        return [news for line in lines for news in commands.run(self.pk, line, rng=self.rng).news]

    def perform(self, action):
        return door.perform(self.pk, action, rng=self.rng)

    def refusal(self, line):
        """Why this line is refused. It must change nothing."""
        before = self.export()
        with pytest.raises(Refused) as refused:
            self(line)
        assert self.export() == before
        return str(refused.value)

    @property
    def table(self):
        return Table(self.pk)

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
