"""A hero's or an enemy's sheet, whole or a section at a time."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from crispy_forms.layout import Fieldset
from django import forms
from django.http import QueryDict

from companion import limits
from companion.cards import Suit
from companion.engine.campaign import skills
from companion.models import Character, Sheet
from companion.rules import sheets
from companion.rules.amounts import Amounts
from companion.rules.sheets import SUITS
from companion.web.forms.base import (
    Amount,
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
    "make": ("", ["material", "other_material", "finish", "knack"]),
    "weapon": ("", ["weapon", "attack_with", "reach", "weapon_power", "temper"]),
    "fighting": ("", ["attack", "armor", "medicine", "speed"]),
    "threat": ("", ["attack", "armor", "level"]),
    "ways": ("", ["attack_with", "reach", "speed", "temper", "morale"]),
    "numbers": ("", ["level", "attack", "armor", "medicine"]),
    "choices": ("", ["finish", "knack", "weapon", "attack_with", "reach"]),
    "attributes": ("Attributes, usually 0 to 4", list(sheets.ATTRIBUTES)),
    "skills": ("Skill bonuses, besides those of materials and finish", list(sheets.SKILLS)),
    "bonuses": ("Skill bonuses, on top of the attribute", list(sheets.SKILLS)),
    "gear": ("", ["gear"]),
    "notes": ("", ["notes"]),
    "gm_notes": ("", ["gm_notes"]),
}
NEW_HERO = ["name", "hp", "who", "fighting", "attributes"]
ENEMY = ["name", "hp", "threat", "ways", "attributes", "bonuses", "notes"]
SECTIONS = {
    "identity": ["name", "who", "make"],
    "weapon": ["weapon"],
    "health": ["hp", "fighting"],
    "skills": ["attributes", "skills"],
    "notes": ["gear", "notes", "gm_notes"],
}
OWN_WORDS = ["gear", "notes"]
OWN_NUMBERS = ["hp", "numbers", "attributes", "skills"]

_MATERIALS = ("material", "other_material")
_MATERIAL_CHOICES = {
    f"{material} ({skill.title()})": f"{material}: +1 {skill.title()}"
    for material, pair in sheets.MATERIALS.items()
    for skill in pair
}
FINISH_CHOICES = [(name, f"{name}: +1 {skill.title()}") for name, skill in sheets.FINISHES.items()]
_WIDE = ("make", "weapon", "ways")


def _select(label: str, choices: Iterable[tuple[str, str]], none: str = "—") -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", none), *choices], required=False)


class SheetForm(EditForm):
    name = Name()
    armor = Amount(required=False, initial="0")
    finish = _select("Finish", FINISH_CHOICES)
    attack_with = _select(
        "Attacks draw",
        [(name, name.title()) for name in (*sheets.ATTRIBUTES, *sheets.SKILLS)],
        "The Attack number",
    )
    reach = forms.TypedChoiceField(
        choices=[(reach, reach.title()) for reach in sheets.REACHES],
        required=False,
        initial="any",
        empty_value="any",
    )
    speed = model_field(Character, "speed", label="Speed, in zones")
    temper = _select("Picks on", [(each, each.title()) for each in sheets.TEMPERS])
    morale = forms.TypedChoiceField(
        label="Flees",
        choices=list(sheets.MORALES.items()),
        required=False,
        initial="never",
        empty_value="never",
    )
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
        powers: Sequence[str] = (),
    ) -> None:
        """`powers` are those that the weapon could have."""
        self.groups, self.sheet, self.powers = groups, sheet, powers
        super().__init__(data, _stored(sheet, hp) if sheet else None)

    def arrange(self) -> None:
        most = limits.SHEET_NUMBER
        self.fields |= {suit.word: Amount(label=f"{suit} {suit.word.title()}") for suit in Suit}
        self.fields |= {skill: number(least=-most) for skill in sheets.SKILLS}
        self.fields["weapon_power"] = _select("Its power", [(name, name) for name in self.powers])
        own = {part: part for part in _materials_of(self.sheet).values() if part}
        for name, label in zip(_MATERIALS, ("Material", "and"), strict=True):
            self.fields[name] = _select(label, (own | _MATERIAL_CHOICES).items())
        wanted = ["opened", *(name for group in self.groups for name in GROUPS[group][1])]
        if self.sheet and self.sheet.attack_with and "attack_with" not in wanted:
            wanted = [name for name in wanted if name != "attack"]  # the weapon decides it
        self.fields = {
            name: self.fields.get(name) or model_field(Character, name) for name in wanted
        }

    def id_prefix(self) -> str:
        return self.groups[-1]  # several sections can be open at once

    def layout(self) -> list[Any]:
        return [self._laid_out(group) for group in self.groups]

    def _laid_out(self, group: str) -> Any:
        title, names = GROUPS[group]
        style = "fields pairs" if group in _WIDE else "fields"
        fields = row(*(name for name in names if name in self.fields), style=style)
        return Fieldset(title, fields) if title else fields

    def clean(self) -> None:
        super().clean()
        typed = [self.cleaned_data.get(name, "") for name in _MATERIALS]
        twice = set(sheets.materials_in(typed[0])) & set(sheets.materials_in(typed[1]))
        if twice and self.changes.keys() & _MATERIALS:
            self.add_error("other_material", "Pick two different materials.")

    @property
    def hp(self) -> dict[Suit, int]:
        return {suit: self.changes[suit.word] for suit in Suit if suit.word in self.changes}

    @property
    def values(self) -> dict[str, Any]:
        """The changes but for HP, as the model's fields."""
        values = {n: v for n, v in self.changes.items() if n not in (*SUITS, *_MATERIALS)}
        if self.changes.keys() & _MATERIALS:
            both = self.stored | self.changes
            values["materials"] = " and ".join(both[name] for name in _MATERIALS if both[name])
        return skills.as_fields(self.sheet, values)


def _stored(sheet: Sheet, hp: Amounts) -> Mapping[str, Any]:
    bonuses = {skill: sheet.other_bonus(skill) for skill in sheets.SKILLS}
    return vars(sheet) | bonuses | _materials_of(sheet) | dict(zip(SUITS, hp, strict=True))


def _materials_of(sheet: Sheet | None) -> dict[str, str]:
    text = sheet.materials_in_full if isinstance(sheet, Character) else ""
    parts = re.split(r" and |\s*[,&/]\s*", text, maxsplit=1)
    return dict(zip(_MATERIALS, [*parts, ""], strict=False))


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
        """The dialog's template draws `copies`, `hidden` and `ally` itself."""
        return ["name", row(*SUITS), row("attack", "armor", "saves")]

    @property
    def values(self) -> dict[str, Any]:
        sheet = {name: self.changes[name] for name in ("name", "attack", "armor", *SUITS)}
        return sheet | dict.fromkeys(sheets.ATTRIBUTES, self.changes["saves"])
