"""Who comes after whom."""

from collections.abc import Sequence

from companion.engine.journal.kinds import Kind
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character
from companion.rules import turns


def line_up(table: Table, kind: Kind = Kind.ORDER) -> None:
    arrange(table, by_cards(table))
    _say_order(table, kind)


def by_cards(table: Table) -> list[Character]:
    """The order that the Target Cards give."""
    heroes = [each for each in table.characters if not each.is_enemy and each.in_play]
    enemies = [each for each in table.order if each.is_enemy]
    return turns.line_up(heroes, enemies, lambda each: each.target)


def join(table: Table, *newcomers: Character) -> None:
    """Last on their side; in the next round, if that place has already been passed."""
    if not table.scene.round:
        return
    order = [each for each in table.characters if each not in newcomers]
    enemy = newcomers[0].is_enemy
    side = [each for each in order if each.is_enemy == enemy and each.in_play]
    place = order.index(side[-1]) + 1 if side else len(order)
    arrange(table, [*order[:place], *newcomers, *order[place:]])
    turn = table.scene.turn
    if turn and place < turn.place and all(each.acted for each in side):
        for newcomer in newcomers:
            newcomer.acted = True


def reorder(table: Table, named: Sequence[Character]) -> None:
    """The named go first: on their own side, or in the whole order if they are of both."""
    require_turns(table, named)
    sides = {each.is_enemy for each in named}
    rest = [each for each in table.order if each not in named]
    start = next(n for n, each in enumerate(table.order) if each.is_enemy in sides)
    _rearrange(table, [*rest[:start], *named, *rest[start:]], override=True)


def move(table: Table, character: Character, places: int) -> None:
    require_turns(table, [character])
    order = table.order
    place = min(max(order.index(character) + places, 0), len(order) - 1)
    order.remove(character)
    order.insert(place, character)
    _rearrange(table, order)


def require_turns(table: Table, characters: Sequence[Character]) -> None:
    if not table.scene.round:
        raise Refused("There is no turn order until a fight starts.")
    for character in characters:
        if character not in table.order:
            raise Refused(f"{character} is not in the turn order.")


def arrange(table: Table, order: Sequence[Character]) -> None:
    rest = [each for each in table.characters if each not in order]
    for place, character in enumerate([*order, *rest]):
        character.place = place


def visible(table: Table) -> list[Character]:
    return [each for each in table.order if not each.hidden]


def _rearrange(table: Table, order: Sequence[Character], override: bool = False) -> None:
    before = visible(table)
    arrange(table, order)
    _say_order(table, Kind.HIDDEN_ORDER if visible(table) == before else Kind.ORDER, override)


def _say_order(table: Table, kind: Kind = Kind.ORDER, override: bool = False) -> None:
    entry = table.say(kind, "The order is {order}.", order=table.order, override=override)
    entry.hero = entry.other_hero = None  # being lined up is not having played
