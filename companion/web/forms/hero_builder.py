"""A new hero, made by the five choices that the rules lay out."""

from typing import Any

from django import forms
from django.http import QueryDict

from companion.rules import sheets
from companion.rules.sheets import SUITS
from companion.web.forms.base import (
    row,
)
from companion.web.forms.sheets import FINISH_CHOICES, SheetForm


class Materials(forms.MultipleChoiceField):
    """Each is chosen by the skill that it is to raise."""

    def __init__(self, label: str) -> None:
        choices = [
            (skill, f"{material}: +1 {skill.title()}")
            for material, pair in sheets.MATERIALS.items()
            for skill in pair
        ]
        super().__init__(label=label, choices=choices, widget=forms.CheckboxSelectMultiple)

    def validate(self, value: list[str]) -> None:
        super().validate(value)
        if len(value) != 2 or len(set(map(sheets.material_of, value))) != 2:
            raise forms.ValidationError("Pick two skills, from two different materials.")


class BuilderForm(SheetForm):
    """It adds the skill bonuses that the chosen materials and finish give."""

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data, ["name", "who", "choices", "hp", "fighting", "attributes"])

    def arrange(self) -> None:
        super().arrange()
        roles = [(role, f"{suit} {role}") for role, suit in sheets.ROLES.items()]
        self.fields["role"] = forms.ChoiceField(
            label="1. Role", choices=roles, widget=forms.RadioSelect
        )
        self.fields["materials"] = Materials(label="2. Two materials, with one skill from each")
        self.fields["finish"] = forms.ChoiceField(
            label="3. Finish", choices=FINISH_CHOICES, widget=forms.RadioSelect
        )
        self.fields["knack"].label, self.fields["weapon"].label = "4. Knack", "5. Weapon"

    def layout(self) -> list[Any]:
        choices = [row(name, style="choices") for name in ("role", "materials", "finish")]
        who = row("name", "player", "pronouns", "level")
        return [
            who,
            *choices,
            row("knack", "weapon", "attack_with", "reach"),
            *super().layout()[3:],
        ]

    @property
    def values(self) -> dict[str, Any]:
        made_of = sheets.made_of(self.changes["materials"], self.changes["finish"])
        return {name: value for name, value in self.changes.items() if name not in SUITS} | made_of
