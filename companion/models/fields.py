"""Columns that hold cards, and the building blocks of the other models."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, validate_slug
from django.db import models

from companion import limits
from companion.cards import BY_CODE, Card
from companion.errors import Refused
from companion.rules.costs import parse_cost
from companion.rules.powers.parser import parse_boosts, parse_lasting, parse_rule

if TYPE_CHECKING:
    _OneCard = models.Field[Card, Card]
    _CardOrNone = models.Field[Card | None, Card | None]
    _Cards = models.Field[tuple[Card, ...], tuple[Card, ...]]
    Number = models.IntegerField[int, int]
    Text = models.CharField[str, str]
else:
    _OneCard = _CardOrNone = _Cards = Number = Text = models.Field


class _Codes:
    """Cards are stored as their codes, such as `10C KS`."""

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *_: Any) -> Any:
        return self.to_python(value)

    def to_python(self, value: Any) -> Any:
        return self.decode(value) if isinstance(value, str) else value

    def get_prep_value(self, value: Any) -> Any:
        return value.code if isinstance(value, Card) else value

    def value_to_string(self, row: models.Model) -> Any:
        return self.get_prep_value(getattr(row, self.attname))  # type: ignore[attr-defined]

    def decode(self, code: str) -> Any:
        if code not in BY_CODE:
            raise ValidationError(f"“{code}” is not a card.")
        return BY_CODE[code]


class CardField(_Codes, _OneCard):
    pass


class OptionalCardField(_Codes, _CardOrNone):
    def __init__(self, **options: Any) -> None:
        options.update(null=True, blank=True)
        super().__init__(**options)


class CardsField(_Codes, _Cards):
    def __init__(self, **options: Any) -> None:
        options.update(default=tuple, blank=True)
        super().__init__(**options)

    def decode(self, code: str) -> Any:
        return tuple(map(super().decode, code.split()))

    def get_prep_value(self, value: Any) -> Any:
        return value if isinstance(value, str) else " ".join(card.code for card in value)


def number(most: int, default: int = 0, least: int = 0) -> "Number":
    bounds = [MinValueValidator(least), MaxValueValidator(most)]
    return models.IntegerField(default=default, validators=bounds)


def line(length: int = limits.LINE) -> "Text":
    """Text that may be left empty."""
    return models.CharField(max_length=length, blank=True, default="")


def picture() -> "Text":
    """A picture's key, or nothing."""
    return models.CharField(
        max_length=limits.NAME, blank=True, default="", validators=[validate_slug]
    )


def choice(values: Iterable[str], **options: Any) -> "Text":
    choices = [(value, value.capitalize()) for value in values]
    return models.CharField(max_length=20, choices=choices, **options)


def check_cost(text: str) -> None:
    _check(parse_cost, text)


def _check(parse: Callable[[str], object], text: str) -> None:
    try:
        parse(text)
    except Refused as refusal:
        raise ValidationError(str(refusal)) from None


def cost() -> "Text":
    return models.CharField(max_length=limits.LINE, blank=True, validators=[check_cost])


def check_rule(text: str) -> None:
    _check(parse_rule, text)


def power_rule() -> "Text":
    return models.CharField(max_length=limits.RULE, blank=True, default="", validators=[check_rule])


def check_lasting(text: str) -> None:
    _check(parse_lasting, text)


def lasting_effect() -> "Text":
    return models.CharField(max_length=limits.RULE, validators=[check_lasting])


def check_boosts(text: str) -> None:
    _check(parse_boosts, text)


def check_names(names: Any) -> None:
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise ValidationError("This must be a list of names.")


def check_amounts(amounts: Any) -> None:
    sound = isinstance(amounts, list) and len(amounts) in (0, 4)
    if not (sound and all(type(n) is int and 0 <= n <= limits.HP for n in amounts)):
        raise ValidationError("This must be empty, or the halves of damage in each of four suits.")


def check_zones(names: Any) -> None:
    fit = isinstance(names, list) and len(names) <= limits.ZONES
    if not fit or not all(isinstance(n, str) and 0 < len(n) <= limits.NAME for n in names):
        raise ValidationError(f"This must be a list of up to {limits.ZONES} names.")


def zones() -> "models.JSONField[list[str], list[str]]":
    return models.JSONField(default=list, blank=True, validators=[check_zones])


def zone() -> "Number":
    """A place in the line of zones, from 0."""
    return number(limits.ZONES - 1)


def optional_zone() -> "models.IntegerField[int | None, int | None]":
    bounds = [MinValueValidator(0), MaxValueValidator(limits.ZONES - 1)]
    return models.IntegerField(null=True, blank=True, validators=bounds)


def rule(name: str, condition: models.Q) -> models.CheckConstraint:
    return models.CheckConstraint(condition=condition, name=name)


def unique(name: str, *fields: str) -> models.UniqueConstraint:
    return models.UniqueConstraint(fields=fields, name=name)


def is_card(field: str) -> models.Q:
    return models.Q(**{f"{field}__in": list(BY_CODE)})


class CampaignRow(models.Model):
    """Everything belongs to one campaign, and says so itself: a table loads without joins."""

    campaign = models.ForeignKey("companion.Campaign", models.CASCADE, related_name="+")

    class Meta:
        abstract = True
