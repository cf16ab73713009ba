"""What the story keeps count of: clocks, threads, bound cards, things carried, and recaps."""

from django.db import models
from django.db.models import F, Q

from companion import limits
from companion.models import fields
from companion.models.characters import Character
from companion.models.journal import GameSession


class Clock(fields.CampaignRow):
    """A challenge is a clock too: successes fill it, and it has a second row for failures."""

    name = models.CharField(max_length=limits.NAME)
    size = fields.number(limits.SEGMENTS, default=1, least=1)
    filled = fields.number(limits.SEGMENTS)
    rounds = models.BooleanField(default=False)  # it ticks as each round ends
    hidden = models.BooleanField(default=False)
    failures = fields.number(limits.SEGMENTS)
    failures_to_lose = fields.number(limits.SEGMENTS)  # 0 unless it is a challenge

    class Meta:
        constraints = [
            fields.rule(
                "clocks_stop_when_full_and_challenges_are_undecided",
                Q(failures_to_lose=0, failures=0, filled__lte=F("size"))
                | Q(failures__lt=F("failures_to_lose"), filled__lt=F("size"), hidden=False),
            ),
            models.UniqueConstraint(
                fields=["campaign", "name"],
                condition=Q(failures_to_lose=0),
                name="clocks_differ_in_name",
            ),
            models.UniqueConstraint(
                fields=["campaign"], condition=Q(failures_to_lose__gt=0), name="one_challenge"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_challenge(self) -> bool:
        return self.failures_to_lose > 0

    @property
    def is_full(self) -> bool:
        return self.filled >= self.size


class Thread(fields.CampaignRow):
    """A loose end, for the GM alone."""

    text = models.CharField(max_length=limits.THREAD)
    done = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.text

    @property
    def name(self) -> str:
        """What a typed command knows it by."""
        return self.text


class BoundCard(fields.CampaignRow):
    """A card that stands for something: the GM's words, or else a hero who is Unfolded."""

    card = fields.CardField()
    text = fields.line()
    hero = models.ForeignKey(Character, models.CASCADE, null=True, blank=True, related_name="+")
    seen = models.BooleanField(default=False)  # it has turned up in this scene

    class Meta:
        constraints = [fields.rule("a_bound_card_is_a_card", fields.is_card("card"))]


class Item(fields.CampaignRow):
    hero = models.ForeignKey(Character, models.CASCADE, related_name="+")
    name = models.CharField(max_length=limits.NAME)
    count = fields.number(limits.ITEM_COUNT, default=1, least=1)

    class Meta:
        constraints = [fields.unique("a_hero_has_one_row_an_item", "hero", "name")]

    def __str__(self) -> str:
        return self.name


class Recap(fields.CampaignRow):
    """The GM's own telling, in Markdown. It stands in for the start of the session's journal."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="+")
    for_players = models.BooleanField(default=False)
    text = models.CharField(max_length=limits.RECAP)
    covers = fields.number(1_000_000)  # journal lines; what came later is still told after it

    class Meta:
        constraints = [fields.unique("a_recap_for_each_audience", "session", "for_players")]
