"""A new hero, made from the ready one of a role."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import format_html

from companion import limits
from companion.exchange import ready_heroes
from companion.exchange.ready_heroes import Offered
from companion.rules import sheets
from companion.rules.powers import english
from companion.rules.powers.parser import parse_rule
from companion.web.forms.base import EditForm, Name, Text, row
from companion.web.forms.hero_builder import Materials
from companion.web.forms.sheets import FINISH_CHOICES

POWERS = 3  # besides the weapon's


class ReadyHeroForm(EditForm):
    name = Name(label="Your hero’s name")
    player = Text(label="Played by", max_length=limits.NAME, required=False)
    pronouns = Text(max_length=limits.NAME, required=False)
    materials = Materials(label="Two materials, with one skill from each")
    finish = forms.ChoiceField(choices=FINISH_CHOICES, widget=forms.RadioSelect)
    knack = Text(max_length=limits.LINE, required=False, help_text="One small thing they do well.")
    file = forms.FileField(
        label="A portrait, if you like",
        required=False,
        widget=forms.FileInput({"accept": "image/*"}),
    )

    def __init__(
        self,
        data: QueryDict | None,
        role: str,
        offered: Mapping[str, Offered],
        earlier: Mapping[str, Any],
        things: Sequence[str] = (),
    ) -> None:
        """It opens with the `earlier` choices. A successor may inherit one of the `things`."""
        self.role, self.offered, self.things = role, offered, things
        super().__init__(data)
        who = {name: earlier.get(name) for name in ("name", "player", "pronouns", "heirloom")}
        self.initial.update(ready_heroes.ready()[role])
        self.initial.update(earlier if earlier.get("role") == role else who)

    def arrange(self) -> None:
        weapons = [(name, self._of_weapon(name)) for name in ready_heroes.weapons()]
        self.fields["weapon"] = forms.ChoiceField(choices=weapons, widget=forms.RadioSelect)
        shelves = (self.role.lower(), "maneuver")
        self.fields["powers"] = forms.MultipleChoiceField(
            label=f"Up to {POWERS} powers",
            help_text="A cost is paid with the Power Cards that the whole party shares.",
            choices=[(p.name, _described(p)) for p in self.offered.values() if p.group in shelves],
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )
        if self.things:
            choices = [("", "Nothing"), *((thing, thing) for thing in self.things)]
            self.fields["heirloom"] = forms.ChoiceField(
                label="One thing to inherit", choices=choices, required=False
            )

    def _of_weapon(self, name: str) -> str:
        attack_with, reach, power = ready_heroes.weapons()[name]
        does = f"Attacks draw {attack_with.title()}, and reach {reach.title()}."
        brings = (
            f" It brings {power}. {_does(self.offered[power])}" if power in self.offered else ""
        )
        return format_html("<b>{}</b> <small>{}{}</small>", name, does, brings)

    def layout(self) -> list[Any]:
        who = ["name", row("player", "pronouns"), *self.fields.keys() & {"heirloom"}, "file"]
        short = (row(name, style="choices") for name in ("materials", "finish"))
        return [*who, *short, "knack", row("weapon", "powers", style="explained")]

    def clean_powers(self) -> list[str]:
        chosen = list(dict.fromkeys(self.cleaned_data["powers"]))
        if len(chosen) > POWERS:
            raise forms.ValidationError(f"Pick {POWERS} at most, not {len(chosen)}.")
        return chosen

    @property
    def choices(self) -> dict[str, Any]:
        return {name: v for name, v in self.changes.items() if name != "file"} | {"role": self.role}

    @property
    def numbers(self) -> str:
        ready = ready_heroes.ready()[self.role]["numbers"]
        return ", ".join(f"{name.title()} {ready.get(name, 0)}" for name in sheets.ATTRIBUTES)


def _described(power: Offered) -> str:
    return format_html("<b>{}</b> <small>{}</small>", power.name, _does(power))


def _does(power: Offered) -> str:
    if not power.rule:
        return f"Costs {power.cost}. " * bool(power.cost) + power.effect
    rule = parse_rule(power.rule)
    return f"{english.describe_terms(rule)}. {english.describe(rule)}"
