"""A campaign, and what its whole table shares."""

from operator import attrgetter

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone

from companion import limits
from companion.models import fields
from companion.rules.house import HouseRules

_DEFAULT = HouseRules()
_HOUSE = attrgetter(*HouseRules._fields)


class Campaign(models.Model):
    class EnemyHP(models.TextChoices):
        EXACT = "exact", "Exactly"
        ROUGH = "rough", "Roughly"
        HIDDEN = "hidden", "Not at all"

    class PhoneMoves(models.TextChoices):
        PROPOSE = "propose", "Proposed, for the GM to accept"
        PLAY = "play", "Played at once"
        OFF = "off", "Not allowed"

    class Pace(models.TextChoices):
        QUICK = "quick", "Quick: only a decision needs an answer"
        STEP = "step", "Step by step: every draw and every hit does"

    name = models.CharField(max_length=limits.NAME, unique=True)
    created = models.DateTimeField(default=timezone.now)
    archived = models.BooleanField(default=False)
    version = models.BigIntegerField(default=0)  # raised by every change, undo included

    real_cards = models.BooleanField(default=False)
    table_level = models.IntegerField(
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(limits.LEVEL)]
    )
    enemy_hp = models.CharField(max_length=20, choices=EnemyHP, default=EnemyHP.ROUGH.value)
    phones_act = models.BooleanField(default=True)
    phone_moves = models.CharField(
        max_length=20, choices=PhoneMoves, default=PhoneMoves.PROPOSE.value
    )
    guided_turns = models.BooleanField(default=False)
    pace = models.CharField(max_length=20, choices=Pace, default=Pace.STEP.value)

    moments = models.BooleanField(default=True)

    face_bonus = models.BooleanField(default=_DEFAULT.face_bonus)
    wrap_straights = models.BooleanField(default=_DEFAULT.wrap_straights)
    face_down_rank = models.BooleanField(default=_DEFAULT.face_down_rank)
    own_target = models.BooleanField(default=_DEFAULT.own_target)
    partial_resists = models.BooleanField(default=_DEFAULT.partial_resists)
    spill = models.BooleanField(default=_DEFAULT.spill)
    criticals = models.BooleanField(default=_DEFAULT.criticals)

    class Meta:
        constraints = [fields.rule("table_level_in_range", Q(table_level__range=(1, limits.LEVEL)))]

    @property
    def is_quick(self) -> bool:
        return self.pace == "quick"

    @property
    def house(self) -> HouseRules:
        return HouseRules(*_HOUSE(self))


class Scene(fields.CampaignRow):
    """The scene being played, and its turns while there are any."""

    name = fields.line()
    target = fields.OptionalCardField()  # what checks are drawn against
    round = fields.number(limits.ROUND)  # 0 while nobody takes turns
    fighting = models.BooleanField(default=False)  # Unfolding has turns without a fight
    turn = models.ForeignKey("Character", models.SET_NULL, null=True, blank=True, related_name="+")
    action_taken = models.BooleanField(default=False)  # closes the window to pay off conditions
    zones = fields.zones()
    encounters_zones = models.BooleanField(default=False)  # an encounter laid them, and not the GM
    auto = fields.choice(("turn", "side"), blank=True, default="")  # what the app is playing
    # The first line of what the GM screen lists as having just happened.
    listed_from = models.ForeignKey(
        "JournalEntry", models.SET_NULL, null=True, blank=True, related_name="+"
    )

    # What the screens are showing is no part of an export, and the GM's call is not undone.
    held_moment = models.BigIntegerField(default=0)  # the journal line that stays until Go on
    moment_call = fields.choice(("onward", "again"), blank=True, default="")
    moment_called = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            fields.unique("one_scene_a_campaign", "campaign"),
            fields.rule("turns_need_a_round", Q(round__gt=0) | Q(fighting=False, turn=None)),
        ]


class TableDeck(fields.CampaignRow):
    """The Table Deck's cards that are not in play. Deals are random, so neither has an order."""

    draw_pile = fields.CardsField()
    discards = fields.CardsField()

    class Meta:
        constraints = [fields.unique("one_deck_a_campaign", "campaign")]


class PowerCard(fields.CampaignRow):
    card = fields.CardField()
    face_down = models.BooleanField(default=False)

    class Meta:
        constraints = [
            fields.unique("a_card_is_in_the_pool_once", "campaign", "card"),
            fields.rule("power_card_is_a_card", fields.is_card("card")),
        ]

    def __str__(self) -> str:
        return str(self.card)
