"""One line on why the coach advises a move."""

from companion.cards import Card
from companion.games.scoundrel.coach.advice import Advice
from companion.games.scoundrel.rooms import Hero, room_of, ways
from companion.games.scoundrel.rules import Game, Move, View, is_monster, is_potion, is_weapon
from companion.games.scoundrel.solver import Verdict
from companion.games.scoundrel.words import reach


def reason(view: View, advice: Advice) -> str:
    game = view.imagine()
    if advice.verdict is Verdict.UNWINNABLE:
        return "No way out is left, so go down fighting."
    why = _why(game, advice.plan)
    if advice.verdict is Verdict.WINNABLE:
        return f"{why}; from the cards you have seen, this wins."
    if advice.move.card and len(advice.plan) == len(game.cards) - 1:
        (carried,) = set(game.cards) - {move.card for move in advice.plan}
        return f"{why}; leave the {carried} for the next room."
    return f"{why}."


def _why(game: Game, plan: tuple[Move, ...]) -> str:
    card, bare = plan[0]
    later = _rest_of_room(game, plan)
    if card is None:
        return _flee(game)
    if is_weapon(card):
        return _equip(game, card, later)
    if is_potion(card):
        return _drink(game, card)
    if bare:
        return _punch(game, card, later)
    if damage := game.damage(card, bare=False):
        return f"It costs {damage} HP instead of {card.rank}"
    return f"The weapon blocks all {card.rank} damage"


def _rest_of_room(game: Game, plan: tuple[Move, ...]) -> list[Move]:
    return list(plan[1 : len(game.cards) - (not game.final_room)])


def _flee(game: Game) -> str:
    hero = Hero.at(game)
    through = ways(room_of(game), hero, game.variant, drunk=False, final=False)
    most = max((way.hero.hp for way in through), default=0)
    if not most:
        return "Every way through this room is fatal"
    if hero.hp - most >= 5:
        return f"Staying would cost at least {hero.hp - most} HP"
    if game.hidden <= 1:
        return "These cards will come round at a better time"
    if keep := [card for card in game.cards if not is_monster(card)]:
        return f"The {max(keep)} will be worth more later, and you will know where it lies"
    return "These four can wait for a better moment, and you will know where they lie"


def _equip(game: Game, weapon: Card, later: list[Move]) -> str:
    for card, bare in later:
        if card and is_weapon(card):
            return f"Clear it before you take the {card}"
        if card and is_monster(card) and not bare:
            return f"With it the {card} costs {max(0, card.rank - weapon.rank) or 'no'} HP"
    if not game.weapon:
        return "Any weapon beats bare hands"
    if weapon.rank > game.weapon.rank:
        return f"It is stronger than your {game.weapon}"
    return "It is fresh, so it can meet any monster" if game.slain else "It costs no HP to clear"


def _drink(game: Game, potion: Card) -> str:
    if healed := game.healing(potion):
        return f"It heals {healed} HP"
    return "It heals nothing, but it clears a card unhurt"


def _punch(game: Game, monster: Card, later: list[Move]) -> str:
    if game.can_slay(monster):
        return f"It spares your {game.weapon}, which still {reach(game.limit)}"
    for card, _ in later:
        if card and is_potion(card) and not game.drunk:
            return f"Take the {monster.rank} damage before the {card} heals you"
    return f"It has to be faced, and you can spare {monster.rank} HP now"
