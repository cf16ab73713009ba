"""Each effect as a row of the power editor: its label, its choices, and the words they type."""

from collections.abc import Sequence
from typing import Any, NamedTuple, assert_never

from companion.cards import Suit
from companion.rules.amounts import Amounts, show_amount
from companion.rules.powers import effects
from companion.rules.powers.effect_parser import examples
from companion.rules.powers.effects import AnyEffect, as_typed, quoted
from companion.rules.powers.rule import Clause
from companion.rules.sheets import ATTRIBUTES, SKILLS
from companion.web.forms.rule_choices import Choice, Menu, titled

_DURATIONS = {
    "once": "One draw or hit",
    "this turn": "This turn",
    "until my turn": "Until the user’s next turn",
    "through my turn": "Through the user’s next turn",
    "through their turn": "Through their next turn",
    "for # rounds": "Some rounds",
    **{"for the fight": "The fight", "for the scene": "The scene", "until rest": "Until a rest"},
    "while I stand": "While the user stands",
    **{f"until save {each}": f"Until they save with {each.title()}" for each in ATTRIBUTES},
    "": "Until the GM ends it, or always",
}
_BOOSTED = {
    **titled(effects.DRAWS),
    **{"draws": "All draws", "incoming": "Attacks on them"},
    **titled(("armor", "speed", *ATTRIBUTES, *SKILLS)),
}
_CHANGES = {"upper": "Upper Hand", "lower": "Lower Hand", "+#": "More", "-#": "Less"}
_MODIFIERS = {"": "The weapon"} | titled((*ATTRIBUTES, *SKILLS, "medicine"))
_CARDS = {"": "As usual", "+#": "More", "-#": "Fewer"}
_HANDS = {"": "As it is", "upper": "Upper", "lower": "Lower", "upper lower": "Both"}
_OTHERS = {"": "Nothing else"} | {f"or {each}": each.title() for each in ATTRIBUTES}
_OUTCOMES = {
    **{"": "Always", "hit:": "On a hit", "crit:": "On a critical hit", "miss:": "On a miss"},
    **{"fail:": "On a failure", "pass:": "On a pass"},
}
_POOL = {
    "flip": "Turn Power Cards down",
    "unflip": "Turn Power Cards up",
    "discard": "Discard Power Cards",
}


class EffectForm(NamedTuple):
    verb: str  # and a second word, if the verb has another form
    label: str
    choices: Sequence[Choice] = ()
    aim: str = "foe"  # the targets of a new rule that starts with it


