"""The buttons for whoever has the turn in a fight."""

from typing import NamedTuple

from companion.engine import tactics
from companion.engine.fight import chances, options
from companion.engine.fight.chances import Chance
from companion.engine.table import Table
from companion.models import Character
from companion.web.presenters.gm import acting


class Suggested(NamedTuple):
    words: str
    line: str
    chance: Chance | None


class Mover(NamedTuple):
    pk: int
    guided: bool  # Enter takes the suggestion or opens their moves, and does not end the turn
    group: str  # what the copies who could attack with them are called
    suggestion: Suggested | None
    side: bool  # one input can play every turn until a hero's


def of(table: Table) -> Mover | None:
    who, campaign = table.scene.turn, table.campaign
    if who is None or who.is_unfolding or not table.scene.fighting:
        return None
    copies = [] if who.major_spent else acting.attackers(table, who)
    group = f"{who.stem} ×{len(copies)}" if copies[1:] else ""
    suggestion = _same_attack(table, who) if who.is_hero else _tactics(table)
    only_prepared = who.moved or who.minor_spent or not table.scene.action_taken
    unused = bool((only_prepared and not who.major_spent) or (suggestion and not who.is_hero))
    guided = campaign.guided_turns and unused
    return Mover(who.pk, guided, group, suggestion, campaign.is_quick and not who.is_hero)


def _tactics(table: Table) -> Suggested | None:
    best = tactics.suggestion(table)
    if best is None or best.ends_turn:
        return None
    chance = None if best.chance is None else Chance(best.chance, best.of)
    return Suggested(best.words, "auto turn" if table.campaign.is_quick else "auto", chance)


def _same_attack(table: Table, hero: Character) -> Suggested | None:
    """At the quick pace: on whom they last attacked, or else on the only foe in reach."""
    if not table.campaign.is_quick:
        return None
    [attack] = options.of(table, hero, "attack", by_player=True)
    foes = [] if attack.obstacle else attack.targets
    again = hero.attacked in foes
    if not (again or len(foes) == 1):
        return None
    foe = next(each for each in foes if each is hero.attacked or not again)
    chance = Chance(chances.to_hit(table, hero, foe), "to hit")
    return Suggested(f"Attack {foe}{' again' * again}", f"attack @{hero.pk} @{foe.pk}", chance)
