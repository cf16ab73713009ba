"""A power: its name, its prose, its cost, and a rule that is typed or built from choices."""

from dataclasses import replace
from typing import Any

from django.http import QueryDict

from companion import limits
from companion.engine.powers import library
from companion.engine.powers.library import AnyPower, Owner
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import BestiaryEntry, ConditionKind, Power, SavedPower
from companion.rules.costs import Cost, parse_cost
from companion.rules.powers.parser import parse_rule
from companion.rules.powers.rule import Rule
from companion.text.words import natural, tidy
from companion.web.forms.base import CostText, EditForm, Name, Text, model_field, row
from companion.web.forms.rule_builder import Builder
from companion.web.forms.rule_choices import Menu


class Draft:
    """The rule as it stands in the editor. Whichever changed, line or choices, leads the other."""

    def __init__(
        self, table: Table, owner: Owner, power: AnyPower | None, data: QueryDict | None
    ) -> None:
        entries = sorted((entry.name for entry in table.fetch(BestiaryEntry)), key=natural)
        menu = Menu((kind.name for kind in table.all(ConditionKind)), entries)
        typed = data or QueryDict()
        self.builder = Builder.posted(menu, typed)
        # `built` is what the choices said when the page was last drawn.
        chosen = "built" in typed and typed["built"] != self.builder.line
        self.line = self.builder.line if chosen else typed.get("rule", _line_of(power))
        self.line = typed.get("nearest", self.line)
        self.cost = typed.get("cost", power.cost if power and data is None else "")
        self.rule: Rule | None = None
        self.nearest: Rule | None = None
        self.fault, self.line_has_cost = "", False
        try:
            self._read(table, owner)
        except Refused as refusal:
            self.fault, self.nearest = str(refusal), library.nearest(table, owner, self.line)
        if not chosen and not self.fault:
            self.builder = Builder.of(menu, self.rule)
        self.missing: list[str] = library.missing_entries(table, self.rule) if self.rule else []

    def _read(self, table: Table, owner: Owner) -> None:
        rule = library.checked(table, owner, self.line, offers=False) if tidy(self.line) else None
        if rule and rule.cost.size:
            self.cost, self.line_has_cost = str(rule.cost), True
        cost = parse_cost(tidy(self.cost)[: limits.LINE])
        self.rule = rule and parse_rule(str(replace(rule, cost=cost)))


class PowerForm(EditForm):
    name = Name()
    group = model_field(SavedPower, "group", label="Shelf")
    effect = model_field(Power, "effect", label="In your own words", rows=2)
    cost = CostText(required=False)
    rule = Text(required=False)

    def __init__(
        self, data: QueryDict | None, table: Table, owner: Owner, power: AnyPower | None
    ) -> None:
        self.context, self.draft = (table, owner), Draft(table, owner, power, data)
        if data is not None:
            data = data.copy()
            data["rule"], data["cost"] = self.draft.line, self.draft.cost
        super().__init__(data, vars(power) | {"rule": _line_of(power)} if power else None)

    def arrange(self) -> None:
        if self.context[1]:
            del self.fields["group"]

    def layout(self) -> list[Any]:
        """The page draws the cost and the rule itself."""
        return [row("name", "group") if "group" in self.fields else "name", "effect"]

    def clean_rule(self) -> str:
        if self.draft.fault and "cost" not in self.errors:
            self.add_error("rule", self.draft.fault)
        return _without_cost(self.draft.rule) if self.draft.rule else ""

    @property
    def values(self) -> dict[str, Any]:
        values = self.stored | self.changes
        if values["rule"]:
            rule = replace(parse_rule(values["rule"]), cost=parse_cost(values["cost"]))
            values["rule"] = str(rule)
        return values


def _line_of(power: AnyPower | None) -> str:
    return _without_cost(parse_rule(power.rule)) if power and power.rule else ""


def _without_cost(rule: Rule) -> str:
    return str(replace(rule, cost=Cost(())))