def form_of(effect: AnyEffect, menu: Menu) -> EffectForm:  # noqa: C901 - a case for each effect
    match effect:
        case effects.Attack(modifier, cards, upper, lower, extra):
            choices = [
                Choice("modifier", "With", _MODIFIERS, modifier),
                Choice("cards", "Cards", _CARDS, f"{cards:+}" if cards else "", number="By"),
                Choice("hand", "Hand", _HANDS, f"{'upper' * upper} {'lower' * lower}".strip()),
                *_suits(extra, "extra"),
            ]
            return EffectForm("attack", "Attack", choices)
        case effects.Save(attributes):
            first = Choice("attribute", "With", titled(ATTRIBUTES), attributes[0])
            other = Choice("other", "Or", _OTHERS, "".join(f"or {a}" for a in attributes[1:]))
            return EffectForm("save", "Call for a save", [first, other])
        case effects.Hurt(amounts):
            return EffectForm("hurt", "Deal damage", _suits(amounts))
        case effects.Heal(amounts, anywhere):
            if not anywhere:
                return EffectForm("heal suits", "Heal named suits", _suits(amounts), "ally")
            amount = Choice("amount", "HP", value=show_amount(anywhere))
            return EffectForm("heal", "Heal the lowest suits", [amount], "ally")
        case effects.ConditionChange(verb, name):
            condition = Choice("condition", "Condition", menu.conditions, as_typed(name))
            if verb == "cure":
                return EffectForm(verb, "End a condition", [condition], "ally")
            label = f"Condition, with {'its' if effect.draws else 'no'} save"
            return EffectForm(verb, label, [condition])
        case effects.Boost():
            what = Choice("what", "What", _BOOSTED, effect.what)
            change = Choice("change", "Change", _CHANGES, effect.change, number="By")
            return EffectForm("boost", "Boost or weaken", [what, change, _lasts(effect)], "ally")
        case effects.Taunt():
            return EffectForm("taunt", "Taunt", [_lasts(effect)])
        case effects.Mark(text):
            reminder = Choice("text", "Reminder", value=text, types=quoted)
            return EffectForm("mark", "Leave a reminder", [reminder, _lasts(effect)])
        case effects.Shift(verb, zones):
            label = "Push away" if verb == "push" else "Pull closer"
            return EffectForm(verb, label, [Choice("zones", "Zones", value=str(zones))])
        case effects.Ongoing(inner):
            form = form_of(inner, menu)
            what = Choice("what", "Each turn", {inner.verbs[0]: form.label}, inner.verbs[0])
            label = {"hurt": "Ongoing damage", "heal": "Ongoing healing"}.get(
                form.verb, "Ongoing healing by suit"
            )
            choices = [what, *form.choices, _lasts(effect)]
            return EffectForm(f"ongoing {form.verb}", label, choices, form.aim)
        case effects.Resist(suit):
            which = Choice("suit", "Suit", {str(s): f"{s} {s.word}" for s in Suit}, str(suit))
            return EffectForm("resist", "Resist a suit", [which, _lasts(effect)], "self")
        case effects.Shield(halves):
            amount = Choice("amount", "Takes", value=show_amount(halves))
            return EffectForm("shield", "Shield", [amount, _lasts(effect)], "self")
        case effects.Daze():
            return EffectForm("daze", "Daze", [_lasts(effect)])
        case effects.Switch():
            return EffectForm("switch", "Switch zones")
        case effects.Grant(action):
            which = Choice("action", "Action", titled(("major", "minor", "round")), action)
            return EffectForm("grant", "Give an action back", [which], "ally")
        case effects.Retarget():
            return EffectForm("retarget", "New Target Card")
        case effects.PoolChange(verb, count):
            return EffectForm(
                verb, _POOL[verb], [Choice("count", "Cards", value=str(count))], "self"
            )
        case effects.Tick(name, count):
            clock = Choice("clock", "Clock", value=name, types=as_typed)
            return EffectForm(
                "tick", "Tick a clock", [clock, Choice("count", "By", value=str(count))], "self"
            )
        case effects.Award():
            return EffectForm("award", "Award a Power Card", aim="self")
        case effects.Add(name, count):
            copies = Choice(
                "copies", "Copies", value=str(count), types=lambda n: f"x{n.strip()}" * (n != "1")
            )
            return EffectForm("add", "Bring someone in", [_entry(name, menu), copies], "self")
        case effects.Become(name):
            return EffectForm("become", "Become something else", [_entry(name, menu)], "self")
        case _:
            assert_never(effect)


def _lasts(effect: effects.Lasting) -> Choice:
    return Choice("lasts", "Lasts", _DURATIONS, str(effect.duration), "Rounds", usual="2")


def _entry(name: str, menu: Menu) -> Choice:
    return Choice("entry", "From the bestiary", menu.entries, as_typed(name))


def _suits(amounts: Amounts, lead: str = "") -> list[Choice]:
    def box(suit: Suit) -> Choice:
        return Choice(
            f"{lead or 'hp'}_{suit.word}",
            f"{lead.title()} {suit}".strip(),
            value=show_amount(amounts[suit]) if amounts[suit] else "",
            types=lambda n: "" if n.strip() in ("", "0") else n.strip() + suit.letter.lower(),
            lead=lead,
        )

    return [box(suit) for suit in Suit]


_FORMS = [(effect, form_of(effect, Menu((), ()))) for effect in examples()]
EXAMPLES = {form.verb: effect for effect, form in _FORMS}
VERBS = {form.verb: form.label for _, form in _FORMS}
_KINDS: dict[str, Any] = {
    "At once": effects.Attack | effects.Save | effects.Change,
    "That lasts": effects.Lasting,
    "On the table": effects.OnlyOnce,
}
GROUPS = {
    name: {form.verb: form.label for effect, form in _FORMS if isinstance(effect, kinds)}
    for name, kinds in _KINDS.items()
}


def clause_choices(clause: Clause, menu: Menu) -> list[Choice]:
    form = form_of(clause.effect, menu)
    whom = Choice("me", "To", {"": "The targets", "me": "The user"}, "me" * clause.me)
    asks_whom = clause.effect.allows_me and not isinstance(clause.effect, effects.Attack)
    return [
        Choice("outcome", "When", _OUTCOMES, clause.outcome and f"{clause.outcome}:"),
        Choice("verb", "Do", VERBS, form.verb, types=lambda verb: verb.partition(" ")[0]),
        *([whom] if asks_whom else []),
        *form.choices,
    ]


def new_choices(verb: str, menu: Menu) -> list[Choice]:
    """The verb's example, with the campaign's first condition or entry in place of its own."""
    return [
        each._replace(value=next(iter(each.options), ""))
        if each.options is menu.conditions or each.options is menu.entries
        else each
        for each in clause_choices(Clause(EXAMPLES[verb]), menu)
    ]
