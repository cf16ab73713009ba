"""The queue of what is due. companion.engine.steps says what each kind asks and does."""

from django.db import models

from companion import limits
from companion.models import fields
from companion.models.characters import Character
from companion.models.conditions import ConditionKind
from companion.models.facts import PowerIdsField
from companion.models.journal import JournalEntry
from companion.models.powers import Effect, Power, Use, UseTarget
from companion.rules.sheets import DRAWN


class Step(fields.CampaignRow):
    kind = models.CharField(max_length=20)
    behind = fields.number(1_000_000)  # how many steps wait after this one
    of_turn = models.BooleanField(default=False)  # dropped if the turn is cut short
    who = models.ForeignKey(Character, models.CASCADE, null=True, blank=True, related_name="+")
    # A condition's source, an attack's defender, a hit's attacker or a helper's patient.
    other = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="+")
    condition = models.ForeignKey(
        ConditionKind, models.CASCADE, null=True, blank=True, related_name="+"
    )
    occasion = fields.choice(("scene", "turn", "damage", "action", "power"), blank=True)

    # The power that it is a part of.
    use = models.ForeignKey(Use, models.CASCADE, null=True, blank=True, related_name="+")
    effect = fields.number(limits.EFFECTS_IN_A_RULE)  # its place in the rule
    aimed = models.ForeignKey(UseTarget, models.CASCADE, null=True, blank=True, related_name="+")
    power = models.ForeignKey(Power, models.CASCADE, null=True, blank=True, related_name="+")
    lasting = models.ForeignKey(Effect, models.CASCADE, null=True, blank=True, related_name="+")
    heading = models.ForeignKey(
        JournalEntry, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    cause = fields.line(limits.TEXT)  # of a fall that waits for a phase

    # The terms of a draw.
    modifier = fields.choice(DRAWN, blank=True)
    against = fields.OptionalCardField()
    extra = fields.number(limits.CARDS_IN_A_DRAW, least=-limits.CARDS_IN_A_DRAW)
    upper = models.BooleanField(default=False)
    lower = models.BooleanField(default=False)
    out_of_range = models.BooleanField(default=False)  # of whatever frightens the attacker

    # What has been drawn already.
    cards = fields.CardsField()
    thrown_out = fields.OptionalCardField()
    during = fields.line(20)  # the kind of draw that turned up a scar
    suits = fields.line(4)  # the letters of those that would stabilize

    # A hit.
    amounts = models.JSONField(default=list, blank=True, validators=[fields.check_amounts])  # typed
    answered_by = PowerIdsField()  # the reactions that have had their chance


class MedicineDraw(fields.CampaignRow):
    """One helper's cards in the attempt under way."""

    patient = models.ForeignKey(Character, models.CASCADE, related_name="+")
    helper = models.ForeignKey(Character, models.CASCADE, related_name="+")
    cards = fields.CardsField()
    passed = models.BooleanField(default=False)  # by the GM's ruling, with no cards

    class Meta:
        constraints = [fields.unique("a_helper_draws_once", "patient", "helper")]
