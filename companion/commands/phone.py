"""What a player can say from a phone, and only for their own hero."""

from companion.cards import Card
from companion.commands import phone_moves
from companion.engine import flow
from companion.engine.campaign import own_sheet, sessions
from companion.engine.fight import hits, proposals
from companion.engine.journal import secrets
from companion.engine.state import conditions, pool, scars
from companion.engine.steps import StepKind
from companion.engine.steps.drawing import Drawing
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, Condition
from companion.text.line import Line
from companion.text.words import whole_number

_VERBS = ("ok", "skip", "offer", "withdraw", "propose", "story", "cancel", "land")


def run(table: Table, hero: Character, text: str, step_id: int | None) -> None:
    own_sheet.require_may_act(table, hero)
    table.adds_to_list = True  # or it would clear what the GM has yet to read
    line = Line(text)
    verb = line.one_of([*_VERBS, *phone_moves.VERBS], "command")
    if verb in phone_moves.VERBS:
        phone_moves.run(table, hero, verb, line)
    elif verb == "cancel":
        proposals.withdraw(table, hero)
    elif verb == "land":
        _let_land(table, hero, line, step_id)
    elif verb in ("ok", "skip"):
        sessions.ensure_open(table)
        _answer(_own_step(table, hero, step_id), verb, line)
    elif verb == "withdraw" and line:
        conditions.withdraw(table, hero, _condition(table, line))
    elif verb in ("offer", "withdraw"):
        pool.offer_joker(table, hero, verb == "offer")
    elif verb == "propose":
        conditions.propose(table, hero, _condition(table, line), tuple(_pool_cards(table, line)))
    else:
        scars.tell_story(table, scars.find(table, hero, line.card()), line.rest())
    line.end()


def _own_step(table: Table, hero: Character, step_id: int | None) -> StepKind:
    step = flow.due_from(table, hero)
    if step is None or step_id not in (None, step.step.pk):
        raise Refused("That step has passed, or is not yours to answer.")
    return step


def _let_land(table: Table, hero: Character, line: Line, step_id: int | None) -> None:
    if step_id is not None and [step_id] != [step.pk for step in table.steps[:1]]:
        raise Refused("That hit has landed already.")
    sessions.ensure_open(table)
    hits.let_land(table, [hero], for_the_round=line.take("round"))


def _answer(step: StepKind, verb: str, line: Line) -> None:
    if verb == "skip":
        if not step.player_may_skip:
            raise Refused("Only the GM can skip this.")
        flow.skip(step)
    elif isinstance(step, Drawing):  # cards alone: changing a draw's terms is for the GM
        flow.answer(step, Line(" ".join(card.code for card in line.cards())))
    else:
        flow.answer(step, line)


def _condition(table: Table, line: Line) -> Condition:
    """Among what players can see, or a refusal would list the GM's secrets."""
    ally = line.name(table.party)
    kind = line.name([held.kind for held in table.conditions(ally)], f"{ally} is not")
    return conditions.held(table, ally, kind)


def _pool_cards(table: Table, line: Line) -> list[Card]:
    """By their handles or their places, since a phone is not told a face-down card's suit."""
    if not line:
        raise Refused("Nothing is ticked. Tick the cards that you propose.")
    if line.peek() == "jokers":
        line.word("")
        return []
    found = []
    while line:
        found.append(_pool_card(table, line.word("a place")))
    return found


def _pool_card(table: Table, word: str) -> Card:
    if not word.startswith("@"):
        return table.pool[whole_number(word, "A place in the pool", 1, len(table.pool)) - 1].card
    for power in table.pool:
        if word == f"@{secrets.handle(table.campaign, power)}":
            return power.card
    raise Refused("A card that you ticked is no longer in the pool. Choose again.")
