"""Encounters and kinds of condition."""

from collections.abc import Mapping, Sequence
from typing import Any

from crispy_forms.layout import HTML, Fieldset
from django import forms
from django.http import QueryDict
from django.utils.html import escape

from companion import limits
from companion.forms.base import CostText, EditForm, Name, Number, Paragraphs, Text, row
from companion.models import Beast, Encounter
from companion.rules.sheets import ATTRIBUTES

_ATTRIBUTES = [(name, name.title()) for name in ATTRIBUTES]


class EncounterForm(EditForm):
    name = Name()
    notes = Paragraphs(2)

    def __init__(
        self, data: QueryDict | None, bestiary: Sequence[Beast], encounter: Encounter | None
    ) -> None:
        self.bestiary = {f"beast_{beast.pk}": beast for beast in bestiary}
        stored: Mapping[str, Any] | None = None
        if encounter:
            counts = {f"beast_{line.beast_id}": line.count for line in encounter.lines.all()}
            stored = vars(encounter) | dict.fromkeys(self.bestiary, 0) | counts
        super().__init__(data, stored)

    def arrange(self) -> None:
        for name, beast in self.bestiary.items():
            self.fields[name] = Number(most=limits.ENEMIES, label=escape(beast.name))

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
    effect = Text(help_text="The reminder shown on the holder’s turn.")
    attribute = forms.ChoiceField(label="The save draws", choices=_ATTRIBUTES)
    other_attribute = forms.ChoiceField(
        label="or", choices=[("", "—"), *_ATTRIBUTES], required=False
    )
    cost = CostText(
        label="Paid off with",
        required=False,
        help_text="Such as pair, ♥♥ or 2 red 1 black. Leave it empty if it cannot be paid off.",
    )
    at_turn_end = forms.BooleanField(label="At the end of each own turn", required=False)
    on_damage = forms.BooleanField(label="On taking damage", required=False)
    as_action = forms.BooleanField(label="As a Major Action", required=False)
    lowers_attacks = forms.BooleanField(label="Attacks start at Lower Hand", required=False)
    adds_damage = forms.BooleanField(label="Each hit deals 1 more", required=False)
    shields_source = forms.BooleanField(label="Warn before they attack the source", required=False)

    def layout(self) -> list[Any]:
        return [
            *("name", "effect", row("attribute", "other_attribute"), "cost"),
            row(
                Fieldset("The save repeats", "at_turn_end", "on_damage", "as_action"),
                Fieldset("While it is held", "lowers_attacks", "adds_damage", "shields_source"),
                style="tiles",
            ),
        ]
