"""The GM screen's Now panel: the step that is due, or else what can be done."""

from itertools import takewhile
from typing import NamedTuple

from companion.cards import Suit
from companion.engine import flow
from companion.engine.fight import chances, options, proposals
from companion.engine.fight.chances import Chance
from companion.engine.state import conditions, pool
from companion.engine.state.pool import Hand
from companion.engine.steps import Prompt, StepKind
from companion.engine.steps.damage import Damage
from companion.engine.steps.drawing import Drawing
from companion.engine.table import Table
from companion.models import Condition, Proposal
from companion.text.words import listed

MANY_STEPS = 3


class Switch(NamedTuple):
    label: str
    word: str
    on: bool


class Hit(NamedTuple):
    step: int
    who: str
    attacker: str
    amounts: tuple[tuple[Suit, int], ...]


class Due(NamedTuple):
    step: int
    kind: str
    rule: str
    prompt: Prompt
    skip_label: str
    decidable: bool
    switches: tuple[Switch, ...]
    group: int  # how many could be dealt for at once
    then: tuple[str, ...]
    skippable: int = 0  # how many one move could skip, if they are many
    one_move: bool = False  # the group are parts of one power or attack, so Enter takes them all
    hits: tuple[Hit, ...] = ()  # if the damage of several is due together
    stop: str = ""  # at the quick pace, why play has stopped and for whom
    may_react: bool = False
    side_goes_on: bool = False


class Way(NamedTuple):
    """One way to pay, as a button."""

    label: str
    words: str
    jokers: int

    @classmethod
    def of(cls, table: Table, hand: Hand) -> "Way":
        words = [card.code for card in hand.cards] + [f"joker:@{hero.pk}" for hero in hand.jokers]
        return cls(pool.described(table, hand), " ".join(words), len(hand.jokers))


class Reminder(NamedTuple):
    """A condition that is held, and what can be done about it just now."""

    pk: int
    kind_id: int
    words: str  # that name it in a command
    who: str
    name: str
    source: str
    effect: str
    repeats: str
    cost: str
    payable: bool
    ways: tuple[Way, ...]
    proposer: str
    may_retry: bool


class Proposed(NamedTuple):
    """A player's move."""

    pk: int
    text: str
    chance: Chance | None
    ready: bool


def due(table: Table) -> Due | None:
    waiting = flow.waiting(table)
    if not waiting:
        return None
    step = waiting[0]
    alike = len(list(takewhile(lambda each: each.name == step.name, waiting)))
    together = flow.due_together(table)
    group, hits = len(together), [each for each in together if isinstance(each, Damage)]
    return Due(
        step.step.pk,
        step.name,
        step.rule,
        Prompt(f"Damage from {group} hits", accept="Apply") if hits[1:] else step.prompt(),
        step.skip_label,
        step.decidable,
        _switches(step),
        group,
        tuple(each.summary for each in waiting[len(hits) or 1 :] if each.summary),
        alike if alike >= MANY_STEPS and step.skip_label else 0,
        one_move=group > 1 and bool(step.step.heading_id or table.hurried),
        hits=tuple(map(_hit, hits)) if hits[1:] else (),
        stop=_stop(step, together) if table.hurried else "",
        may_react=bool(hits and hits[0].reactors),
        side_goes_on=bool(table.scene.auto),
    )


def _stop(step: StepKind, together: list[StepKind]) -> str:
    if isinstance(step, Damage):
        if reactors := step.reactors:
            return f"Waiting for {listed(reactors)}, who can react"
        return "Waiting for you: how much damage?"
    owners = dict.fromkeys(each.step.who for each in together if each.for_player)
    heroes = listed(who for who in owners if who and who.is_hero)
    if not step.can_be_dealt:
        return "Waiting for you: the Table Deck is empty"
    if step.prompt().count:
        return f"Waiting for {heroes} to draw" if heroes else "Waiting for you to draw"
    return f"Waiting for {heroes or 'you'} to decide"


def _hit(hit: Damage) -> Hit:
    amounts = tuple(zip(Suit, hit.amounts, strict=True))
    return Hit(hit.step.pk, hit.who.name, str(hit.step.other or ""), amounts)


def reminder(table: Table, held: Condition) -> Reminder:
    who, kind = held.character, held.kind
    pay, retry = (o for o in options.of(table, who, "pay", "retry") if o.condition is held)
    payable = not pay.barred
    hands = pay.hands if payable else []
    proposed = conditions.proposal(table, held)
    ways = [Way.of(table, hand) for hand in [proposed, *hands] if hand and payable]
    return Reminder(
        held.pk,
        kind.pk,
        f"@{who.pk} @{kind.pk}",
        who.name,
        kind.name,
        held.source.name if held.source else "",
        kind.effect,
        kind.repeats,
        str(conditions.cost_of(held)) if kind.cost and who.is_hero else "",
        payable,
        tuple({frozenset(way.words.split()): way for way in ways}.values()),
        held.proposer.name if proposed and held.proposer else "",
        not retry.obstacle,
    )


def reminders(table: Table) -> tuple[Reminder, ...]:
    """In a fight those of whoever has the turn, and otherwise everyone's."""
    whose = [table.scene.turn] if table.scene.fighting else table.characters
    held = (each for who in whose if who and who.in_play for each in table.conditions(who))
    return tuple(reminder(table, each) for each in held)


def proposed(table: Table) -> tuple[Proposed, ...]:
    """Those that can be accepted now come first."""
    ready, found = proposals.ready(table), []
    for each in table.all(Proposal):
        move = proposals.move_of(table, each)
        text = f"{each.hero} asks to {proposals.described(table, each)}"
        found.append(
            Proposed(each.pk, text, chances.of_move(table, each.hero, move), each in ready)
        )
    return tuple(sorted(found, key=lambda each: not each.ready))


def _switches(step: StepKind) -> tuple[Switch, ...]:
    if not isinstance(step, Drawing):
        return ()
    choices = step.attributes if len(step.attributes) > 1 else []
    return (
        *(Switch(name.title(), name, name == step.modifier) for name in choices),
        Switch("Upper", "upper", step.step.upper),
        Switch("Lower", "lower", step.step.lower),
        *([Switch("Out of range", "far", step.step.out_of_range)] if step.feared else []),
    )
