"""Heroes, and the enemies and allies on the table."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q

from companion import limits
from companion.cards import Card
from companion.models import fields
from companion.rules import sheets
from companion.rules.health import HP
from companion.rules.payments import JOKERS_A_SESSION
from companion.rules.scars import UNFOLDING_TURNS


def check_bonuses(bonuses: Any) -> None:
    if not isinstance(bonuses, dict) or not all(
        skill in sheets.SKILLS and type(bonus) is int and abs(bonus) <= limits.SHEET_NUMBER
        for skill, bonus in bonuses.items()
    ):
        raise ValidationError("Bonuses are small whole numbers, by the name of a skill.")


def check_raised(skills: Any) -> None:
    if not isinstance(skills, list) or not all(str(skill) in sheets.RAISED_BY for skill in skills):
        raise ValidationError("These must be skills that a material or a finish can raise.")


def check_gains(gains: Any) -> None:
    levels = [str(level) for level in range(2, limits.LEVEL + 1)]
    if not isinstance(gains, dict) or not all(
        level in levels and isinstance(text, str) and len(text) <= limits.GAIN
        for level, text in gains.items()
    ):
        raise ValidationError(f"Gains are lines of text, by a level from 2 to {limits.LEVEL}.")


def check_proposed(numbers: Any) -> None:
    if not isinstance(numbers, dict) or not all(
        name in sheets.NUMBERS and type(number) is int and number in _range_of(name)
        for name, number in numbers.items()
    ):
        raise ValidationError("These must be numbers that a sheet can have, by their names.")


def _range_of(name: str) -> range:
    if name in sheets.IN_HALVES:
        return range(limits.HP + 1)
    if name == "level":
        return range(1, limits.LEVEL + 1)
    return range(-limits.SHEET_NUMBER if name in sheets.SKILLS else 0, limits.SHEET_NUMBER + 1)


class Sheet(fields.CampaignRow):
    """The numbers that a character and a bestiary entry both have."""

    name = models.CharField(max_length=limits.NAME)
    level = fields.number(limits.LEVEL, default=1, least=1)
    strength = fields.number(limits.SHEET_NUMBER)
    agility = fields.number(limits.SHEET_NUMBER)
    vitality = fields.number(limits.SHEET_NUMBER)
    intelligence = fields.number(limits.SHEET_NUMBER)
    intuition = fields.number(limits.SHEET_NUMBER)
    conviction = fields.number(limits.SHEET_NUMBER)
    bonuses = models.JSONField(default=dict, blank=True, validators=[check_bonuses])
    medicine = fields.number(limits.SHEET_NUMBER, default=1)
    attack = fields.number(limits.SHEET_NUMBER, default=1)
    armor = fields.number(limits.HP)  # in halves
    notes = fields.line(limits.TEXT)
    attack_with = fields.choice((*sheets.ATTRIBUTES, *sheets.SKILLS), blank=True, default="")
    reach = fields.choice(sheets.REACHES, default="any")
    speed = fields.number(limits.ZONES, default=sheets.SPEED)
    temper = fields.choice(sheets.TEMPERS, blank=True, default="")  # whom it picks to attack
    morale = fields.choice(sheets.MORALES, default="never")
    portrait = fields.picture()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def modifier(self, name: str) -> int:
        """An attribute, a skill, Medicine or Attack."""
        if name == "attack" and self.attack_with:
            name = self.attack_with
        total: int = getattr(self, sheets.SKILLS.get(name, name)) + self.bonuses.get(name, 0)
        return min(max(total, 0), limits.SHEET_NUMBER)

    @property
    def raised_skills(self) -> list[str]:
        """Those whose bonus has 1 from a material or the finish in it."""
        return []

    def other_bonus(self, skill: str) -> int:
        bonus: int = self.bonuses.get(skill, 0)
        return bonus - (skill in self.raised_skills)


class Character(Sheet):
    HERO, ALLY, ENEMY = KINDS = ("hero", "ally", "enemy")
    ACTIVE, UNFOLDING, UNFOLDED, DEFEATED = STATUSES = (
        "active",
        "unfolding",
        "unfolded",
        "defeated",
    )

    kind = fields.choice(KINDS, default=HERO)
    status = fields.choice(STATUSES, default=ACTIVE)
    target = fields.OptionalCardField()
    place = fields.number(1_000)  # in the turn order
    acted = models.BooleanField(default=False)  # their turn in this round has begun, or passed
    zone = fields.zone()

    # What they have used in this round.
    major_spent = models.BooleanField(default=False)
    minor_spent = models.BooleanField(default=False)
    round_spent = models.BooleanField(default=False)
    moved = fields.number(1_000)  # zones
    with_group = models.BooleanField(default=False)  # they have attacked, so their turn passes
    lets_land = models.BooleanField(default=False)  # no hit waits for their reactions

    missed_by = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    hurt_by = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    attacked = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    fled = models.BooleanField(default=False)  # which is how they came to be defeated
    generation = fields.number(limits.GENERATIONS)  # how many powers it took to make this one

    copy_of = fields.line(limits.NAME)  # the name that the app has put their number after

    hidden = models.BooleanField(default=False)
    known = models.BooleanField(default=False)  # players met them before they were hidden
    # What players call an enemy: its own number could give hidden copies away.
    alias = fields.line(limits.NAME)

    absent = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)
    jokers = fields.number(limits.JOKERS, default=JOKERS_A_SESSION)
    joker_offered = models.BooleanField(default=False)
    trick_used = models.BooleanField(default=False)
    unfolding_turn = fields.number(UNFOLDING_TURNS)

    player = fields.line(limits.NAME)
    pronouns = fields.line(limits.NAME)
    role = models.CharField(max_length=20, blank=True, choices=[(r, r) for r in sheets.ROLES])
    materials = fields.line()
    finish = models.CharField(max_length=20, blank=True, choices=[(f, f) for f in sheets.FINISHES])
    knack = fields.line()
    raised = models.JSONField(default=list, blank=True, validators=[check_raised])
    weapon = fields.line()
    weapon_power = fields.line(limits.NAME)  # the name of one of their powers
    gear = fields.line(limits.TEXT)
    gm_notes = fields.line(limits.TEXT)
    gains = models.JSONField(default=dict, blank=True, validators=[check_gains])  # by level
    # The numbers that their player would like the sheet to have.
    proposed = models.JSONField(default=dict, blank=True, validators=[check_proposed])
    proposed_gain = fields.line(limits.TEXT)  # for the first level that has brought nothing yet
    last_words = fields.line(limits.LAST_WORDS)
    follows = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [
            fields.unique("names_differ_at_a_table", "campaign", "name"),
            fields.rule(
                "heroes_unfold_and_others_are_defeated",
                Q(kind="hero", status__in=["active", "unfolding", "unfolded"], hidden=False)
                | Q(kind__in=["ally", "enemy"], status__in=["active", "defeated"]),
            ),
            fields.rule("jokers_are_not_owed", Q(jokers__gte=0)),
            fields.rule("unfolding_has_four_turns", Q(unfolding_turn__range=(0, UNFOLDING_TURNS))),
        ]

    @property
    def is_hero(self) -> bool:
        return self.kind == self.HERO

    @property
    def is_enemy(self) -> bool:
        return self.kind == self.ENEMY

    @property
    def is_unfolding(self) -> bool:
        return self.status == self.UNFOLDING

    @property
    def fate(self) -> str:
        """Their status, as the screens say it."""
        return "fled" if self.fled else self.status

    @property
    def is_down(self) -> bool:
        return self.status in (self.UNFOLDED, self.DEFEATED)

    @property
    def has_ended(self) -> bool:
        """Of a hero, whose player may then make a successor."""
        return self.retired or self.status == self.UNFOLDED

    @property
    def in_play(self) -> bool:
        """Here tonight, and still taking turns."""
        return self.status in (self.ACTIVE, self.UNFOLDING) and not (self.absent or self.retired)

    @property
    def stem(self) -> str:
        """The name that they share with their copies."""
        return self.copy_of or self.name

    @property
    def public_name(self) -> str:
        return self.alias or self.name

    @property
    def raised_skills(self) -> list[str]:
        return self.raised or sheets.raised_by_guess(self.materials, self.finish, self.bonuses)

    @property
    def materials_in_full(self) -> str:
        return sheets.with_skills(self.materials, self.raised_skills)

    @property
    def out_of_deck(self) -> Card | None:
        """A hero's Target Card comes from their own deck; the others draw from a fresh 52."""
        return self.target if self.is_hero else None


class SuitHP(fields.CampaignRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    suit = fields.number(3)
    current = fields.number(limits.HP)
    maximum = fields.number(limits.HP)
    sheet = fields.number(limits.HP)

    class Meta:
        constraints = [
            fields.unique("one_hp_a_suit", "character", "suit"),
            fields.rule("hp_is_in_a_suit", Q(suit__range=(0, 3))),
            fields.rule(
                "hp_stays_within_its_maximums",
                Q(current__gte=0, maximum__gte=F("current"), sheet__gte=F("maximum")),
            ),
        ]

    @property
    def hp(self) -> HP:
        return HP(self.current, self.maximum, self.sheet)
