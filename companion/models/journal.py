"""Game sessions, and the journal of what happened in them."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from companion.models import fields
from companion.models.characters import Character
from companion.models.facts import PeopleField, Person, check_facts

check_names = fields.check_names  # where the first migration looks for it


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
    """Something that happened: its kind, people and facts, and the sentence that told it."""

    # A recap is told from the lines that have a topic.
    TOPICS = (
        *("session", "scene", "fight", "condition", "unfolding", "scar", "note", "hero"),
        *("clock", "thread", "item"),
    )

    at = models.DateTimeField(default=timezone.now)
    session = models.ForeignKey(
        GameSession, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    kind = fields.line(30)  # an engine.journal Kind; old entries that nothing reads have none
    people = PeopleField()
    facts = models.JSONField(default=dict, blank=True, validators=[check_facts])  # GM only
    topic = fields.choice((*TOPICS, "turn"), blank=True)
    text = models.TextField()
    public = models.TextField(blank=True)  # what players are told instead, if anything
    secret = models.BooleanField(default=False)  # `text` and `against` are not for players
    override = models.BooleanField(default=False)
    # The first two heroes among `people`, which an index finds at once.
    hero = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="+")
    other_hero = models.ForeignKey(
        Character, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    scene = fields.line()  # the name that it gives the scene
    new_scene = models.BooleanField(default=False)
    # The line that began the power, group attack or group check of which this is a part.
    heading = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    # A draw, to be shown in cards.
    cards = fields.CardsField()
    against = fields.OptionalCardField()
    closest = fields.OptionalCardField()
    thrown_out = fields.OptionalCardField()
    verdict = models.TextField(blank=True, default="")  # in a few words, for a table of results
    public_verdict = models.TextField(blank=True, default="")
    tone = fields.choice(("good", "warn", "bad"), blank=True)

    def those(self, role: str) -> list[Person]:
        return [person for person in self.people if person.role == role]
