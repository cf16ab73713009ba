"""The one filter. Players' pages are rendered from what this returns, and never from a table."""

from dataclasses import replace
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

from companion.cards import Card
from companion.engine import conditions, effects, flow, groups, moves, pool, powers, proposals
from companion.engine.steps import Prompt, StepKind
from companion.engine.table import Table, with_aliases
from companion.models import Campaign, Character, Condition, JournalEntry
from companion.rules.sheets import DRAWN
from companion.store import journal
from companion.text.words import natural
from companion.web.presenters import acting, now, parts, phone_moves, shown, story
from companion.web.presenters.parts import Gauge, JournalLine, PoolCard, Result, Unfolding
from companion.web.presenters.results import ResultRow, Results
from companion.web.presenters.rows import Chip, chips
from companion.web.presenters.shown import Shown
from companion.web.templatetags.adventures import portrait_address

JOURNAL_LINES = 8


class Seen(NamedTuple):
    """A character. There is no id, since gaps in the ids would count the hidden."""

    name: str
    classes: str
    target: Card | None
    gauges: tuple[Gauge, ...]
    state: str
    conditions: tuple[str, ...]
    unfolding: Unfolding | None
    jokers: range
    joker_offered: bool
    effects: tuple[Chip, ...] = ()
    portrait: str = ""
    copies: tuple["Seen", ...] = ()  # of a crowd, for which this one stands

    @property
    def number(self) -> str:
        return self.name.removeprefix(groups.stem(self.name)).strip() or "1"

    @property
    def hp(self) -> int:
        return sum(gauge.hp.current for gauge in self.gauges)


class SeenZone(NamedTuple):
    name: str
    tokens: tuple[tuple[str, str], ...]  # a label, and its classes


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
        _rows(
            table, [who for who in present if who.in_play or who.target or not who.is_hero], turn
        ),
        parts.pool(table),
        table.pool_limit,
        _prompt(steps[0]) if steps else None,
        _result(draw) if draw else None,
        _aftermath(lately, draw),
        tuple(map(_line, lately)),
        tuple(_burden(table, held) for hero in table.party for held in table.conditions(hero)),
        _zones(table, [who for who in present if who.in_play], turn),
        _results(draw),
        story.public_clocks(table),
        shown.now(table),
        shown.any_before(table.campaign.pk),
        {hero.pk: _own(table, hero, turn, lately) for hero in table.heroes},
    )


def _crowds(characters: list[Character]) -> list[list[Character]]:
    """By the names that players know, since their HP is not theirs to go by."""
    alike = groups.by_stem(characters, _public).values()
    crowds = {who: copies for copies in alike if len(copies) >= groups.CROWD for who in copies}
    return [crowds.get(who, [who]) for who in characters if crowds.get(who, [who])[0] is who]


def _called(crowd: list[Character]) -> str:
    name = crowd[0].public_name
    return f"{groups.stem(name)} ×{sum(who.in_play for who in crowd)}" if crowd[1:] else name


def _rows(table: Table, characters: list[Character], turn: Character | None) -> tuple[Seen, ...]:
    rows = []
    for crowd in _crowds(characters):
        leader = turn if turn in crowd else next((w for w in crowd if w.in_play), crowd[0])
        row = _seen(table, leader, turn)
        if crowd[1:]:
            copies = sorted(
                (_seen(table, who, turn) for who in crowd), key=lambda s: natural(s.name)
            )
            row = row._replace(name=_called(crowd), copies=tuple(copies), conditions=(), effects=())
        rows.append(row)
    return tuple(rows)


def _zones(table: Table, standing: list[Character], turn: Character | None) -> tuple[SeenZone, ...]:
    def tokens(zone: int) -> tuple[tuple[str, str], ...]:
        crowds = _crowds([who for who in standing if who.zone == zone])
        return tuple((_called(each), each[0].kind + " turn" * (turn in each)) for each in crowds)

    return tuple(SeenZone(name, tokens(zone)) for zone, name in enumerate(table.scene.zones))


def _results(draw: JournalEntry | None) -> Results | None:
    """The draws of one move, if players saw several."""
    draws = journal.draws_under(draw.heading_id) if draw and draw.heading_id else []
    rows = [
        ResultRow(each.public_verdict, each.tone, each.cards, None, None)
        for each in draws
        if each.public_verdict
    ]
    return Results(tuple(rows)) if rows[1:] and draw in draws else None


def _chips(table: Table, who: Character) -> tuple[Chip, ...]:
    """When one ends is left out if that would tell of someone hidden."""
    return chips(
        (each for each in effects.on(table, who) if effects.is_public(each)),
        lambda each: "" if each.counted and each.counted.hidden else effects.ending(each, _public),
    )


def _public(who: Character) -> str:
    return who.public_name


def _turn(table: Table) -> Character | None:
    """A hidden enemy's turn looks as if the GM had not yet ended the one before."""
    turn = table.scene.turn
    if turn is None or not turn.hidden:
        return turn
    seen = [who for who in table.order if not who.hidden]
    earlier = [who for who in seen if who.acted] or (seen if table.scene.round > 1 else [])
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


def _seen(table: Table, who: Character, turn: Character | None) -> Seen:
    knows = table.campaign.enemy_hp if who.is_enemy else Campaign.EnemyHP.EXACT
    state = _roughly(table, who) if knows == Campaign.EnemyHP.ROUGH else ""
    down = who.is_down
    return Seen(
        who.public_name,
        f"{who.kind} {who.status}" + " turn" * (who is turn) + " out" * down,
        who.target,
        parts.gauges(table, who) if knows == Campaign.EnemyHP.EXACT and not down else (),
        who.status if down else state,
        tuple(held.kind.name for held in table.conditions(who)),
        parts.unfolding(table, who),
        range(0 if down else who.jokers),
        who.joker_offered and not down,
        _chips(table, who),
        portrait_address(who),
    )


def _roughly(table: Table, who: Character) -> str:
    health = table.health(who)
    left = Fraction(sum(hp.current for hp in health), sum(hp.sheet for hp in health) or 1)
    if left == 1:
        return "unhurt"
    return "hurt" if left > Fraction(1, 2) else "badly hurt"


def _prompt(step: StepKind) -> Prompt | None:
    who, other = step.step.who, step.step.other
    if not step.for_player or step.secret or (who and who.hidden):
        return None
    prompt = step.prompt()
    # Only what players can see is marked as unavailable; the server still refuses the rest.
    seen = [
        *step.table.face_up,
        *(each.target for each in step.table.characters if not each.hidden),
    ]
    prompt = replace(prompt, unavailable=tuple(card for card in prompt.unavailable if card in seen))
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
        _seen(table, hero, turn),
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
