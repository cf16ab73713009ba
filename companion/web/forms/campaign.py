"""A campaign's settings, its game sessions and its scars."""

from collections.abc import Sequence
from datetime import datetime, time
from functools import partial
from typing import Any

from crispy_forms.layout import Fieldset
from django import forms
from django.http import QueryDict
from django.utils import timezone

from companion.models import Campaign, GameSession, Scar
from companion.rules.house import MEANINGS, HouseRules
from companion.rules.scars import Severity
from companion.web.forms.base import CardCode, EditForm, Name, model_field, row

_setting = partial(model_field, Campaign)
_REAL_CARDS = _setting(
    "real_cards",
    label="We play with real cards",
    help_text="The app asks for every card, and deals only when told to.",
)


class NewCampaignForm(EditForm):
    name = Name(label="Campaign name")
    real_cards = _REAL_CARDS
    quick = forms.BooleanField(
        label="Play at the quick pace",
        help_text="The app deals and applies damage by itself, and stops only for a decision.",
        required=False,
        initial=True,
    )
    bestiary = forms.BooleanField(
        label="Start the bestiary with two dozen enemies", required=False, initial=True
    )


class RenameForm(EditForm):
    name = _setting("name")


class HouseRulesForm(EditForm):
    real_cards = _REAL_CARDS
    table_level = _setting(
        "table_level",
        label="Table Level",
        help_text="It sets the size of the pool. Empty means the highest hero level.",
    )

    guided_turns = _setting(
        "guided_turns",
        label="Guided turns",
        help_text="Enter on an unused turn goes to the character’s moves, and does not end it.",
    )

    pace = _setting("pace", required=False)

    def clean_pace(self) -> str:
        """A page from before this setting leaves it as it is."""
        return str(self.cleaned_data["pace"] or self.initial["pace"])

    def arrange(self) -> None:
        for name, default in HouseRules()._asdict().items():
            usual = f"{'On' if default else 'Off'} by default."
            self.fields[name] = _setting(name, label=MEANINGS[name], help_text=usual)

    def layout(self) -> list[Any]:
        return [
            *MEANINGS,
            Fieldset("At this table", "pace", "real_cards", "guided_turns", "table_level"),
        ]


class PlayersForm(EditForm):
    enemy_hp = _setting("enemy_hp", label="Players see enemy HP")
    phones_act = _setting(
        "phones_act",
        label="Players can act from their phones",
        help_text="Turn this off to make phones view-only.",
    )
    phone_moves = _setting("phone_moves", label="A move from a phone is", required=False)

    moments = _setting(
        "moments",
        label="Mark the big moments",
        help_text="A fight’s start, a scar or an Unfolding briefly takes the whole display.",
    )

    def clean_phone_moves(self) -> str:
        """A page from before this setting leaves it as it is."""
        return str(self.cleaned_data["phone_moves"] or self.initial["phone_moves"])


class SessionForm(EditForm):
    title = model_field(GameSession, "title")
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
    story = model_field(Scar, "story", rows=2, help_text="A line in the player’s own words.")

    def layout(self) -> list[Any]:
        return [row("card", "depth"), "story"]


class NewScarForm(ScarForm):
    date = forms.DateField(
        label="Date, if you know it", required=False, widget=forms.DateInput({"type": "date"})
    )
    tonight = forms.BooleanField(
        label="It happened just now, and belongs in this session’s recap", required=False
    )

    def layout(self) -> list[Any]:
        return [row("card", "depth", "date"), "story", "tonight"]

    def clean_date(self) -> datetime | None:
        day = self.cleaned_data["date"]
        if day and not (day.year > 1971 and day <= timezone.localdate()):
            raise forms.ValidationError("Give a day in the past, from 1972 on.")
        if day and self.data.get("tonight"):
            raise forms.ValidationError("Give a date, or say that it happened just now; not both.")
        return timezone.make_aware(datetime.combine(day, time(12))) if day else None
