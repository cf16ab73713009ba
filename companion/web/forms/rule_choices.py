"""The power editor's choices of terms. Each option's value is the words that it types."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from companion.cards import Suit
from companion.rules.powers.effects import as_typed
from companion.rules.powers.rule import DISTANCES, PERIODS, TRIGGERS, Rule

COUNT = "#"  # in an option: a number, asked for beside it


class Choice(NamedTuple):
    """A list to pick from, or with no options a box to type in."""

    name: str
    label: str
    options: Mapping[str, str] | None = None
    value: str = ""  # until another is posted
    number: str = ""  # the label of the number that some options ask for
    usual: str = "1"  # that number, if the value has none
    types: Callable[[str], str] = str  # turns the value into the rule's words
    lead: str = ""  # a word that is typed once, before the neighbours that share it


def titled(words: Iterable[str]) -> dict[str, str]:
    return {word: word.title() for word in words}


_ACTIONS = {"": "The usual", "major": "Major", "minor": "Minor", "round": "Round", "free": "Free"}
_AIMS = {
    **{"foe": "One foe", "# foes": "Several foes", "all foes": "All foes"},
    **{"foes in a zone": "Foes in a zone", "self": "The user", "ally": "One ally"},
    **{"# allies": "Several allies", "all allies": "All allies"},
    **{"allies in a zone": "Allies in a zone", "zone": "Others in a zone", "": "Any one"},
}
_USES = {
    "": "No limit",
    **{f"# a {period}": f"So many a {period}" for period in PERIODS},
    "# uses": "So many in all",
    **{f"recharge {kind}": f"Recharges on {kind}" for kind in ("red", "black", *map(str, Suit))},
}
_TRIGGERS = {
    "": "When chosen",
    "when hit": "Reaction: when hit",
    "when an ally is hit": "Reaction: when an ally is hit",
    "when missed": "Reaction: when missed",
    "when at half": "By itself: at half HP",
    "when defeated": "By itself: just before falling",
    **{trigger: f"By itself: {trigger.replace('my', 'its')}" for trigger in TRIGGERS},
    "always": "A trait: always",
}


class Menu:
    """The choices in one campaign, which has its own conditions and bestiary."""

    def __init__(self, conditions: Iterable[str], entries: Iterable[str]) -> None:
        self.conditions = {as_typed(name.lower()): name for name in conditions}
        self.entries = {as_typed(name): name for name in entries}

    def terms(self, rule: Rule) -> list[Choice]:
        needs = {"": "Anything"} | {f"needs {key}": name for key, name in self.conditions.items()}
        needed = rule.needs and f"needs {as_typed(rule.needs)}"
        return [
            Choice("action", "Action", _ACTIONS, rule.named_action),
            Choice("aim", "Targets", _AIMS, str(rule.aim), number="Up to", usual="2"),
            Choice("reach", "Range", {"": "Any"} | titled(DISTANCES), rule.reach),
            Choice("needs", "Only if they are", needs, needed),
            Choice("uses", "Uses", _USES, str(rule.uses or ""), number="Times"),
            Choice("trigger", "Used", _TRIGGERS, rule.trigger),
        ]
