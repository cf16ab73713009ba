"""Each turn's and round's beginning and end.

The turn goes to the first in the order who has not yet acted, so however the order changes
in mid-round, nobody is skipped and nobody acts twice.
"""

from companion import limits
from companion.engine.fight import economy, groups, turn_order
from companion.engine.journal.kinds import Kind
from companion.engine.powers import effects, triggers
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character


def start_turns(table: Table) -> None:
    """Round 1, once everyone has a Target Card to be lined up by."""
    cut_turn_short(table)
    turn_order.arrange(
        table, table.characters
    )  # as they stand on the screen, until the cards decide
    table.scene.round = 1
    for character in table.characters:
        character.acted = False
    asked = [step.who for step in table.steps if step.kind == "target" and not step.occasion]
    for character in table.order:
        if not character.target and character not in asked:
            table.queue("target", character)
    table.queue("line_up")


def nobody_has_acted(table: Table) -> bool:
    scene = table.scene
    earlier = any(each.acted and each is not scene.turn for each in table.order)
    return scene.round == 1 and scene.turn is not None and not (earlier or scene.action_taken)


def line_up_again(table: Table) -> None:
    """After a Target Card was corrected. The first turn goes with it, unless it has begun."""
    holder = table.scene.turn
    assert holder
    if turn_order.by_cards(table) != table.order:
        turn_order.line_up(table)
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
    known = turn_order.visible(table)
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
    turn_order.require_turns(table, [character])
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
