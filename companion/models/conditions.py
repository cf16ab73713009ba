"""Kinds of condition, which are data, and who has which."""

from django.db import models

from companion import limits
from companion.models import fields
from companion.models.characters import Character
from companion.rules.sheets import ATTRIBUTES
from companion.text.words import listed


class ConditionKind(fields.CampaignRow):
    name = models.CharField(max_length=limits.NAME)
    effect = fields.line()
    attribute = fields.choice(ATTRIBUTES)
    other_attribute = fields.choice(ATTRIBUTES, blank=True)
    cost = fields.cost()  # empty if it cannot be paid off

    # When the save repeats.
    at_turn_end = models.BooleanField(default=False)
    on_damage = models.BooleanField(default=False)
    as_action = models.BooleanField(default=False)

    # What the app does about it, besides reminding.
    lowers_attacks = models.BooleanField(default=False)
    adds_damage = models.BooleanField(default=False)
    shields_source = models.BooleanField(default=False)
    stops_movement = models.BooleanField(default=False)
    boosts = models.CharField(
        max_length=limits.LINE, blank=True, default="", validators=[fields.check_boosts]
    )

    class Meta:
        constraints = [fields.unique("conditions_differ_in_name", "campaign", "name")]

    def __str__(self) -> str:
        return self.name

    @property
    def attributes(self) -> list[str]:
        return [name for name in dict.fromkeys([self.attribute, self.other_attribute]) if name]

    @property
    def saved_with(self) -> str:
        return " or ".join(name.title() for name in self.attributes)

    @property
    def repeats(self) -> str:
        times = [
            (self.on_damage, "on taking damage"),
            (self.at_turn_end, "at the end of each own turn"),
            (self.as_action, "as a Major Action"),
        ]
        return listed(when for wanted, when in times if wanted) or "never in a fight"


class Condition(fields.CampaignRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    kind = models.ForeignKey(ConditionKind, models.CASCADE, related_name="+")
    source = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="+")
    against = fields.OptionalCardField()  # remembered for the repeats

    # A hand that a player suggests paying it off with; any cards short are their own Jokers.
    proposer = models.ForeignKey(
        Character, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    proposed = fields.CardsField()

    class Meta:
        constraints = [fields.unique("a_condition_is_held_once", "character", "kind")]
