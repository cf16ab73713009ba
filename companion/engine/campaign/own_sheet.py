"""A player keeping their own sheet: words freely, and numbers if the GM agrees."""

from collections.abc import Mapping
from typing import NamedTuple

from companion import limits
from companion.cards import Suit
from companion.engine.campaign import levels, sheets
from companion.engine.journal.kinds import Kind
from companion.engine.state.validation import require_length
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character
from companion.rules.amounts import show_amount
from companion.rules.sheets import IN_HALVES, NUMBERS, SKILLS, SUITS
from companion.text.words import listed

_VIEW_ONLY = "The GM has made phones view-only."


class ProposedNumber(NamedTuple):
    name: str
    old: int
    new: int

    def __str__(self) -> str:
        if self.name in IN_HALVES:
            what = "Armor" if self.name == "armor" else f"Maximum {self.name}"
            return f"{what} {show_amount(self.old)} → {show_amount(self.new)}"
        what = f"{self.name.title()} bonus" if self.name in SKILLS else self.name.title()
        return f"{what} {self.old} → {self.new}"

    @property
    def key(self) -> str:
        return f"{self.name}:{self.old}:{self.new}"


def write(table: Table, hero: Character, texts: Mapping[str, str]) -> None:
    require_may_act(table, hero)
    sheets.edit(table, hero, {n: texts[n] for n in ("gear", "notes") if n in texts}, {})


def propose(table: Table, hero: Character, numbers: Mapping[str, int]) -> None:
    """These join what is already waiting."""
    require_may_act(table, hero)
    if any(numbers.get(suit) == 0 for suit in SUITS):
        raise Refused(f"{hero} needs some HP in every suit.")
    hero.proposed = {**hero.proposed, **numbers}
    changes = waiting(table, hero)
    if not changes and not numbers:
        raise Refused("Change a number first.")
    hero.proposed = {change.name: change.new for change in changes}
    text = "{who} proposes[: {changes}| no change]."
    table.say(Kind.SHEET_EDIT, text, who=hero, changes=listed(changes))


def withdraw(table: Table, hero: Character) -> None:
    require_may_act(table, hero)
    if hero.proposed:
        hero.proposed = {}
        table.say(Kind.SHEET_EDIT, "{who}’s proposal is withdrawn.", who=hero)


def settle(table: Table, hero: Character, seen: list[str], accepted: list[str]) -> None:
    """By the changes' keys, so that the GM never agrees to what they have not seen."""
    changes = waiting(table, hero)
    if not hero.proposed or [change.key for change in changes] != seen:
        raise Refused(f"{hero}’s proposal has changed since it was shown. Look at it again.")
    taken = [change for change in changes if change.key in accepted]
    declined = [change for change in changes if change not in taken]
    hero.proposed = {}
    if not changes:
        table.say(Kind.REMARK, "{who}’s sheet already has what was proposed.", who=hero)
    else:
        verdicts = (("accepts", taken), ("declines", declined))
        verdict = ", and ".join(f"{verb} {listed(some)}" for verb, some in verdicts if some)
        table.say(Kind.SHEET_DECISION, "For {who}’s sheet, the GM {said}.", who=hero, said=verdict)
    values = {change.name: change.new for change in taken}
    hp = {suit: values.pop(suit.word) for suit in Suit if suit.word in values}
    sheets.edit(table, hero, values, hp)


def propose_gain(table: Table, hero: Character, gain: levels.Gain) -> None:
    require_may_act(table, hero)
    if not (level := levels.owed(hero)):
        raise Refused(f"{hero} has no level left to choose for.")
    if not str(gain):
        raise Refused("Choose something first.")
    hero.proposed_gain, table.adds_to_list = str(gain), True
    text = "For level {level}, {who} proposes: {gain}."
    table.say(Kind.SHEET_EDIT, text, who=hero, level=level, gain=str(gain).rstrip("."))


def settle_gain(table: Table, hero: Character, seen: str, accepted: bool) -> None:
    level = levels.owed(hero)
    if not (level and seen and seen == hero.proposed_gain):
        raise Refused(f"{hero}’s proposal has changed since it was shown. Look at it again.")
    text = "The GM [{accepted}accepts|declines] what {who} chose for level {level}."
    table.say(Kind.SHEET_DECISION, text, who=hero, level=level, accepted=accepted)
    if accepted:
        levels.take_proposed(table, hero, level)
    hero.proposed_gain = ""


def write_last_words(table: Table, hero: Character, words: str) -> None:
    """It is the one thing that a retired hero's player can still change."""
    require_ended(table, hero)
    require_length(words, limits.LAST_WORDS, "Last words")
    if words != hero.last_words:
        hero.last_words, table.adds_to_list = words, True
        text = "{who}’s last words[: “{quote}”| are taken back.]"
        table.say(Kind.LAST_WORDS, text, who=hero, quote=words)


def require_ended(table: Table, hero: Character) -> None:
    if not hero.has_ended:
        raise Refused(f"{hero}’s story is not over yet.")
    if not table.campaign.phones_act:
        raise Refused(_VIEW_ONLY)


def waiting(table: Table, hero: Character) -> list[ProposedNumber]:
    """Less any number that the sheet has come to have anyway."""
    if not hero.proposed:
        return []
    now = sheets.numbers_of(table, hero)
    changes = (ProposedNumber(n, now[n], hero.proposed[n]) for n in NUMBERS if n in hero.proposed)
    return [change for change in changes if change.old != change.new]


def read_only(table: Table, hero: Character) -> str:
    """Why this hero's player can change nothing. Empty if they can."""
    if hero.retired:
        return f"{hero} has retired, so this sheet can only be read."
    return "" if table.campaign.phones_act else _VIEW_ONLY


def require_may_act(table: Table, hero: Character) -> None:
    if why := read_only(table, hero):
        raise Refused(why)
