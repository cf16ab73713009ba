import re
from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict

from companion.errors import Refused

from .models import Mode
from .rules.dungeons import DUNGEONS, FIRST
from .rules.moves import Choose, Claim, EndTurn, Move, Rent, Use, Walk

NAME_LENGTH = 24
NEEDS_LAN = "For two devices, stop Companion and start it again with: companion --lan"


class NewGameForm(forms.Form):
    mode = forms.ChoiceField(
        label="How will you play?", choices=Mode, initial=Mode.EASY, widget=forms.RadioSelect
    )
    dungeon = forms.TypedChoiceField(
        label="Which dungeon?",
        choices=[(key, f"{each.name}: {each.summary}") for key, each in DUNGEONS.items()],
        initial=FIRST,
        required=False,
        empty_value=FIRST,
        widget=forms.RadioSelect,
    )
    name = forms.CharField(label="Your name", max_length=NAME_LENGTH, required=False)
    friend = forms.CharField(label="Your friend's name", max_length=NAME_LENGTH, required=False)
    memory_aid = forms.BooleanField(
        label="Memory aid", help_text="Keeps showing the rooms that you have seen.", required=False
    )
    ticket = forms.CharField(max_length=64, required=False, widget=forms.HiddenInput)

    def clean_mode(self) -> str:
        mode: str = self.cleaned_data["mode"]
        if mode == Mode.DEVICES and not settings.LAN:
            raise forms.ValidationError(NEEDS_LAN)
        return mode

    def clean(self) -> None:
        if not self.errors and len({name.casefold() for name in self.names()}) == 1:
            self.add_error("name", "The two players need different names.")

    def names(self) -> list[str]:
        mode, name, friend = (self.cleaned_data[field] for field in ("mode", "name", "friend"))
        if mode == Mode.LAPTOP:
            return [name or "Player 1", friend or "Player 2"]
        return [name or "Host", "Guest"] if mode == Mode.DEVICES else [name or "You", "Computer"]


class JoinForm(forms.Form):
    name = forms.CharField(label="Your name", max_length=NAME_LENGTH)

    def __init__(self, host: str, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.host = host

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name.casefold() == self.host.casefold():
            raise forms.ValidationError("That is your host's name. Choose another.")
        return name


def read_move(data: QueryDict) -> Move:
    """The pressed button is `do`, such as "walk:3"; each picked card is a `card`."""
    verb, _, target = data.get("do", "").partition(":")
    cards = tuple(data.getlist("card"))
    number = int(target) if re.fullmatch(r"[0-9]{1,3}", target) else None
    moves: dict[str, Move] = {
        "rent": Rent(target, cards),
        "use": Use((target,)),
        "choose-card": Choose(target),
        "decline": Choose(None),
        "end": EndTurn(),
    }
    if number is not None:
        moves |= {
            "walk": Walk(number, cards),
            "claim": Claim(number, cards),
            "choose-room": Choose(number),
        }
    if verb not in moves:
        raise Refused("That is not a move. Reload the page and try again.")
    return moves[verb]
