"""Moves from players' phones, which the campaign plays at once, or holds for the GM."""

from companion.engine.fight import moves, options, turns
from companion.engine.fight.moves import Move
from companion.engine.journal.kinds import Kind
from companion.engine.journal.phrases import Clue, Phrase
from companion.engine.state.pool import Hand
from companion.engine.steps import kind_of
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Campaign, Character, Proposal

_NOT_YET = "The GM is not ready for that. Try again in a moment."


def phones_may_move(table: Table) -> bool:
    return table.campaign.phones_act and table.campaign.phone_moves != Campaign.PhoneMoves.OFF


def submit(table: Table, hero: Character, move: Move) -> None:
    """A hero has one proposal at a time, so a new one replaces it."""
    _require_phone_moves(table)
    if any(target.hidden for target in move.targets):
        raise Refused("That is no longer on the table.")
    at_once = table.campaign.phone_moves == Campaign.PhoneMoves.PLAY
    _require_possible(table, hero, move, at_once)
    replaced = _drop_earlier(table, hero, move)
    if at_once:
        moves.play(table, hero, move)
    else:
        asked = described(table, _store(table, hero, move))
        table.say(Kind.PROPOSAL, "{who} asks to {move}.", who=hero, move=asked)
    if replaced:
        text = "{who} no longer asks to {move}: one move can wait at a time."
        table.say(Kind.REPLACED, text, who=hero, move=replaced)


def of(table: Table, hero: Character) -> Proposal | None:
    return next((each for each in table.all(Proposal) if each.hero is hero), None)


def move_of(table: Table, proposal: Proposal) -> Move:
    """Cards short of the cost stand for the hero's own Jokers."""
    seen = {who.pk: who for who in table.characters if not who.hidden}
    if any(pk not in seen for pk in proposal.targets):
        raise Refused("Its target is no longer there.")
    targets = tuple(seen[pk] for pk in proposal.targets)
    subject = str(proposal.power or proposal.condition or proposal.subject)
    move = Move(proposal.verb, subject, targets, proposal.zone)
    if not proposal.cards:
        return move
    short = moves.cost_of(table, proposal.hero, move).size - len(proposal.cards)
    return move._replace(hand=Hand(proposal.cards, [proposal.hero] * short))


def described(table: Table, proposal: Proposal) -> Phrase:
    """With what it would spend now, which can change while it waits."""
    move = move_of(table, proposal)
    return moves.described(table, move._replace(hand=moves.payment(table, proposal.hero, move)))


def ready(table: Table) -> list[Proposal]:
    """Those that could be accepted now, oldest first."""
    every = table.all(Proposal)
    return [each for each in every if not moves.obstacle(table, each.hero, move_of(table, each))]


def accept(table: Table, proposal: Proposal) -> None:
    table.drop(proposal)
    moves.play(table, proposal.hero, move_of(table, proposal))


def decline(table: Table, proposal: Proposal) -> None:
    table.drop(proposal)
    table.say(Kind.DECLINED, "The GM declines {who}’s move.", who=proposal.hero)


def withdraw(table: Table, hero: Character) -> None:
    if not (proposal := of(table, hero)):
        raise Refused(f"{hero} has no move waiting.")
    table.drop(proposal)
    table.say(Kind.WITHDRAWN, "{who} takes the move back.", who=hero)


def drop_lapsed(table: Table, new_zones: bool) -> None:
    for proposal in table.all(Proposal):
        try:
            _require_phone_moves(table)
            if new_zones and proposal.zone is not None:  # which is only a place in the line
                raise Refused("The zones have changed.")
            why = _obstacle(table, proposal.hero, move_of(table, proposal))
        except Refused as refusal:
            why = refusal.reason
        if why:
            table.drop(proposal)
            # The reason could be that a hidden enemy's turn has begun, or name a face-down card.
            offered = [power for power in table.pool if power.card in proposal.cards]
            reason = Clue(why, to=[table.scene.turn, *offered])
            table.say(Kind.LAPSED, "{who}’s move lapses.[ {why}]", who=proposal.hero, why=reason)


def _drop_earlier(table: Table, hero: Character, move: Move) -> Phrase | None:
    """Returns the move that was waiting, unless it is this one again."""
    if not (earlier := of(table, hero)):
        return None
    was = move_of(table, earlier)._replace(hand=Hand())
    table.drop(earlier)
    return None if was == move._replace(hand=Hand()) else moves.described(table, was)


def _store(table: Table, hero: Character, move: Move) -> Proposal:
    held = (each.kind for each in table.conditions(hero) if each.kind.name == move.subject)
    return table.add(
        Proposal,
        hero=hero,
        verb=move.verb,
        subject=move.subject,
        power=moves.ability(table, hero, move.subject).power if move.verb == "use" else None,
        condition=next(held) if move.verb in ("retry", "pay") else None,
        targets=[target.pk for target in move.targets],
        zone=move.zone,
        cards=tuple(move.hand.cards),
    )


def _require_phone_moves(table: Table) -> None:
    if not phones_may_move(table):
        raise Refused("At this table, moves are told to the GM.")


def _require_possible(table: Table, hero: Character, move: Move, at_once: bool) -> None:
    """A proposal can wait behind another's step. A hidden enemy's turn is refused as a step is."""
    seen = turns.as_players_see(table)
    targets = tuple(seen.get(Character, each.pk) for each in move.targets)
    jokers = [seen.get(Character, each.pk) for each in move.hand.jokers]
    asked = move._replace(targets=targets, hand=move.hand._replace(jokers=jokers))
    if why := _obstacle(seen, seen.get(Character, hero.pk), asked):
        raise Refused(why)
    asked_first = any(s.who is hero and kind_of(table, s).for_player for s in table.steps[:1])
    if moves.obstacle(table, hero, move, waiting=not (at_once or asked_first)):
        raise Refused("Your own step is due first." if asked_first else _NOT_YET)


def _obstacle(table: Table, hero: Character, move: Move) -> str | None:
    """A move with no hand is paid with the best there is, which can change while it waits."""
    if why := moves.obstacle(table, hero, move, waiting=True):
        return why
    if move.hand or moves.proposed_hand(table, hero, move):
        return None
    if not options.may_spend(hero, moves.payment(table, hero, move)):
        return "That needs another hero’s Joker. They can offer one."
    return None
