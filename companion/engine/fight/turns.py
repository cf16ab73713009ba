"""The turn order, and each turn's beginning and end.

The turn goes to the first in the order who has not yet acted, so however the order changes
in mid-round, nobody is skipped and nobody acts twice.
"""

from collections.abc import Sequence

from companion import limits
from companion.engine.fight import economy, groups
from companion.engine.journal.kinds import Kind
from companion.engine.powers import effects, triggers
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character
from companion.rules import turns


def start_turns(table: Table) -> None:
    """Round 1, once everyone has a Target Card to be lined up by."""
    cut_turn_short(table)
    _place(table, table.characters)  # as they stand on the screen, until the cards decide
    table.scene.round = 1
    for character in table.characters:
        character.acted = False
    asked = [step.who for step in table.steps if step.kind == "target" and not step.occasion]
    for character in table.order:
        if not character.target and character not in asked:
            table.queue("target", character)
    table.queue("line_up")


def line_up(table: Table, kind: Kind = Kind.ORDER) -> None:
    _place(table, by_cards(table))
    _say_order(table, kind)


def by_cards(table: Table) -> list[Character]:
    """The order that the Target Cards give."""
    heroes = [each for each in table.characters if not each.is_enemy and each.in_play]
    enemies = [each for each in table.order if each.is_enemy]
    return turns.line_up(heroes, enemies, lambda each: each.target)


def nobody_has_acted(table: Table) -> bool:
    scene = table.scene
    earlier = any(each.acted and each is not scene.turn for each in table.order)
    return scene.round == 1 and scene.turn is not None and not (earlier or scene.action_taken)


def line_up_again(table: Table) -> None:
    """After a Target Card was corrected. The first turn goes with it, unless it has begun."""
    holder = table.scene.turn
    assert holder
    if by_cards(table) != table.order:
        line_up(table)
        if table.order[0] is not holder and not _has_begun(table, holder):
            hand_over(table, table.order[0])


def stop_turns(table: Table) -> None:
    cut_turn_short(table)
    if table.scene.fighting:
        effects.fight_ends(table)
        economy.new_fight(table)
        economy.restore_uses(table, "recharge")
    table.scene.round, table.scene.fighting, table.scene.auto = 0, False, ""


def tidy(table: Table) -> None:
    """Let go of a turn that its holder cannot take, and of turns that nobody needs."""
    scene = table.scene
    if not scene.round or (scene.fighting and (who := scene.turn) and who.in_play):
        return
    if not (table.order if scene.fighting else table.unfolding):
        table.say(
            Kind.TURNS, "Nobody is left to take a turn." if scene.fighting else "The turns end."
        )
        stop_turns(table)
    elif scene.turn not in table.order:
        cut_turn_short(table)


def cut_turn_short(table: Table) -> None:
    effects.turn_is_over(table)
    if not table.hurried:
        forget_misses(table)
    table.scene.turn, table.scene.action_taken = None, False
    for step in table.steps:
        if step.of_turn:
            table.drop(step)


def forget_misses(table: Table) -> None:
    """The moment to react to them has passed."""
    for character in table.all(Character):
        if character.missed_by_id:
            character.missed_by = None


def begin_round(table: Table) -> None:
    effects.round_ends(table)
    economy.new_round(table)
    if not table.party:  # whose turn would have stopped it
        table.scene.auto = ""
    table.scene.round = min(table.scene.round + 1, limits.ROUND)
    for character in table.characters:
        character.acted = False
    table.say(Kind.ROUND, "Round {round}.", round=table.scene.round)


def begin_turn(table: Table, character: Character) -> None:
    table.scene.turn, character.acted = character, True
    table.say(Kind.TURN, "{who}’s turn.", who=character)
    effects.turn_begins(table, character)
    if character.is_unfolding:
        table.queue("unfold", character, of_turn=True)
    if character.is_hero or (table.scene.auto == "turn" and not _follows_a_copy(table, character)):
        table.scene.auto = ""
    if character.is_hero:
        table.queue("call", character, of_turn=True)
    for power in economy.to_recharge(table, character):
        table.queue("recharge", character, power=power, of_turn=True)
    triggers.turn_opens(table, character)
    if character.with_group:
        table.queue("end_turn", character, of_turn=True)


def end_turn(table: Table) -> None:
    character = table.scene.turn
    if character is None:
        _resume_unfolding(table)
        return
    table.label = table.label or f"End of {character}’s turn"
    table.scene.action_taken = True
    triggers.turn_ends(table, character)
    for held in table.conditions(character):
        if held.kind.at_turn_end:
            facts = {"condition": held.kind, "other": held.source, "occasion": "turn"}
            table.queue("save", character, of_turn=True, **facts)
    triggers.queue_saves(table, character)
    table.queue("attempt", character, of_turn=True)
    table.queue("pass_turn", character, of_turn=True)


