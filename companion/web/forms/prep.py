"""Encounters and kinds of condition."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from crispy_forms.layout import HTML, Field, Fieldset
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.html import escape

from companion import limits
from companion.engine.validation import require_length
from companion.models import BestiaryEntry, ConditionKind, Encounter
from companion.rules.powers import english
from companion.rules.powers.parser import parse_boosts
from companion.rules.sheets import ATTRIBUTES
from companion.web.forms.base import (
    CostText,
    EditForm,
    Name,
    Parsed,
    model_field,
    number,
    row,
)

_field = partial(model_field, ConditionKind)
_READ_BACK = {
    **{"hx_post": "", "hx_trigger": "input delay:120ms", "hx_vals": '{"preview": "1"}'},
    **{"hx_target": "#boosts-in-words", "hx_select": "p", "hx_sync": "this:replace"},
}


class BoostsText(Parsed):
    def parse(self, text: str) -> str:
        tidied = "; ".join(str(boost).removeprefix("boost ") for boost in parse_boosts(text))
        require_length(tidied, limits.LINE, "What it changes")
        return tidied


class EncounterForm(EditForm):
    name = Name()
    notes = model_field(Encounter, "notes", rows=2)

    def __init__(
        self, data: QueryDict | None, bestiary: Sequence[BestiaryEntry], encounter: Encounter | None
    ) -> None:
        self.bestiary = {f"beast_{entry.pk}": entry for entry in bestiary}
        stored: Mapping[str, Any] | None = None
        if encounter:
            counts = {f"beast_{line.entry_id}": line.count for line in encounter.lines.all()}
            stored = vars(encounter) | dict.fromkeys(self.bestiary, 0) | counts
        super().__init__(data, stored)

    def arrange(self) -> None:
        for name, entry in self.bestiary.items():
            self.fields[name] = number(most=limits.ENEMIES, label=escape(entry.name))

    def layout(self) -> list[Any]:
        nobody = HTML('<p class="muted">The bestiary is empty. Add enemies under Prep first.</p>')
        counts = row(*self.bestiary) if self.bestiary else nobody
        return ["name", Fieldset("How many of each", counts), "notes"]

    @property
    def counts(self) -> dict[int, int]:
        return {
            b.pk: self.changes[name] for name, b in self.bestiary.items() if name in self.changes
        }

    @property
    def values(self) -> dict[str, Any]:
        return {name: value for name, value in self.changes.items() if name not in self.bestiary}


class ConditionForm(EditForm):
    name = Name()
    effect = _field("effect", help_text="The reminder shown on the holder’s turn.")
    attribute = _field("attribute", label="The save draws", initial=ATTRIBUTES[0])
    other_attribute = _field("other_attribute", label="or")
    cost = CostText(
        label="Paid off with",
        required=False,
        help_text="Such as pair, ♥♥ or 2 red 1 black. Leave it empty if it cannot be paid off.",
    )
    at_turn_end = _field("at_turn_end", label="At the end of each own turn")
    on_damage = _field("on_damage", label="On taking damage")
    as_action = _field("as_action", label="As a Major Action")
    lowers_attacks = _field("lowers_attacks", label="Attacks start at Lower Hand")
    adds_damage = _field("adds_damage", label="Each hit deals 1 more")
    shields_source = _field("shields_source", label="Warn before they attack the source")
    stops_movement = _field("stops_movement", label="They cannot move between zones")
    boosts = BoostsText(
        label="It changes",
        required=False,
        help_text="Such as speed -1; attacks lower; armor +1. Name attacks, saves, checks, "
        "medicine, draws, an attribute, a skill, incoming, armor or speed, and then +1, -1, "
        "upper or lower.",
    )

    def layout(self) -> list[Any]:
        held = ("lowers_attacks", "adds_damage", "shields_source", "stops_movement")
        return [
            *("name", "effect", row("attribute", "other_attribute"), "cost"),
            row(
                Fieldset("The save repeats", "at_turn_end", "on_damage", "as_action"),
                Fieldset("While it is held", *held),
                style="tiles",
            ),
            Field("boosts", **_READ_BACK),
            HTML('{% include "prep/boosts.html" %}'),
        ]

    def boosts_in_words(self) -> str:
        """Or what is wrong with them."""
        try:
            boosts = parse_boosts(self.fields["boosts"].clean(self["boosts"].value()))
        except ValidationError as error:
            return error.messages[0]
        return english.describe_held(boosts) if boosts else ""
