"""What a player can do from their phone. Only characters whom players can see are ever offered."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.engine.fight import chances, economy, moves, proposals
from companion.engine.fight.moves import Move
from companion.engine.powers import abilities, targeting
from companion.engine.powers.abilities import Ability
from companion.engine.state import conditions
from companion.engine.table import Table
from companion.models import Character
from companion.rules.costs import Cost
from companion.rules.odds import percent
from companion.rules.powers.rule import Rule
from companion.text.words import listed, natural
from companion.web.presenters.gm import acting


class Pick(NamedTuple):
    """A button or a tick box, and the words that it adds to the command."""

    label: str
    words: str = ""
    note: str = ""


class Offer(NamedTuple):
    name: str
    line: str
    picks: tuple[Pick, ...]
    terms: str = ""
    does: str = ""
    obstacle: str = ""
    several: bool = False
    ways: tuple[Pick, ...] = ()  # to pay
    reaction: bool = False


class Moves(NamedTuple):
    offers: tuple[Offer, ...] = ()
    zones: tuple[str, ...] = ()  # that they can go to
    actions: tuple[tuple[str, bool], ...] = ()  # and whether each is left
    may_end: bool = False

    @property
    def usable(self) -> list[Offer]:
        return [offer for offer in self.offers if not offer.obstacle]

    @property
    def barred(self) -> list[Offer]:
        return [offer for offer in self.offers if offer.obstacle]


def of(table: Table, hero: Character) -> Moves:
    if not proposals.phones_may_move(table):
        return Moves()
    fighting, may_end = table.scene.fighting, _allowed(table, hero, Move("next"))
    if not hero.in_play or hero.is_unfolding:  # paying a condition off is no action
        return Moves(tuple(_conditions(table, hero)), may_end=may_end)
    offers = [_power(table, hero, each) for each in _abilities(table, hero)]
    if not (fighting and may_end):  # only what can be used, such as a reaction
        offers = [each for each in offers if not each.obstacle and (each.reaction or not fighting)]
    zones = enumerate(table.scene.zones)
    return Moves(
        (*_conditions(table, hero), *_attack(table, hero), *offers),
        tuple(name for n, name in zones if _allowed(table, hero, Move("go", zone=n))),
        tuple((a.title(), a not in economy.spent(hero)) for a in economy.COUNTED if fighting),
        may_end,
    )


def _allowed(table: Table, hero: Character, move: Move) -> bool:
    return not moves.obstacle(table, hero, move, waiting=True)


def _by_name(characters: Iterable[Character]) -> list[Character]:
    """Those whom players can see."""
    seen = (who for who in characters if not who.hidden)
    return sorted(seen, key=lambda who: natural(who.public_name))


def _abilities(table: Table, hero: Character) -> list[Ability]:
    """Dash and Shove mean something only in a fight with zones."""
    spare = () if table.scene.zones and table.scene.fighting else (abilities.DASH, abilities.SHOVE)
    return [each for each in abilities.every(table, hero) if each not in spare]


def _attack(table: Table, hero: Character) -> list[Offer]:
    if not table.scene.fighting or economy.obstacle(table, hero, "major"):
        return []
    foes = _by_name(who for who in table.characters if who.is_enemy)
    picks = tuple(
        Pick(
            who.public_name, who.public_name, f"{percent(chances.to_hit(table, hero, who))} to hit"
        )
        for who in foes
        if _allowed(table, hero, Move("attack", targets=(who,)))
    )
    return [
        Offer("Attack", "attack", picks, "Major", obstacle="" if picks else "No foe is in reach.")
    ]


def _conditions(table: Table, hero: Character) -> list[Offer]:
    offers = []
    for held in table.conditions(hero):
        name, cost = held.kind.name, conditions.cost_of(held)
        if _allowed(table, hero, Move("pay", name)) and (ways := _ways(table, hero, cost)):
            offers.append(
                Offer(f"Pay off {name}", f"pay {name}", (Pick("Pay"),), str(cost), ways=ways)
            )
        if _allowed(table, hero, Move("retry", name)):
            offers.append(
                Offer(f"Shake off {name}", f"retry {name}", (Pick("Repeat the save"),), "Major")
            )
    return offers


def _power(table: Table, hero: Character, ability: Ability) -> Offer:
    rule, ways = ability.rule, _ways(table, hero, ability.cost)
    picks, several = _targets(table, hero, rule) if rule else ((Pick("Use it"),), False)
    reaction = bool(rule and rule.is_reaction)
    if rule and reaction and not _sees_a_moment(table, hero, rule):
        obstacle = "A reaction."
    elif found := abilities.obstacle(table, hero, ability, waiting=True):
        obstacle = found
    elif ability.cost.size and not ways:
        obstacle = "The pool cannot pay."
    else:
        obstacle = "" if picks or not rule else targeting.nobody(table, hero, rule)
    words = acting.terms(hero, ability), acting.does(ability), obstacle
    line = f"use {ability.name}{' on' * several}"
    return Offer(ability.name, line, picks, *words, several, ways, reaction)


def _sees_a_moment(table: Table, hero: Character, rule: Rule) -> bool:
    found = targeting.moments(table, hero, rule.trigger)
    return any(not (each.defender.hidden or (each.attacker or hero).hidden) for each in found)


def _targets(table: Table, hero: Character, rule: Rule) -> tuple[tuple[Pick, ...], bool]:
    """And whether several can be ticked."""
    seen = _by_name(targeting.candidates(table, hero, rule))
    if rule.aim.side == "self" or not (rule.aim.most or rule.aim.zone):
        return (Pick("Use it"),) * bool(seen), False
    if targeting.takes_a_zone(table, rule):
        caught = {
            name: [w.public_name for w in seen if w.zone == n]
            for n, name in enumerate(table.scene.zones)
        }
        return tuple(
            Pick(zone, f"on {zone}", listed(who)) for zone, who in caught.items() if who
        ), False
    several = rule.aim.most != 1
    words = "{}," if several else "on {}"
    picks = (
        Pick(w.public_name, words.format(w.public_name), _odds(table, hero, rule, w)) for w in seen
    )
    return tuple(picks), several


def _odds(table: Table, hero: Character, rule: Rule, target: Character) -> str:
    """The chance that an enemy fails a save would tell their numbers."""
    chance = chances.of_rule(table, hero, rule, target)
    return f"{percent(chance.value)} to hit" if chance and chance.of == "to hit" else ""


def _ways(table: Table, hero: Character, cost: Cost) -> tuple[Pick, ...]:
    """A face-down card or another's Joker cannot be named, so only the best hand can have one."""
    ways = []
    for number, hand in enumerate(proposals.hands(table, hero, cost)[:4]):
        if hand.cards and not hand.face_down and all(giver is hero for giver in hand.jokers):
            ways.append(Pick(str(hand), f"paying {' '.join(card.code for card in hand.cards)}"))
        elif number == 0:
            ways.append(Pick(str(hand)))
    return tuple(ways)
