"""A rule as the editor's choices, and those choices as a line. The cost has its own field."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from companion import limits
from companion.rules.powers.rule import ALWAYS, Aim, Rule
from companion.web.forms.effect_choices import (
    EXAMPLES,
    GROUPS,
    VERBS,
    clause_choices,
    form_of,
    new_choices,
)
from companion.web.forms.rule_choices import COUNT, Choice, Menu

Values = Mapping[str, str]


class Control(NamedTuple):
    """One choice, as the page shows it."""

    name: str
    label: str
    value: str
    options: list[tuple[str, str]] | None = None


class ChoiceGroup:
    """The terms, or one effect. A choice that was not posted keeps its own value."""

    def __init__(self, choices: list[Choice], posted: Values) -> None:
        self.choices, self.values = choices, dict(posted)
        for each in choices:
            value, count = _option_and_count(each)
            self.values.setdefault(each.name, value)
            self.values.setdefault(f"{each.name}_count", count)

    def words(self) -> Iterator[str]:
        """What the choices type."""
        for lead, choices in groupby(self.choices, lambda each: each.lead):
            if typed := list(filter(None, map(self._typed, choices))):
                yield from filter(None, [lead, *typed])

    def _typed(self, choice: Choice) -> str:
        value, count = self.values[choice.name], self.values[f"{choice.name}_count"]
        return choice.types(value.replace(COUNT, count.strip()) if choice.number else value)

    def controls(self) -> Iterator[Control]:
        for each in self.choices:
            name, options, value = each.name, each.options, self.values[each.name]
            if options is not None and value not in options:  # typed, and not on the list
                options = {**options, value: value}
            yield Control(name, each.label, value, None if options is None else [*options.items()])
            if each.number and COUNT in value:
                yield Control(f"{name}_count", each.number, self.values[f"{name}_count"])


class Builder:
    def __init__(self, terms: ChoiceGroup, effects: list[ChoiceGroup]) -> None:
        self.terms, self.effects = terms, effects

    @classmethod
    def of(cls, menu: Menu, rule: Rule | None) -> "Builder":
        if rule is None:
            return cls(ChoiceGroup([], {}), [])
        effects = [ChoiceGroup(clause_choices(clause, menu), {}) for clause in rule.clauses]
        return cls(ChoiceGroup(menu.terms(rule), {}), effects)

    @classmethod
    def posted(cls, menu: Menu, data: Mapping[str, Any]) -> "Builder":
        """As the page has it, after any adding, moving or removing that was asked for."""

        def values(prefix: str) -> dict[str, str]:
            return {n.removeprefix(prefix): data[n] for n in data if n.startswith(prefix)}

        rows = {str(n): values(f"effect{n}-") for n in range(limits.EFFECTS_IN_A_RULE)}
        order = [n for n, row in rows.items() if row.get("verb") in VERBS]
        if data.get("remove") in order:
            order.remove(data["remove"])
        if data.get("earlier") in order[1:]:
            place = order.index(data["earlier"])
            order.insert(place - 1, order.pop(place))
        kept: list[Values] = [rows[n] for n in order]
        if data.get("add") in VERBS and len(kept) < limits.EFFECTS_IN_A_RULE:
            kept.append(_likely(data["add"], kept, menu))
        if not kept:
            return cls.of(menu, None)
        usual = Rule((), aim=Aim(form_of(EXAMPLES[kept[0]["verb"]], menu).aim))
        terms = ChoiceGroup(menu.terms(usual), values("terms-"))
        unasked = "lasts" if ALWAYS in terms.words() else ""  # a trait has no duration
        asked = ([c for c in new_choices(row["verb"], menu) if c.name != unasked] for row in kept)
        return cls(terms, list(map(ChoiceGroup, asked, kept)))

    @property
    def line(self) -> str:
        if not self.effects:
            return ""
        head = ", ".join(self.terms.words()) or "major"
        return f"{head}: {'; '.join(' '.join(row.words()) for row in self.effects)}"

    @property
    def more(self) -> Mapping[str, Mapping[str, str]]:
        """The effects that could be added, in their groups."""
        return GROUPS if len(self.effects) < limits.EFFECTS_IN_A_RULE else {}


def _likely(verb: str, before: list[Values], menu: Menu) -> Values:
    """What follows a draw usually depends on it, and what helps is not meant for a foe."""
    draws = {"attack": "hit:", "save": "fail:"}
    earlier = [draws[row["verb"]] for row in before if row["verb"] in draws]
    helps = form_of(EXAMPLES[verb], menu).aim != "foe"
    outcome = earlier[-1] if earlier and verb != "attack" else ""
    return {"verb": verb, "outcome": outcome, "me": "me" if earlier and helps else ""}


def _option_and_count(choice: Choice) -> tuple[str, str]:
    """`3 foes` as the option `# foes` and its number."""
    words = re.sub(r"^once a ", "1 a ", choice.value)
    words = re.sub(r"1 (use|round)$", r"1 \1s", words)
    if choice.number and (number := re.search(r"[0-9.]+", words)):
        return words.replace(number[0], COUNT), number[0]
    return choice.value, choice.usual
