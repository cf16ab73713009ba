"""The one filter. Players' pages are rendered from what this returns, and never from a table."""

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from companion.cards import Card
from companion.engine import conditions, flow, moves, pool, powers, proposals
from companion.engine.steps import Prompt, StepKind
from companion.engine.table import Table, with_aliases
from companion.models import Character, Condition, JournalEntry
from companion.rules.sheets import DRAWN
from companion.store import journal
from companion.web.presenters import acting, now, parts, phone_moves, seen, shown, story
from companion.web.presenters.parts import JournalLine, PoolCard, Result
from companion.web.presenters.results import ResultRow, Results
from companion.web.presenters.seen import Seen, SeenZone
from companion.web.presenters.shown import Shown

JOURNAL_LINES = 8


class Burden(NamedTuple):
    """A hero's condition, for which any player may propose a hand."""

    words: str
    who: str
    name: str
    effect: str
    cost: str
    size: int
    proposal: str
    proposer_id: int | None


class OwnScar(NamedTuple):
    card: Card
    severity: str
    effect: str
    story: str


class Own(NamedTuple):
    """What only this hero's player is shown."""

    seen: Seen
    about: str
    has_turn: bool
    may_act: bool
    due: now.Due | None
    armor: int
    numbers: tuple[tuple[str, int], ...]
    texts: tuple[tuple[str, str], ...]
    powers: tuple[tuple[str, str, str], ...]
    scars: tuple[OwnScar, ...]
    things: tuple[story.Thing, ...]
    moves: phone_moves.Moves
    proposal: str  # the move that waits for the GM
    turned_down: str


class View(NamedTuple):
    campaign: str
    scene: str
    round: int
    real_cards: bool
    turn: str
    characters: tuple[Seen, ...]
    pool: tuple[PoolCard, ...]
    pool_limit: int
    prompt: Prompt | None
    result: Result | None
    aftermath: tuple[JournalLine, ...]
    journal: tuple[JournalLine, ...]
    burdens: tuple[Burden, ...]
    zones: tuple[SeenZone, ...]
    results: Results | None
    clocks: story.Clocks
    shown: Shown | None
    shown_before: bool
    own: dict[int, Own]  # by hero; a page is handed its own alone


def view(table: Table) -> View:
    turn = _turn(table)
    steps = flow.waiting(table)
    present = [who for who in table.characters if not (who.hidden or who.absent or who.retired)]
    lately, draw = _lately(table), journal.last_draw(table.campaign.pk, public=True)
    return View(
        table.campaign.name,
        table.scene.name,
        table.scene.round - _round_is_unseen(table),
        table.campaign.real_cards,
        turn.public_name if turn else "",
        seen.rows(
            table, [who for who in present if who.in_play or who.target or not who.is_hero], turn
        ),
        parts.pool(table),
        table.pool_limit,
        _prompt(steps[0]) if steps else None,
        _result(draw) if draw else None,
        _aftermath(lately, draw),
        tuple(map(_line, lately)),
        tuple(_burden(table, held) for hero in table.party for held in table.conditions(hero)),
        seen.zones(table, [who for who in present if who.in_play], turn),
        _results(draw),
        story.public_clocks(table),
        shown.now(table),
        shown.any_before(table.campaign.pk),
        {hero.pk: _own(table, hero, turn, lately) for hero in table.heroes},
    )


def _results(draw: JournalEntry | None) -> Results | None:
    """The draws of one move, if players saw several."""
    draws = journal.draws_under(draw.heading_id) if draw and draw.heading_id else []
    rows = [
        ResultRow(each.public_verdict, each.tone, each.cards, None, None)
        for each in draws
        if each.public_verdict
    ]
    return Results(tuple(rows)) if rows[1:] and draw in draws else None


def _turn(table: Table) -> Character | None:
    """A hidden enemy's turn looks as if the GM had not yet ended the one before."""
    turn = table.scene.turn
    if turn is None or not turn.hidden:
        return turn
    known = [who for who in table.order if not who.hidden]
    earlier = [who for who in known if who.acted] or (known if table.scene.round > 1 else [])
    return earlier[-1] if earlier else None


def _round_is_unseen(table: Table) -> bool:
    """While the hidden lead a new round, the last one seems not to have ended."""
    turn = table.scene.turn
    begun = any(who.acted and not who.hidden for who in table.order)
    return bool(turn and turn.hidden and table.scene.round > 1 and not begun)


def _lately(table: Table) -> list[JournalEntry]:
    """Newest first."""
    entries = journal.latest(table.campaign.pk, JOURNAL_LINES + 1, public=True)
    if _round_is_unseen(table):
        news = ("turn", f"Round {table.scene.round}.")
        entries = [each for each in entries if (each.topic, each.public) != news]
    return entries[:JOURNAL_LINES]


