"""Who is to be fought: an encounter, saved or not."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from companion.engine.table import Table
from companion.errors import Refused
from companion.models import BestiaryEntry, Encounter, EncounterLine
from companion.rules.tuning import Tuning
from companion.text.words import fold


class Squad(NamedTuple):
    """Copies of one bestiary entry, where they start, and how they differ from it."""

    entry: int
    copies: int
    zone: int | None = None
    tuning: Tuning = Tuning()

    def sheet(self, table: Table) -> BestiaryEntry:
        return table.get(BestiaryEntry, self.entry).tuned(self.tuning)


class Lineup(NamedTuple):
    squads: tuple[Squad, ...]
    zones: tuple[str, ...] = ()
    party_zone: int = 0

    @classmethod
    def of(cls, table: Table, encounter: Encounter) -> "Lineup":
        lines = table.fetch(EncounterLine, encounter_id=encounter.pk)
        squads = tuple(Squad(each.entry_id, each.count, each.zone, each.tuning) for each in lines)
        return cls(squads, tuple(encounter.zones), encounter.party_zone)

    @classmethod
    def on(cls, table: Table, *squads: Squad) -> "Lineup":
        """In the table's zones."""
        zone = min((hero.zone for hero in table.party), default=0)
        return cls(squads, tuple(table.scene.zones), zone)

    @classmethod
    def at(cls, table: Table) -> "Lineup":
        """The enemies on the table, as they would come fresh from the bestiary."""
        entries = {fold(each.name): each.pk for each in table.fetch(BestiaryEntry)}
        present = [who for who in table.others if who.is_enemy and who.in_play]
        zones = {who.stem: who.zone for who in present}
        if strangers := [stem for stem in zones if fold(stem) not in entries]:
            raise Refused(f"{strangers[0]} is not in the bestiary, and so cannot be tuned.")
        counts = Counter(who.stem for who in present).items()
        return cls.on(table, *(Squad(entries[fold(stem)], n, zones[stem]) for stem, n in counts))

    def described(self, table: Table) -> Iterator[str]:
        """Such as “3 × Bent Jack (HP 120%)”."""
        for squad in self.squads:
            if squad.copies:
                tuned = f" ({squad.tuning})" if str(squad.tuning) else ""
                yield f"{squad.copies} × {table.get(BestiaryEntry, squad.entry)}{tuned}"
