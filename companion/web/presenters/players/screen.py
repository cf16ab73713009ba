"""The one filter. Players' pages are rendered from what this returns, and never from a table."""

from itertools import takewhile
from typing import NamedTuple

from companion.engine import flow
from companion.engine.fight import turns
from companion.engine.journal import secrets
from companion.engine.journal.kinds import Kind
from companion.engine.state import conditions, pool
from companion.engine.steps import Prompt
from companion.engine.table import Table
from companion.models import Condition, JournalEntry
from companion.store import journal
from companion.store.moments import recent
from companion.web.presenters import parts, story
from companion.web.presenters.gm.results import ResultRow, Results
from companion.web.presenters.parts import JournalLine, PoolCard, Result
from companion.web.presenters.players import moments, own, prompts, reel, seen, shown
from companion.web.presenters.players.own import Own
from companion.web.presenters.players.reel import Reel
from companion.web.presenters.players.seen import Seen, SeenZone
from companion.web.presenters.players.shown import Shown

JOURNAL_LINES = 20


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


class View(NamedTuple):
    campaign: str
    scene: str
    round: int
    real_cards: bool
    turn: str
    characters: tuple[Seen, ...]
    pool: tuple[PoolCard, ...]
    pool_limit: int
    stakes: tuple[tuple[int, PoolCard], ...]  # the pool again, with a handle for each card
    prompt: Prompt | None
    waiting_for: str
    result: Result | None
    aftermath: tuple[JournalLine, ...]
    journal: tuple[JournalLine, ...]
    burdens: tuple[Burden, ...]
    zones: tuple[SeenZone, ...]
    results: Results | None
    clocks: story.Clocks
    shown: Shown | None
    shown_before: bool
    medicine: moments.Moment | None
    reel: Reel
    own: dict[int, Own]  # by hero, less the retired; a page is handed its own alone

    @property
    def waiting(self) -> str:
        """The step that a player is to answer, in a line."""
        asked = self.prompt and self.waiting_for != prompts.THE_GM
        return (
            f"{self.prompt.title.rstrip('.')} · {self.waiting_for}" if self.prompt and asked else ""
        )


def view(table: Table) -> View:
    turn = turns.seen_turn(table)
    steps = flow.waiting(table)
    present = [who for who in table.characters if not (who.hidden or who.absent or who.retired)]
    # At the quick pace, a Call It would push every turn's last draw out of sight at once.
    draw = journal.last_draw(table.campaign.pk, public=True, calls=not table.campaign.is_quick)
    lately = _lately(table)
    cards, prompt = parts.pool(table), prompts.public(steps[0]) if steps else None
    return View(
        table.campaign.name,
        table.scene.name,
        table.scene.round - _round_is_unseen(table),
        table.campaign.real_cards,
        turn.public_name if turn else "",
        seen.rows(
            table, [who for who in present if who.in_play or who.target or not who.is_hero], turn
        ),
        cards,
        table.pool_limit,
        tuple(zip((secrets.handle(table.campaign, p) for p in table.pool), cards, strict=True)),
        prompt,
        prompts.waiting_for(table) if prompt else "",
        _result(draw) if draw else None,
        _aftermath(lately, draw),
        tuple(map(_line, lately)),
        tuple(_burden(table, held) for hero in table.party for held in table.conditions(hero)),
        seen.zones(table, [who for who in present if who.in_play], turn),
        _results(draw),
        story.public_clocks(table),
        shown.now(table),
        shown.any_before(table.campaign.pk),
        moments.medicine_under_way(table),
        _reel(table, lately),
        own.by_hero(table, turn, lately),
    )


def _reel(table: Table, lately: list[JournalEntry]) -> Reel:
    newest = lately[0].at if lately else None
    return reel.of(table, newest, recent(table.campaign.pk, newest) if newest else [])


def _results(draw: JournalEntry | None) -> Results | None:
    """The draws of one move, if players saw several."""
    draws = journal.draws_under(draw.heading_id) if draw and draw.heading_id else []
    rows = [
        ResultRow(each.public_verdict, each.tone, each.cards, None, None)
        for each in draws
        if each.public_verdict
    ]
    return Results(tuple(rows)) if rows[1:] and draw in draws else None


def _round_is_unseen(table: Table) -> bool:
    """While only hidden enemies have acted in a new round, players are still shown the last."""
    turn = table.scene.turn
    begun = any(who.acted and not who.hidden for who in table.order)
    return bool(turn and turn.hidden and table.scene.round > 1 and not begun)


def _lately(table: Table) -> list[JournalEntry]:
    """The journal lines that players are shown, newest first."""
    entries = journal.latest(table.campaign.pk, JOURNAL_LINES + 1, public=True)
    if _round_is_unseen(table):
        news = Kind.ROUND, {"round": table.scene.round}
        entries = [each for each in entries if (each.kind, each.facts) != news]
    return entries[:JOURNAL_LINES]


def _aftermath(lately: list[JournalEntry], draw: JournalEntry | None) -> tuple[JournalLine, ...]:
    """What scars and Unfoldings have done since the last draw, which its cards do not tell."""
    since = takewhile(lambda each: each != draw and each.topic not in ("scene", "session"), lately)
    told = [_line(each) for each in since if each.topic in ("scar", "unfolding")]
    return tuple(reversed(told[:3]))


def _line(entry: JournalEntry) -> JournalLine:
    return JournalLine(0, entry.public, entry.topic)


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