def _aftermath(lately: list[JournalEntry], draw: JournalEntry | None) -> tuple[JournalLine, ...]:
    """What scars and Unfoldings have done since the last draw, which its cards do not tell."""
    since = takewhile(lambda each: each != draw and each.topic not in ("scene", "session"), lately)
    told = [_line(each) for each in since if each.topic in ("scar", "unfolding")]
    return tuple(reversed(told[:3]))


def _line(entry: JournalEntry) -> JournalLine:
    return JournalLine(0, entry.public, entry.topic)


def _prompt(step: StepKind) -> Prompt | None:
    who, other = step.step.who, step.step.other
    if not step.for_player or step.secret or (who and who.hidden):
        return None
    prompt = step.prompt()
    # Only what players can see is marked as unavailable; the server still refuses the rest.
    in_sight = [
        *step.table.face_up,
        *(each.target for each in step.table.characters if not each.hidden),
    ]
    prompt = replace(
        prompt, unavailable=tuple(card for card in prompt.unavailable if card in in_sight)
    )
    if other and other.hidden:
        prompt = Prompt(step.summary, accept=prompt.accept, count=prompt.count, terms=prompt.terms)
    if who and not who.is_hero:  # an enemy's numbers are the GM's
        prompt = Prompt(prompt.title, against=prompt.against, ranks=prompt.ranks)
    if step.name == "rescue":  # its cards are on a button, and the display has none
        prompt = replace(prompt, why=f"{prompt.why} {prompt.accept}?")
    named = [each for each in (who, other) if each]
    texts = {
        name: with_aliases(getattr(prompt, name), named) for name in ("title", "why", "warning")
    }
    return replace(prompt, **texts)  # type: ignore[arg-type]


def _result(entry: JournalEntry) -> Result:
    result = Result.of(entry)._replace(text=entry.public)
    return result._replace(against=None, closest=None, thrown_out=None) if entry.secret else result


def _burden(table: Table, held: Condition) -> Burden:
    hand = conditions.proposal(table, held)
    return Burden(
        f"@{held.character_id} @{held.kind_id}",
        held.character.name,
        held.kind.name,
        held.kind.effect,
        str(conditions.cost_of(held)) if held.kind.cost else "",
        conditions.cost_of(held).size if held.kind.cost else 0,
        f"{held.proposer} proposes {pool.described(table, hand)}." if hand else "",
        held.proposer_id if hand else None,
    )


def _moves(table: Table, hero: Character, turn: Character | None) -> phone_moves.Moves:
    """As they would be if the turn were where players believe it to be."""
    real, table.scene.turn = table.scene.turn, turn
    try:
        return phone_moves.of(table, hero)
    finally:
        table.scene.turn = real


def _proposal(table: Table, hero: Character) -> str:
    if not (waiting := proposals.of(table, hero)):
        return ""
    move = proposals.move_of(table, waiting)
    return with_aliases(moves.described(table, move), move.targets)


def _turned_down(hero: Character, lately: list[JournalEntry]) -> str:
    """Until something else is said of them."""
    newest = next((entry for entry in lately if entry.hero_id == hero.pk), None)
    return newest.public if newest and proposals.turned_down(newest, hero) else ""


def _own(table: Table, hero: Character, turn: Character | None, lately: list[JournalEntry]) -> Own:
    step = flow.due_from(table, hero)
    prompt = _prompt(step) if step else None
    due = None
    if step and prompt:
        skip = step.skip_label if step.player_may_skip else ""
        due = now.Due(step.step.pk, step.name, "", prompt, skip, False, (), 1, ())
    about = [f"Level {hero.level} {hero.role}".strip(), hero.pronouns, hero.materials, hero.finish]
    texts = {"Knack": hero.knack, "Weapon": hero.weapon, "Gear": hero.gear, "Notes": hero.notes}
    return Own(
        seen.of(table, hero, turn),
        " · ".join(filter(None, about)),
        hero is turn,
        table.campaign.phones_act,
        due,
        hero.armor,
        tuple((name.title(), hero.modifier(name)) for name in DRAWN),
        tuple((label, text) for label, text in texts.items() if text),
        tuple((a.name, acting.terms(hero, a), acting.does(a)) for a in powers.own(table, hero)),
        tuple(
            OwnScar(scar.card, str(scar.severity), scar.severity.effect, scar.story)
            for scar in table.scars(hero).values()
        ),
        story.things(table, hero),
        _moves(table, hero, turn),
        _proposal(table, hero),
        _turned_down(hero, lately),
    )
