"""A rule as the editor's choices, and those choices as a line. The cost has its own field."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from companion import limits
from companion.cards import Suit
from companion.rules.amounts import Amounts, show_amount
from companion.rules.powers import effects
from companion.rules.powers.effects import as_typed, quoted
from companion.rules.powers.rule import Clause, Rule
from companion.web.forms.rule_choices import COUNT, VERBS, Choice, Menu, counted_option

Values = Mapping[str, str]


class Control(NamedTuple):
    """One choice, as the page shows it."""

    name: str
    label: str
    value: str
    options: list[tuple[str, str]] | None = None


class ChoiceGroup:
    """The terms, or one effect. A choice that has not been made takes its default."""

    def __init__(self, choices: list[Choice], values: Values) -> None:
        self.choices = choices
        self.values = {each.name: values.get(each.name, each.default) for each in choices}
        for each in choices:
            usual = "2" if each.name in ("aim", "lasts") else "1"
            self.values[f"{each.name}_count"] = values.get(f"{each.name}_count", usual)

    def words(self) -> dict[str, str]:
        """What each choice types."""
        words = {each.name: self.values[each.name] for each in self.choices}
        for name in (each.name for each in self.choices if each.number):
            words[name] = words[name].replace(COUNT, self.values[f"{name}_count"].strip())
        return words

    def controls(self) -> Iterator[Control]:
        for name, label, options, _, number in self.choices:
            value = self.values[name]
            if options is not None and value not in options:  # typed, and not on the list
                options = {**options, value: value}
            yield Control(name, label, value, None if options is None else [*options.items()])
            if number and COUNT in value:
                yield Control(f"{name}_count", number, self.values[f"{name}_count"])


class Builder:
    def __init__(self, menu: Menu, terms: Values, rows: list[Values]) -> None:
        self.effects = [ChoiceGroup(menu.effect(row["verb"]), row) for row in rows]
        self.terms = ChoiceGroup(menu.terms(rows[0]["verb"]) if rows else [], terms)

    @classmethod
    def of(cls, menu: Menu, rule: Rule | None) -> "Builder":
        if rule is None:
            return cls(menu, {}, [])
        terms = {
            **{"action": rule.named_action, "reach": rule.reach, "trigger": rule.trigger},
            **counted_option("aim", str(rule.aim)),
            **counted_option("uses", str(rule.uses or "")),
            "needs": rule.needs and f"needs {as_typed(rule.needs)}",
        }
        return cls(menu, terms, [_clause_values(clause) for clause in rule.clauses])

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
            kept.append({"verb": data["add"], "outcome": _likely_outcome(data["add"], kept)})
        return cls(menu, values("terms-"), kept)

    @property
    def line(self) -> str:
        if not self.effects:
            return ""
        head = ", ".join(filter(None, self.terms.words().values())) or "major"
        return f"{head}: {'; '.join(_clause_line(row.words()) for row in self.effects)}"

    @property
    def more(self) -> Mapping[str, str]:
        """The effects that could be added."""
        return VERBS if len(self.effects) < limits.EFFECTS_IN_A_RULE else {}


def _likely_outcome(verb: str, before: list[Values]) -> str:
    """What follows a draw usually depends on it."""
    draws = {"attack": "hit:", "save": "fail:"}
    earlier = [draws[row["verb"]] for row in before if row["verb"] in draws]
    return earlier[-1] if earlier and verb != "attack" else ""


def _clause_line(words: dict[str, str]) -> str:
    words["verb"] = words["verb"].removesuffix(" suits")
    for prefix, lead in (("hp", ""), ("extra", "extra ")):
        typed = {s.letter.lower(): words.pop(f"{prefix}_{s.word}", "").strip() for s in Suit}
        amounts = " ".join(n + letter for letter, n in typed.items() if n not in ("", "0"))
        words[prefix] = amounts and lead + amounts
    if "text" in words:
        words["text"] = quoted(words["text"])
    if "copies" in words:
        words["copies"] = "" if words["copies"] == "1" else f"x{words['copies'].strip()}"
    return " ".join(filter(None, words.values()))


def _clause_values(clause: Clause) -> Values:
    verb = str(clause.effect).partition(" ")[0]
    outcome = clause.outcome and f"{clause.outcome}:"
    return {"outcome": outcome, "verb": verb, "me": "me" * clause.me, **_details(clause.effect)}


def _details(effect: effects.AnyEffect) -> dict[str, str]:
    match effect:
        case effects.Attack(modifier, cards, upper, lower, extra):
            hand = " ".join(filter(None, ["upper" * upper, "lower" * lower]))
            more = counted_option("cards", f"{cards:+}" if cards else "")
            return {"modifier": modifier, "hand": hand, **more, **_by_suit("extra", extra)}
        case effects.Save((first, *others)):
            return {"attribute": first, "other": "".join(f"or {each}" for each in others)}
        case effects.Heal(_, anywhere) if anywhere:
            return {"amount": show_amount(anywhere)}
        case effects.Heal(amounts):
            return {"verb": "heal suits", **_by_suit("hp", amounts)}
        case effects.Hurt(amounts):
            return _by_suit("hp", amounts)
        case effects.ConditionChange(_, name):
            return {"condition": as_typed(name)}
        case effects.Shift(_, zones):
            return {"zones": str(zones)}
        case effects.Add(name) | effects.Become(name):
            return {"entry": as_typed(name), "copies": str(getattr(effect, "count", 1))}
        case effects.Boost() | effects.Taunt() | effects.Mark():
            return _lasting_details(effect)
    return {}


def _lasting_details(effect: effects.Lasting) -> dict[str, str]:
    details = counted_option("lasts", str(effect.duration))
    if isinstance(effect, effects.Boost):
        return details | counted_option("change", effect.change) | {"what": effect.what}
    return details | ({"text": effect.text} if isinstance(effect, effects.Mark) else {})


def _by_suit(prefix: str, amounts: Amounts) -> dict[str, str]:
    return {f"{prefix}_{s.word}": show_amount(amounts[s]) if amounts[s] else "" for s in Suit}
