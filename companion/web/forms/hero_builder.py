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


class BuilderForm(SheetForm):
    """It adds the skill bonuses that the chosen materials and finish give."""

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data, ["name", "who", "choices", "hp", "fighting", "attributes"])

    def arrange(self) -> None:
        super().arrange()
        roles = [(role, f"{suit} {role}") for role, suit in sheets.ROLES.items()]
        materials = [
            (skill, f"{material}: +1 {skill.title()}")
            for material, pair in sheets.MATERIALS.items()
            for skill in pair
        ]
        self.fields["role"] = forms.ChoiceField(
            label="1. Role", choices=roles, widget=forms.RadioSelect
        )
        self.fields["materials"] = forms.MultipleChoiceField(
            label="2. Two materials, with one skill from each",
            choices=materials,
            widget=forms.CheckboxSelectMultiple,
        )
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

    def clean_materials(self) -> list[str]:
        chosen: list[str] = self.cleaned_data["materials"]
        if len(chosen) != 2 or len(set(map(sheets.material_of, chosen))) != 2:
            raise forms.ValidationError("Pick two skills, from two different materials.")
        return chosen

    @property
    def values(self) -> dict[str, Any]:
        chosen = self.changes["materials"]
        bonuses = sheets.starting_bonuses(chosen, self.changes["finish"])
        return {name: value for name, value in self.changes.items() if name not in SUITS} | {
            "materials": " and ".join(map(sheets.material_of, chosen)),
            "bonuses": bonuses,
            "raised": [skill for skill in sheets.SKILLS if skill in bonuses],
        }
