"""Scars, and everything that has happened to each."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from companion import limits
from companion.models import fields
from companion.models.characters import Character
from companion.models.journal import GameSession
from companion.rules.scars import Severity


class Scar(fields.CampaignRow):
    hero = models.ForeignKey(Character, models.CASCADE, related_name="+")
    card = fields.CardField()
    depth = fields.number(Severity.FATAL.value, default=1, least=1)
    story = fields.line(limits.TEXT)

    class Meta:
        constraints = [
            fields.unique("one_scar_a_card", "hero", "card"),
            fields.rule("scar_is_on_a_card", fields.is_card("card")),
            fields.rule("scar_is_minor_to_fatal", Q(depth__range=(1, 4))),
        ]

    @property
    def severity(self) -> Severity:
        return Severity(self.depth)


class ScarEvent(fields.CampaignRow):
    """Filed under a card and not under its Scar, so that it outlives a scar's removal."""

    KINDS = (
        *("fell", "deepened", "medicine", "stabilized", "unfolded", "revived"),
        *("triggered", "recorded", "corrected"),
    )

    hero = models.ForeignKey(Character, models.CASCADE, related_name="+")
    card = fields.OptionalCardField()  # a hero falls before the scar has its card
    kind = fields.choice(KINDS)
    depth = fields.number(Severity.FATAL.value)  # of the scar at the time; 0 for none
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now, null=True, blank=True)  # none before the app
    session = models.ForeignKey(
        GameSession, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    scene = fields.line()
    round = fields.number(limits.ROUND)

    # Which of the hero's removed scars it is about, from 1, so that a card can have two histories.
    former = fields.number(1_000_000)
    was_on = fields.OptionalCardField()  # before a correction
    helpers = models.JSONField(default=list, blank=True, validators=[fields.check_names])

    # What a trigger cost.
    turned = models.BooleanField(default=False)  # a Power Card
    damage = fields.number(limits.HP)  # in halves
    lost = fields.number(limits.HP, least=-limits.HP)  # of a maximum; below 0 when given back
    suit = fields.number(3)  # of that maximum

    @property
    def severity(self) -> Severity | None:
        return Severity(self.depth) if self.depth else None
