"""Columns that hold cards, and the building blocks of the other models."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from companion import limits
from companion.cards import BY_CODE, Card
from companion.errors import Refused
from companion.rules.costs import parse_cost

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


def choice(values: Iterable[str], **options: Any) -> "Text":
    choices = [(value, value.capitalize()) for value in values]
    return models.CharField(max_length=20, choices=choices, **options)


def check_cost(text: str) -> None:
    try:
        parse_cost(text)
    except Refused as refusal:
        raise ValidationError(str(refusal)) from None


def cost() -> "Text":
    return models.CharField(max_length=limits.LINE, blank=True, validators=[check_cost])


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
