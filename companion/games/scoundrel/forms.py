"""The form that starts a game."""

from typing import Any

from django import forms
from django.utils import timezone

from companion.errors import Refused
from companion.games.scoundrel import deals
from companion.games.scoundrel.models import SavedGame
from companion.games.scoundrel.rules import Game, Variant
from companion.games.scoundrel.solver import REQUEST_BUDGET, Verdict, solve

NOT_A_NUMBER = f"A deal number is a whole number from 1 to {deals.LAST_NUMBER}."
NOT_WINNABLE = {
    Verdict.UNWINNABLE: "That deal cannot be won with this weapon rule.",
    Verdict.UNKNOWN: "The solver doesn't know whether that deal can be won.",
}


class NewGameForm(forms.Form):
    variant = forms.ChoiceField(
        label="A used weapon slays only monsters…",
        choices=[(variant.value, f"{variant.rule} ({variant})") for variant in Variant],
        initial=Variant.STANDARD.value,
        widget=forms.RadioSelect,
    )
    winnable_only = forms.BooleanField(label="Winnable deals only", required=False)
    number = forms.IntegerField(
        label="Deal number",
        required=False,
        min_value=1,
        max_value=deals.LAST_NUMBER,
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), NOT_A_NUMBER),
        widget=forms.TextInput({"inputmode": "numeric"}),
    )
    cards = forms.CharField(
        label="Or your own cards, top first",
        help_text="All 26 black cards and the red 2s to 10s, as in 7h qs 10d.",
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 4, "spellcheck": "false", "autocapitalize": "off"}),
    )
    daily = forms.BooleanField(required=False)

    def clean_cards(self) -> deals.Deal:
        text = self.cleaned_data["cards"]
        try:
            return deals.parse(text) if text else ()
        except Refused as fault:
            raise forms.ValidationError(str(fault)) from None

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        if data["daily"]:
            data["number"], data["cards"] = deals.number_of_the_day(timezone.localdate()), ()
        elif data["number"] and data["cards"]:
            self.add_error("number", "Give a deal number or your own cards, not both.")
        elif data["winnable_only"] and (data["number"] or data["cards"]):
            self._check_winnable(data["cards"] or deals.numbered(data["number"]))
        return data

    def _check_winnable(self, deal: deals.Deal) -> None:
        game = Game.deal(deal, Variant(self.cleaned_data["variant"]))
        if fault := NOT_WINNABLE.get(solve(game, REQUEST_BUDGET).verdict):
            self.add_error("winnable_only", f"{fault} Untick this to play it anyway.")

    def new_game(self, owner: str, ticket: str) -> SavedGame:
        """The game asked for, not yet saved."""
        data = self.cleaned_data
        number, variant = data["number"], Variant(data["variant"])
        if not number and not data["cards"]:
            winnable = data["winnable_only"]
            number = deals.winnable_number(variant) if winnable else deals.random_number()
        return SavedGame(
            owner=owner,
            ticket=ticket,
            cards=deals.codes(data["cards"] or deals.numbered(number)),
            number=number,
            daily=data["daily"],
            winnable_only=data["winnable_only"],
            variant=variant.value,
        )
