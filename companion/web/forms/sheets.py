"""A hero's or an enemy's sheet, whole or a section at a time, and a hero's powers."""

from collections.abc import Mapping, Sequence
from typing import Any

from crispy_forms.layout import Fieldset
from django import forms
from django.http import QueryDict

from companion import limits
from companion.cards import Suit
from companion.models import Character, Power, Sheet
from companion.rules import sheets
from companion.rules.amounts import Amounts
from companion.rules.sheets import SUITS
from companion.web.forms.base import (
    Amount,
    CostText,
    EditForm,
    Name,
    model_field,
    number,
    row,
)

# Each group of fields, with its heading.
GROUPS: dict[str, tuple[str, list[str]]] = {
    "name": ("", ["name"]),
    "hp": ("Maximum HP by suit", SUITS),
    "who": ("", ["player", "pronouns", "role", "level"]),
    "make": ("", ["materials", "finish", "knack", "weapon"]),
    "fighting": ("", ["attack", "armor", "medicine"]),
    "threat": ("", ["attack", "armor", "level"]),
    "attributes": ("Attributes, usually 0 to 4", list(sheets.ATTRIBUTES)),
    "skills": ("Skill bonuses, on top of the attribute", list(sheets.SKILLS)),
    "gear": ("", ["gear"]),
    "notes": ("", ["notes"]),
    "gm_notes": ("", ["gm_notes"]),
}
NEW_HERO = ["name", "hp", "who", "fighting", "attributes"]
ENEMY = ["name", "hp", "threat", "attributes", "skills", "notes"]
SECTIONS = {
    "identity": ["name", "who", "make"],
    "health": ["hp", "fighting"],
    "skills": ["attributes", "skills"],
    "notes": ["gear", "notes", "gm_notes"],
}


class SheetForm(EditForm):
    name = Name()
    armor = Amount(required=False, initial="0")
    gm_notes = model_field(
        Character,
        "gm_notes",
        label="GM’s notes",
        help_text="Never sent to a player, and never printed.",
    )

    def __init__(
        self,
        data: QueryDict | None,
        groups: Sequence[str],
        sheet: Sheet | None = None,
        hp: Amounts = (),
    ) -> None:
        self.groups, self.bonuses = groups, sheet.bonuses if sheet else {}
        super().__init__(data, _stored(sheet, hp) if sheet else None)

    def arrange(self) -> None:
        most = limits.SHEET_NUMBER
        self.fields |= {suit.word: Amount(label=f"{suit} {suit.word.title()}") for suit in Suit}
        self.fields |= {skill: number(least=-most) for skill in sheets.SKILLS}
        wanted = ["opened", *(name for group in self.groups for name in GROUPS[group][1])]
        self.fields = {
            name: self.fields.get(name) or model_field(Character, name) for name in wanted
        }

    def id_prefix(self) -> str:
        return self.groups[-1]  # several sections can be open at once

    def layout(self) -> list[Any]:
        groups = (GROUPS[group] for group in self.groups)
        return [Fieldset(title, row(*names)) if title else row(*names) for title, names in groups]

    @property
    def hp(self) -> dict[Suit, int]:
        return {suit: self.changes[suit.word] for suit in Suit if suit.word in self.changes}

    @property
    def values(self) -> dict[str, Any]:
        """The changes but for HP, as the model's fields."""
        values = {n: v for n, v in self.changes.items() if n not in (*SUITS, *sheets.SKILLS)}
        bonuses = self.bonuses | {n: v for n, v in self.changes.items() if n in sheets.SKILLS}
        return values | {"bonuses": {skill: bonus for skill, bonus in bonuses.items() if bonus}}


def _stored(sheet: Sheet, hp: Amounts) -> Mapping[str, Any]:
    bonuses = {skill: sheet.bonuses.get(skill, 0) for skill in sheets.SKILLS}
    return vars(sheet) | bonuses | dict(zip(SUITS, hp, strict=True))


class BuilderForm(SheetForm):
    """The five choices. It applies their skill bonuses."""

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data, ["name", "who", "make", "hp", "fighting", "attributes"])

    def arrange(self) -> None:
        super().arrange()
        roles = [(role, f"{suit} {role}") for role, suit in sheets.ROLES.items()]
        finishes = [
            (name, f"{name}: +1 {skill.title()}") for name, skill in sheets.FINISHES.items()
        ]
        materials = [
            (skill, f"{material}: +1 {skill.title()}")
            for material, skills in sheets.MATERIALS.items()
            for skill in skills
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
            label="3. Finish", choices=finishes, widget=forms.RadioSelect
        )
        self.fields["knack"].label, self.fields["weapon"].label = "4. Knack", "5. Weapon"

    def layout(self) -> list[Any]:
        choices = [row(name, style="choices") for name in ("role", "materials", "finish")]
        who = row("name", "player", "pronouns", "level")
        return [who, *choices, row("knack", "weapon"), *super().layout()[3:]]

    def clean_materials(self) -> list[str]:
        skills: list[str] = self.cleaned_data["materials"]
        if len(skills) != 2 or len(set(map(sheets.material_of, skills))) != 2:
            raise forms.ValidationError("Pick two skills, from two different materials.")
        return skills

    @property
    def values(self) -> dict[str, Any]:
        skills, finish = self.changes["materials"], self.changes["finish"]
        return super().values | {
            "materials": " and ".join(map(sheets.material_of, skills)),
            "bonuses": sheets.starting_bonuses(skills, finish),
        }


class ImproviseForm(SheetForm):
    copies = number(1, least=1, most=limits.ENEMIES)
    hidden = forms.BooleanField(required=False)
    ally = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data, ["name", "hp", "threat"])

    def arrange(self) -> None:
        own = {name: self.fields[name] for name in ("copies", "hidden", "ally")}
        super().arrange()
        del self.fields["level"]
        self.fields["name"].widget.attrs.pop("autofocus")
        self.fields |= own | {"saves": number(1, label="Attributes")}

    def layout(self) -> list[Any]:
        """The dialog draws the other three itself."""
        return ["name", row(*SUITS), row("attack", "armor", "saves")]

    @property
    def values(self) -> dict[str, Any]:
        sheet = {name: self.changes[name] for name in ("name", "attack", "armor", *SUITS)}
        return sheet | dict.fromkeys(sheets.ATTRIBUTES, self.changes["saves"])


class PowerForm(EditForm):
    name = Name()
    cost = CostText(required=False, help_text="Such as ♠♠ (or ss), 2 red 1 black, any 2, or pair.")
    effect = model_field(Power, "effect")
