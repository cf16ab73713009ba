"""A campaign's settings, its game sessions and its scars."""

from collections.abc import Sequence
from typing import Any

from crispy_forms.layout import Fieldset
from django import forms
from django.http import QueryDict

from companion import limits
from companion.forms.base import CardCode, EditForm, Name, Paragraphs, Text, row
from companion.models import Campaign, GameSession
from companion.rules.house import MEANINGS, HouseRules
from companion.rules.scars import Severity

_REAL_CARDS = forms.BooleanField(
    label="We play with real cards",
    required=False,
    help_text="The app asks for every card, and deals only when told to.",
)


class NewCampaignForm(EditForm):
    name = Name(label="Campaign name")
    real_cards = _REAL_CARDS
    bestiary = forms.BooleanField(
        label="Start the bestiary with a dozen enemies", required=False, initial=True
    )


class RenameForm(EditForm):
    name = Text(limits.NAME, required=True)


class HouseRulesForm(EditForm):
    real_cards = _REAL_CARDS
    table_level = forms.IntegerField(
        label="Table Level",
        min_value=1,
        max_value=limits.LEVEL,
        required=False,
        help_text="It sets the size of the pool. Empty means the highest hero level.",
    )

    def arrange(self) -> None:
        for name, default in HouseRules()._asdict().items():
            usual = f"{'On' if default else 'Off'} by default."
            self.fields[name] = forms.BooleanField(
                label=MEANINGS[name], required=False, help_text=usual
            )

    def layout(self) -> list[Any]:
        return [*MEANINGS, Fieldset("At this table", "real_cards", "table_level")]


class PlayersForm(EditForm):
    enemy_hp = forms.ChoiceField(label="Players see enemy HP", choices=Campaign.EnemyHP.choices)
    phones_act = forms.BooleanField(
        label="Players can act from their phones",
        required=False,
        help_text="Turn this off to make phones view-only.",
    )


class SessionForm(EditForm):
    title = Text()
    attendance = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(self, data: QueryDict | None, session: GameSession, heroes: Sequence[str]) -> None:
        self.names = list(dict.fromkeys([*session.attendance, *heroes]))
        super().__init__(data, vars(session))

    def arrange(self) -> None:
        self.fields["attendance"].choices = [(name, name) for name in self.names]  # type: ignore[attr-defined]


class ScarForm(EditForm):
    card = CardCode(help_text="Such as ks or 10h.")
    depth = forms.TypedChoiceField(
        label="Severity", coerce=int, choices=[(each.value, str(each)) for each in Severity]
    )
    story = Paragraphs(2, help_text="A line in the player’s own words.")

    def layout(self) -> list[Any]:
        return [row("card", "depth"), "story"]
