"""The choices that the power editor offers. Each option's value is the words that it types."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from companion.cards import Suit
from companion.rules.powers.effects import as_typed
from companion.rules.powers.rule import DISTANCES, PERIODS
from companion.rules.sheets import ATTRIBUTES, SKILLS

COUNT = "#"  # in an option: a number, asked for beside it


class Choice(NamedTuple):
    """A list to pick from, or with no options a box to type in."""

    name: str
    label: str
    options: Mapping[str, str] | None = None
    default: str = ""
    number: str = ""  # the label of the number that some options ask for


def _titled(words: Iterable[str]) -> dict[str, str]:
    return {word: word.title() for word in words}


def _suits(prefix: str, label: str = "{}", first: str = "") -> list[Choice]:
    return [
        Choice(f"{prefix}_{suit.word}", label.format(suit), default=first * (suit is Suit.SPADES))
        for suit in Suit
    ]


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
}
_DURATIONS = {
    "once": "One draw or hit",
    "this turn": "This turn",
    "until my turn": "Until the user’s next turn",
    "through my turn": "Through the user’s next turn",
    "through their turn": "Through their next turn",
    "for # rounds": "Some rounds",
    **{"for the fight": "The fight", "for the scene": "The scene", "until rest": "Until a rest"},
    "": "Until the GM ends it",
}
_BOOSTED = {
    **_titled(("attacks", "saves", "checks", "medicine")),
    **{"draws": "All draws", "incoming": "Attacks on them"},
    **_titled(("armor", "speed", *ATTRIBUTES, *SKILLS)),
}
_CHANGES = {"upper": "Upper Hand", "lower": "Lower Hand", "+#": "More", "-#": "Less"}
_HANDS = {"": "As it is", "upper": "Upper", "lower": "Lower", "upper lower": "Both"}
_OUTCOMES = {
    **{"": "Always", "hit:": "On a hit", "miss:": "On a miss"},
    **{"fail:": "On a failure", "pass:": "On a pass"},
}
VERBS = {
    "attack": "Attack",
    "save": "Call for a save",
    "hurt": "Deal damage",
    "heal": "Heal the lowest suits",
    "heal suits": "Heal named suits",
    "inflict": "Condition, with its save",
    "afflict": "Condition, with no save",
    "cure": "End a condition",
    "boost": "Boost or weaken",
    "taunt": "Taunt",
    "mark": "Leave a reminder",
    "push": "Push away",
    "pull": "Pull closer",
    "award": "Award a Power Card",
    "add": "Bring someone in",
    "become": "Become something else",
}
_NEVER_ON_THE_USER = ("attack", "taunt", "award", "add", "become")


class Menu:
    """The choices in one campaign, which has its own conditions and bestiary."""

    def __init__(self, conditions: Iterable[str], entries: Iterable[str]) -> None:
        self.conditions = {as_typed(name.lower()): name for name in conditions}
        self.entries = {as_typed(name): name for name in entries}

    def terms(self, first_verb: str) -> list[Choice]:
        helps = first_verb.startswith(("heal", "cure", "boost"))
        aim = "self" if first_verb in ("award", "add", "become") else "ally" if helps else "foe"
        needs = {f"needs {typed}": name for typed, name in self.conditions.items()}
        return [
            Choice("action", "Action", _ACTIONS),
            Choice("aim", "Targets", _AIMS, aim, number="Up to"),
            Choice("reach", "Range", {"": "Any"} | _titled(DISTANCES)),
            Choice("needs", "Only if they are", {"": "Anything"} | needs),
            Choice("uses", "Uses", _USES, number="Times"),
            Choice("trigger", "Used", _TRIGGERS),
        ]

    def effect(self, verb: str) -> list[Choice]:
        whom = Choice("me", "To", {"": "The targets", "me": "The user"})
        return [
            Choice("outcome", "When", _OUTCOMES),
            Choice("verb", "Do", VERBS),
            *([] if verb in _NEVER_ON_THE_USER else [whom]),
            *self._details(verb),
        ]

    def _details(self, verb: str) -> list[Choice]:
        lasts = Choice("lasts", "Lasts", _DURATIONS, "through their turn", number="Rounds")
        entry = Choice("entry", "From the bestiary", self.entries, next(iter(self.entries), ""))
        match verb:
            case "attack":
                drawn = {"": "The weapon"} | _titled((*ATTRIBUTES, *SKILLS, "medicine"))
                cards = {"": "As usual", "+#": "More", "-#": "Fewer"}
                return [
                    Choice("modifier", "With", drawn),
                    Choice("cards", "Cards", cards, number="By"),
                    Choice("hand", "Hand", _HANDS),
                    *_suits("extra", "Extra {}"),
                ]
            case "save":
                others = {"": "Nothing else"} | {f"or {each}": each.title() for each in ATTRIBUTES}
                first = Choice("attribute", "With", _titled(ATTRIBUTES), "agility")
                return [first, Choice("other", "Or", others)]
            case "hurt" | "heal suits":
                return _suits("hp", first="1")
            case "heal":
                return [Choice("amount", "HP", default="2")]
            case "inflict" | "afflict" | "cure":
                usual = next(iter(self.conditions), "")
                return [Choice("condition", "Condition", self.conditions, usual)]
            case "boost":
                what = Choice("what", "What", _BOOSTED, "attacks")
                return [what, Choice("change", "Change", _CHANGES, "+#", number="By"), lasts]
            case "mark":
                return [Choice("text", "Reminder", default="Marked"), lasts]
            case "push" | "pull":
                return [Choice("zones", "Zones", default="1")]
        copies = Choice("copies", "Copies", default="1")
        return {"taunt": [lasts], "add": [entry, copies], "become": [entry]}.get(verb, [])


def counted_option(name: str, words: str) -> dict[str, str]:
    """`3 foes` as the option `# foes` and its number."""
    words = re.sub(r"^once a ", "1 a ", words)
    words = re.sub(r"1 (use|round)$", r"1 \1s", words)
    number = re.search(r"[0-9.]+", words)
    if not number:
        return {name: words}
    return {name: words.replace(number[0], COUNT), f"{name}_count": number[0]}
