"""Powers, a use of one that is under way, and the effects that last."""

from django.db import models
from django.db.models import Q

from companion import limits
from companion.models import fields
from companion.models.bestiary import BestiaryEntry
from companion.models.characters import Character
from companion.models.conditions import ConditionKind
from companion.models.facts import CharacterIdsField
from companion.rules.sheets import ROLES


class PowerText(fields.CampaignRow):
    """What is copied with a power. With no rule, it is paid for and the GM does the rest."""

    name = models.CharField(max_length=limits.NAME)
    cost = fields.cost()  # a rule's own cost is repeated here
    effect = fields.line(limits.TEXT)  # in prose
    rule = fields.power_rule()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class Power(PowerText):
    """Of anyone on the table."""

    owner = models.ForeignKey(Character, models.CASCADE, related_name="+")
    used = fields.number(limits.USES)  # since its uses last came back
    fired = models.BooleanField(default=False)  # a phase, in this fight
    tried = models.BooleanField(default=False)  # its recharge, in this round


class SavedPower(PowerText):
    """Of a bestiary entry, or with none of the campaign's library."""

    GROUPS = (*(role.lower() for role in ROLES), "maneuver", "weapon", "item", "enemy")

    entry = models.ForeignKey(
        BestiaryEntry, models.CASCADE, null=True, blank=True, related_name="+"
    )
    group = fields.choice(GROUPS, blank=True, default="")
    shipped = models.BooleanField(default=False)  # one of Companion's own, and not the publisher's


class Use(fields.CampaignRow):
    """A power being carried out. It keeps the rule, which its user may lose meanwhile."""

    user = models.ForeignKey(Character, models.CASCADE, related_name="+")
    name = models.CharField(max_length=limits.NAME)
    rule = fields.power_rule()

    def __str__(self) -> str:
        return self.name


class UseTarget(fields.CampaignRow):
    use = models.ForeignKey(Use, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    attack = fields.choice(("hit", "crit", "miss"), blank=True, default="")  # how the last one went
    save_outcome = fields.choice(("pass", "fail"), blank=True, default="")


class Effect(fields.CampaignRow):
    """Something that lasts on someone, such as a boost, a shield or a mark."""

    holder = models.ForeignKey(Character, models.CASCADE, related_name="+")
    user = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="+")
    name = models.CharField(max_length=limits.LINE)
    line = fields.lasting_effect()  # as a rule has it, with its duration
    unseen = models.BooleanField(default=False)  # its user was hidden, and has not been revealed
    left = fields.number(limits.HP)  # of a shield, in halves
    against = fields.OptionalCardField()  # remembered for the saves that can end it

    # For a duration that counts someone's turns.
    counted = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="+")
    turns_left = fields.number(limits.USES)  # that have yet to begin
    counted_in = fields.number(limits.ROUND)  # the round of the last: one handed over counts once

    def __str__(self) -> str:
        return self.name


class Proposal(fields.CampaignRow):
    """A player's move, waiting for the GM."""

    VERBS = ("attack", "use", "go", "retry", "pay", "next")

    hero = models.ForeignKey(Character, models.CASCADE, related_name="+")
    verb = fields.choice(VERBS)
    # The name of the power or the condition. Where it has a row, that row's present name wins.
    subject = fields.line(limits.NAME)
    power = models.ForeignKey(Power, models.SET_NULL, null=True, blank=True, related_name="+")
    condition = models.ForeignKey(
        ConditionKind, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    targets = CharacterIdsField()
    zone = fields.optional_zone()
    cards = fields.CardsField()  # to pay with, if the player chose

    class Meta:
        constraints = [
            fields.unique("one_proposal_a_hero", "hero"),
            fields.rule("a_move_to_a_zone_names_it", ~Q(verb="go", zone=None)),
        ]
