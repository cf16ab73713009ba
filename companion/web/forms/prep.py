"""Kinds of condition."""

from functools import partial
from typing import Any

from crispy_forms.layout import HTML, Field, Fieldset
from django.core.exceptions import ValidationError

from companion import limits
from companion.engine.state.validation import require_length
from companion.models import ConditionKind
from companion.rules.powers import english
from companion.rules.powers.parser import parse_boosts
from companion.rules.sheets import ATTRIBUTES
from companion.web.forms.base import (
    CostText,
    EditForm,
    Name,
    Parsed,
    model_field,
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
        """Returns them in English, or else what is wrong with them."""
        try:
            boosts = parse_boosts(self.fields["boosts"].clean(self["boosts"].value()))
        except ValidationError as error:
            return error.messages[0]
        return english.describe_held(boosts) if boosts else ""
