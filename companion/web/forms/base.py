"""A form that knows what it was opened with, and the fields that the game needs."""

import json
from collections.abc import Mapping
from typing import Any

from crispy_forms.helper import FormHelper
from crispy_forms.layout import Div, Layout
from django import forms
from django.db import models
from django.http import QueryDict

from companion import limits
from companion.cards import parse_card
from companion.errors import Refused
from companion.rules.amounts import parse_amount, show_amount
from companion.rules.costs import parse_cost
from companion.text import markdown
from companion.text.words import tidy


class EditForm(forms.Form):
    """Saves only what its user changed, and never over someone else's change without saying so.

    `stored` is what the fields hold now, or None for something new.
    """

    opened = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: QueryDict | None, stored: Mapping[str, Any] | None = None) -> None:
        super().__init__(data.copy() if data is not None else None)
        self.arrange()
        self.is_new = stored is None
        self.stored = {name: value for name, value in (stored or {}).items() if name in self.fields}
        shown = {name: _shown(self.fields[name], value) for name, value in self.stored.items()}
        self.initial = {**shown, "opened": json.dumps(self.stored)}
        self.helper = FormHelper()
        self.helper.form_tag, self.helper.disable_csrf = False, True
        self.helper.layout = Layout("opened", *self.layout())
        self.auto_id = f"{self.id_prefix()}-%s"
        self.changes: dict[str, Any] = {}

    def arrange(self) -> None:
        """Add or take out fields."""

    def id_prefix(self) -> str:
        return "field"

    def layout(self) -> list[Any]:
        return [name for name in self.fields if name != "opened"]

    def clean(self) -> None:
        values = {name: value for name, value in self.cleaned_data.items() if name != "opened"}
        known = _parsed(self.cleaned_data.get("opened", ""))
        if known and not self.is_new:  # a field that has appeared since is not this user's
            values = {name: values[name] for name in values if name in known or name in self.data}
        opened = self.stored | known
        self.changes = {n: v for n, v in values.items() if self.is_new or v != opened.get(n)}
        self._check_tables()
        for name, value in self.changes.items():
            now = self.stored.get(name)
            if not self.is_new and now not in (opened.get(name), value):
                theirs = _shown(self.fields[name], now)
                self.add_error(
                    name,
                    f"Since you opened this, it was changed elsewhere to “{theirs}”. "
                    "Save again to put yours in its place.",
                )
                opened[name] = now
                self.data["opened"] = json.dumps(opened)  # type: ignore[index]

    def _check_tables(self) -> None:
        """Only in what changed, so that an older text does not hold up the rest of its form."""
        for name, value in self.changes.items():
            if isinstance(self.fields[name], Paragraphs):
                try:
                    markdown.require_few_cells(value)
                except Refused as refusal:
                    self.add_error(name, str(refusal))


def row(*names: Any, style: str = "fields") -> Div:
    return Div(*names, css_class=style)


class Text(forms.CharField):
    """One line."""

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class Name(Text):
    def __init__(self, **more: Any) -> None:
        widget = forms.TextInput({"autofocus": True, "autocomplete": "off"})
        super().__init__(max_length=limits.NAME, widget=widget, **more)


class Paragraphs(forms.CharField):
    def __init__(self, rows: int = 3, **more: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **more)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class Number(forms.IntegerField):
    """Left empty, it is its initial value."""

    def clean(self, value: Any) -> Any:
        number = super().clean(value)
        return self.initial if number is None else number


def number(
    default: int = 0, least: int = 0, most: int = limits.SHEET_NUMBER, **more: Any
) -> Number:
    """One that no model has."""
    return Number(min_value=least, max_value=most, initial=default, required=False, **more)


class Parsed(forms.Field):
    """Read by one of the game's own parsers, whose refusal is the field's error."""

    widget = forms.TextInput({"autocomplete": "off"})

    def parse(self, text: str) -> Any:
        raise NotImplementedError

    def clean(self, value: Any) -> Any:
        try:
            return self.parse(tidy(super().clean(value) or "")[: limits.LINE])
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


class Amount(Parsed):
    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})

    def parse(self, text: str) -> int:
        return parse_amount(text or "0")


class CardCode(Parsed):
    def parse(self, text: str) -> str:
        return parse_card(text).code


class CostText(Parsed):
    def parse(self, text: str) -> str:
        cost = parse_cost(text)
        return str(cost) if text else ""


def model_field(model: type[models.Model], name: str, **options: Any) -> forms.Field:
    """A plain field, with the limits, choices and default of the model's own."""
    field: Any = model._meta.get_field(name)
    if isinstance(field, models.CharField) and not field.choices:
        options["form_class"] = Paragraphs if field.max_length == limits.TEXT else Text
    elif isinstance(field, models.IntegerField):
        least, most = (vars(each)["limit_value"] for each in field.validators[:2])
        options |= {"form_class": Number, "min_value": least, "max_value": most, "required": False}
    return field.formfield(**options)  # type: ignore[no-any-return]


def _shown(field: forms.Field, value: Any) -> Any:
    return show_amount(value) if isinstance(field, Amount) else value


def _parsed(opened: str) -> dict[str, Any]:
    try:
        values = json.loads(opened)
    except (ValueError, RecursionError):
        return {}
    return values if isinstance(values, dict) else {}
