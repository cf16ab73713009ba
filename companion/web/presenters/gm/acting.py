"""Whoever has the turn, as the GM sees them: their numbers, their actions and their powers."""

from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

from companion.engine.fight import chances, economy, groups, modifiers, options, zones
from companion.engine.fight.options import Option
from companion.engine.powers import abilities, effects, targeting
from companion.engine.powers.abilities import Ability
from companion.engine.state.pool import Hand
from companion.engine.table import Table
from companion.models import Character
from companion.rules.amounts import show_amount
from companion.rules.powers import english
from companion.rules.sheets import ATTRIBUTES


class PowerButton(NamedTuple):
    user: int
    who: str
    name: str
    terms: str
    does: str
    obstacle: str
    line: str  # that uses it at once, if there is nothing to choose or to weigh
    paying: str

    @property
    def query(self) -> str:
        """For the dialog that aims it."""
        return urlencode({"power": self.name})


class Acting(NamedTuple):
    pk: int
    name: str
    numbers: tuple[tuple[str, str], ...]
    actions: tuple[tuple[str, bool], ...]  # and whether each is left
    steps: int | None  # zones that they can still go
    powers: tuple[PowerButton, ...]
    notes: str
    round_actions: tuple[PowerButton, ...]  # of other enemies and allies


_in_english = lru_cache(maxsize=512)(english.describe)


def of(table: Table) -> Acting | None:
    who = table.scene.turn
    if who is None or not table.scene.fighting or table.scene.auto:
        return None
    spent = economy.spent(who) + ["major"] * bool(effects.daze(table, who))
    return Acting(
        who.pk,
        who.name,
        stat_block(table, who),
        tuple((action.title(), action not in spent) for action in economy.COUNTED),
        zones.steps_left(table, who) if table.scene.zones else None,
        tuple(map(button, options.of(table, who, "use", own_powers=True))),
        who.notes,
        _round_actions(table),
    )


def _round_actions(table: Table) -> tuple[PowerButton, ...]:
    """Copies have one button for a power, which is that of the first who can use it."""
    first: dict[tuple[str, str], Option] = {}
    for option in options.round_actions(table):
        first.setdefault((option.who.stem, option.move.subject), option)
    return tuple(map(button, first.values()))


def stat_block(table: Table, who: Character) -> tuple[tuple[str, str], ...]:
    numbers = [(name[:3].title(), str(getattr(who, name))) for name in ATTRIBUTES]
    numbers[4] = "Intu", numbers[4][1]  # or it would read as Intelligence
    reach = "" if who.reach == "any" else f" {who.reach.title()}"
    numbers.append(("Attack", f"{who.modifier('attack')}{reach}"))
    if armor := modifiers.armor(table, who):
        numbers.append(("Armor", show_amount(armor)))
    return tuple(numbers)


def button(option: Option) -> PowerButton:
    who, ability = option.who, option.ability
    assert ability
    at_once = _leaves_no_choice(option)
    hand = option.hands[0] if at_once and option.hands else Hand()
    cards = " ".join(card.code for card in hand.cards)
    return PowerButton(
        who.pk,
        who.name,
        ability.name,
        terms(who, ability),
        does(ability),
        option.obstacle,
        f"use @{who.pk} {word_for(ability)} {cards}" if at_once else "",
        str(hand) if hand else "",
    )


def _leaves_no_choice(option: Option) -> bool:
    """It takes no Joker, and has no targets to pick or odds to weigh."""
    if option.obstacle or (option.hands and option.hands[0].jokers):
        return False
    if not (rule := option.rule):
        return True
    if chances.has_draw(rule):
        return False
    return len(option.targets) == 1 or bool(
        targeting.without_choice(option.table, option.who, rule)
    )


def word_for(ability: Ability) -> str:
    """How a button's command names it, so that no power that begins alike is taken for it."""
    return f"@{ability.pk}" if ability.pk else f"@ {ability.name}"


def does(ability: Ability) -> str:
    return _in_english(ability.rule) if ability.rule else ability.prose


def terms(who: Character, ability: Ability) -> str:
    rule, cost = ability.rule, abilities.cost_for(who, ability)
    action = "" if not rule else english.kind_of(rule) or rule.action.title()
    found = [action, str(cost) if cost.size else ""]
    if rule and rule.uses and ability.power:
        left = economy.uses_left(ability.power)
        count = f"{left} left of " if rule.uses.times > 1 else ""
        found.append(count + english.describe_uses(rule.uses))
    if rule and rule.is_phase and ability.power and ability.power.fired:
        found.append("has fired")
    return " · ".join(filter(None, found))


def reactions(table: Table) -> tuple[PowerButton, ...]:
    return tuple(button(each) for each in options.reactions(table) if not each.obstacle)


def between_fights(table: Table) -> tuple[PowerButton, ...]:
    """The heroes' powers that could be used now."""
    every = (o for hero in table.party for o in options.of(table, hero, "use", own_powers=True))
    return tuple(button(each) for each in every if not each.obstacle)


def attackers(table: Table, who: Character) -> list[Character]:
    """The copies who could attack now. One who reaches nobody would hold up the rest."""
    copies = [] if who.is_hero else groups.standing_copies(table, who)
    ready = [
        each
        for each in copies
        if each is who or not (each.major_spent or effects.daze(table, each))
    ] or [who]
    held = {foe.zone for foe in table.characters if foe.in_play and foe.is_enemy != who.is_enemy}
    able = [each for each in ready if any(zones.reaches(table, each, z, each.reach) for z in held)]
    return able if able[1:] or able == [who] else ready