def seen_turn(table: Table) -> Character | None:
    """To players, a hidden enemy's turn looks as if the GM had not yet ended the one before."""
    turn = table.scene.turn
    if turn is None or not turn.hidden:
        return turn
    known = _visible(table)
    earlier = [who for who in known if who.acted] or (known if table.scene.round > 1 else [])
    return earlier[-1] if earlier else None


def as_players_see(table: Table) -> Table:
    """Moves depend on whose turn it is, so the real table would give a hidden enemy's away."""
    turn = seen_turn(table)
    if turn is table.scene.turn:
        return table
    twin = table.copy()
    twin.scene.turn = twin.get(Character, turn.pk) if turn else None
    return twin


def take_action(table: Table, character: Character) -> None:
    if character.is_unfolding:
        raise Refused(f"{character} is Unfolding, and takes no actions.")
    if table.scene.turn is character:
        table.scene.action_taken = True


def hand_over(table: Table, character: Character) -> None:
    """Give the turn to another. Whoever had it goes later, unless they had begun."""
    _require_turns(table, [character])
    holder = table.scene.turn
    if holder is character:
        raise Refused(f"It is already {character}’s turn.")
    if holder is None or any(step.kind == "pass_turn" for step in table.steps):
        raise Refused("Settle the steps that are due first.")
    if _has_begun(table, holder):
        raise Refused(f"{holder} has begun this turn. End it, or undo back to its start.")
    if character.acted:
        raise Refused(f"{character} has already had a turn in this round.")
    holder.acted = False
    cut_turn_short(table)
    table.go_to_front()
    begin_turn(table, character)


def join(table: Table, *newcomers: Character) -> None:
    """Last on their side; in the next round, if that place has already been passed."""
    if not table.scene.round:
        return
    order = [each for each in table.characters if each not in newcomers]
    enemy = newcomers[0].is_enemy
    side = [each for each in order if each.is_enemy == enemy and each.in_play]
    place = order.index(side[-1]) + 1 if side else len(order)
    _place(table, [*order[:place], *newcomers, *order[place:]])
    turn = table.scene.turn
    if turn and place < turn.place and all(each.acted for each in side):
        for newcomer in newcomers:
            newcomer.acted = True


def reorder(table: Table, named: Sequence[Character]) -> None:
    """The named go first: on their own side, or in the whole order if they are of both."""
    _require_turns(table, named)
    sides = {each.is_enemy for each in named}
    rest = [each for each in table.order if each not in named]
    start = next(n for n, each in enumerate(table.order) if each.is_enemy in sides)
    _rearrange(table, [*rest[:start], *named, *rest[start:]], override=True)


def move(table: Table, character: Character, places: int) -> None:
    _require_turns(table, [character])
    order = table.order
    place = min(max(order.index(character) + places, 0), len(order) - 1)
    order.remove(character)
    order.insert(place, character)
    _rearrange(table, order)


def _follows_a_copy(table: Table, character: Character) -> bool:
    """Minions who follow each other in the order have their turns as one."""
    earlier = [each for each in table.characters if each.acted and each.place < character.place]
    [row] = (row for row in groups.in_rows(table, table.characters) if character in row)
    return bool(earlier) and earlier[-1] in row


def _has_begun(table: Table, holder: Character) -> bool:
    due = {step.kind for step in table.steps if step.of_turn}
    opening = "unfold" if holder.is_unfolding else "call"
    if holder.is_hero:
        return table.scene.action_taken or opening not in due
    return table.scene.action_taken or (
        triggers.open_a_turn(table, holder) and "recharge" not in due
    )


def _resume_unfolding(table: Table) -> None:
    if not table.unfolding:
        raise Refused("Nobody is taking turns. Start a fight first.")
    table.say(Kind.TURNS, "The turns of the Unfolding go on.")
    start_turns(table)


def _require_turns(table: Table, characters: Sequence[Character]) -> None:
    if not table.scene.round:
        raise Refused("There is no turn order until a fight starts.")
    for character in characters:
        if character not in table.order:
            raise Refused(f"{character} is not in the turn order.")


def _place(table: Table, order: Sequence[Character]) -> None:
    rest = [each for each in table.characters if each not in order]
    for place, character in enumerate([*order, *rest]):
        character.place = place


def _rearrange(table: Table, order: Sequence[Character], override: bool = False) -> None:
    before = _visible(table)
    _place(table, order)
    _say_order(table, Kind.HIDDEN_ORDER if _visible(table) == before else Kind.ORDER, override)


def _visible(table: Table) -> list[Character]:
    return [each for each in table.order if not each.hidden]


def _say_order(table: Table, kind: Kind = Kind.ORDER, override: bool = False) -> None:
    entry = table.say(kind, "The order is {order}.", order=table.order, override=override)
    entry.hero = entry.other_hero = None  # being lined up is not having played
