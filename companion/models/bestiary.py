"""What the GM prepares. An enemy on the table is a copy, so editing these never changes one."""

from copy import copy

from django.db import models
from django.db.models import Q

from companion import limits
from companion.models import fields
from companion.models.characters import Sheet
from companion.rules.amounts import Amounts
from companion.rules.tuning import LEAST_HP, Tuning


class BestiaryEntry(Sheet):
    # In halves.
    spades = fields.number(limits.HP)
    diamonds = fields.number(limits.HP)
    clubs = fields.number(limits.HP)
    hearts = fields.number(limits.HP)

    class Meta:
        db_table = "companion_beast"
        constraints = [
            fields.unique("beasts_differ_in_name", "campaign", "name"),
            fields.rule(
                "a_beast_has_some_hp",
                Q(spades__gt=0) | Q(diamonds__gt=0) | Q(clubs__gt=0) | Q(hearts__gt=0),
            ),
        ]

    @property
    def hp(self) -> Amounts:
        return self.spades, self.diamonds, self.clubs, self.hearts

    def tuned(self, tuning: Tuning) -> "BestiaryEntry":
        """A copy that is not to be saved. A suit that has HP keeps some."""
        twin, (hp_percent, attack_change) = copy(self), tuning
        hp = (min(max((n * hp_percent + 50) // 100, min(n, 1)), limits.HP) for n in self.hp)
        twin.spades, twin.diamonds, twin.clubs, twin.hearts = hp
        if attack_change:
            attack = self.modifier("attack") + attack_change
            twin.attack, twin.attack_with = min(max(attack, 1), limits.SHEET_NUMBER), ""
        return twin


class Encounter(fields.CampaignRow):
    name = models.CharField(max_length=limits.NAME)
    notes = fields.line(limits.TEXT)
    zones = fields.zones()
    party_zone = fields.zone()

    class Meta:
        constraints = [fields.unique("encounters_differ_in_name", "campaign", "name")]


class EncounterLine(fields.CampaignRow):
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="lines")
    entry = models.ForeignKey(BestiaryEntry, models.CASCADE, related_name="+", db_column="beast_id")
    count = fields.number(limits.ENEMIES, default=1, least=1)
    zone = fields.optional_zone()  # the last, if none is given
    # How its copies differ from the entry.
    hp_percent = fields.number(limits.HP_PERCENT, default=100, least=LEAST_HP)
    attack_change = fields.number(limits.SHEET_NUMBER, least=-limits.SHEET_NUMBER)

    class Meta:
        constraints = [fields.unique("a_beast_has_one_line", "encounter", "entry")]

    @property
    def tuning(self) -> Tuning:
        return Tuning(self.hp_percent, self.attack_change)
