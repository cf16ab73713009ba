"""What a roster last said, against which the next one is merged."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q

from companion.models import fields
from companion.models.bestiary import BestiaryEntry
from companion.models.characters import Character


def check_cells(cells: Any) -> None:
    if not isinstance(cells, dict) or not all(isinstance(text, str) for text in cells.values()):
        raise ValidationError("These must be texts, by the name of a cell.")


class RosterRecord(fields.CampaignRow):
    """Of a hero, or of a bestiary entry."""

    hero = models.ForeignKey(Character, models.CASCADE, null=True, blank=True, related_name="+")
    entry = models.ForeignKey(
        BestiaryEntry, models.CASCADE, null=True, blank=True, related_name="+"
    )
    given = models.JSONField(default=dict, blank=True, validators=[check_cells])
    # The import itself can leave the sheet with another value, as when a skill follows its
    # attribute. That is no edit in the app.
    became = models.JSONField(default=dict, blank=True, validators=[check_cells])

    class Meta:
        constraints = [
            fields.unique("one_record_a_hero", "hero"),
            fields.unique("one_record_an_entry", "entry"),
            fields.rule("a_record_is_of_a_hero_or_an_entry", Q(hero=None) ^ Q(entry=None)),
        ]
