"""Game sessions, and the journal of what happened in them."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.utils import timezone

from companion.models import fields
from companion.models.characters import Character


def check_names(names: Any) -> None:
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise ValidationError("This must be a list of names.")


class GameSession(fields.CampaignRow):
    number = fields.number(1_000_000, default=1, least=1)
    title = fields.line()
    started = models.DateTimeField(default=timezone.now)
    ended = models.DateTimeField(null=True, blank=True)
    attendance = models.JSONField(default=list, blank=True, validators=[check_names])

    class Meta:
        constraints = [
            fields.unique("sessions_differ_in_number", "campaign", "number"),
            models.UniqueConstraint(
                fields=["campaign"], condition=Q(ended=None), name="one_open_session"
            ),
        ]

    def __str__(self) -> str:
        return f"Session {self.number}" + (f": {self.title}" if self.title else "")


class JournalEntry(fields.CampaignRow):
    # A recap keeps the topics and leaves out the rest.
    TOPICS = ("session", "scene", "fight", "condition", "unfolding", "scar", "note", "hero")

    at = models.DateTimeField(default=timezone.now)
    session = models.ForeignKey(
        GameSession, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    topic = fields.choice((*TOPICS, "turn"), blank=True)
    text = models.TextField()
    public = models.TextField(blank=True)  # what players are told instead, if anything
    secret = models.BooleanField(default=False)  # `text` and `against` are not for players
    override = models.BooleanField(default=False)
    hero = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="+")
    other_hero = models.ForeignKey(
        Character, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    # A draw, to be shown in cards.
    cards = fields.CardsField()
    against = fields.OptionalCardField()
    closest = fields.OptionalCardField()
    thrown_out = fields.OptionalCardField()
    tone = fields.choice(("good", "warn", "bad"), blank=True)
