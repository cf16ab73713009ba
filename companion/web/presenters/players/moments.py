"""Moments: the big events, each as the whole display shows it. They are made from what players
were told, and from those whom players can see."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from companion.cards import Card, Suit
from companion.engine import flow
from companion.engine.journal import reading
from companion.engine.journal.kinds import Kind
from companion.engine.table import Table
from companion.models import Character, JournalEntry
from companion.rules.amounts import show_amounts
from companion.rules.medicine import shared_suits
from companion.rules.scars import UNFOLDING_TURNS, Severity
from companion.store import moments as stored
from companion.text.words import counted, listed
from companion.web.presenters.players import prompts, seen
from companion.web.presenters.players.beats import name_in
from companion.web.templatetags.adventures import portrait_address

APART = UNFOLDING_TURNS + 1  # the tear of a card that is in two
_MOST_ON_A_SIDE = 7


class Hand(NamedTuple):
    """Cards with a label: a helper's draw, someone's Target Card, or a scar."""

    label: str
    cards: tuple[Card | None, ...]  # none for one that is still to be drawn
    tear: int = 0


class Moment(NamedTuple):
    look: str  # the name of its template
    mood: str  # grave, good, bad or bold
    seconds: float
    title: str
    over: str = ""  # the small line above the title
    text: str = ""
    quote: str = ""
    card: Card | None = None
    tear: int = 0  # from 1 for a Minor Scar
    laid: int | None = None  # Unfolding cards; or a clock's segments
    suits: tuple[Suit, ...] = ()
    hands: tuple[Hand, ...] = ()
    others: tuple[Hand, ...] = ()
    portrait: str = ""

    @property
    def every_suit(self) -> list[Suit]:
        return list(Suit)


def of(table: Table, entry: JournalEntry, action: Sequence[JournalEntry] = ()) -> Moment | None:
    """`action` has the lines that were said with it."""
    if not reading.is_moment(entry):
        return None
    if entry.kind in (Kind.PHASE, Kind.NEW_FORM):
        return _boss(table, entry, action)
    return _MAKERS[entry.kind](table, entry)


def medicine_under_way(table: Table) -> Moment | None:
    """It stays for as long as a helper is to draw, or the patient to decide."""
    step = flow.due(table) if table.steps and table.campaign.moments else None
    if not (step and step.name in ("medicine", "rescue") and (prompt := prompts.public(step))):
        return None
    hands = tuple(
        Hand(row.name, sum(row.by_suit, ()) if row.by_suit is not None else (None,) * row.draws)
        for row in prompt.helpers
    )
    patient = step.step.other if step.name == "medicine" else step.who
    title = f"{step.who} draws" if step.name == "medicine" else f"{step.who} decides"
    over = f"Medicine for {patient}"
    return Moment(
        "medicine", "grave", 0, title, over, prompt.why, suits=prompt.open_suits, hands=hands
    )


def _fight_begins(table: Table, entry: JournalEntry) -> Moment:
    def side(enemies: bool) -> tuple[Hand, ...]:
        standing = [w for w in table.order if w.is_enemy == enemies and not w.hidden]
        crowded = len(standing) > _MOST_ON_A_SIDE
        rows = (
            seen.rows(table, standing, None)
            if crowded
            else [seen.of(table, w, None) for w in standing]
        )
        return tuple(Hand(row.name, (row.target,)) for row in rows[:_MOST_ON_A_SIDE])

    first = next((person.public_name for person in entry.people if person.public_name), "")
    words = "A fight begins", table.scene.name, f"{first} goes first."
    return Moment("fight", "bold", 4.5, *words, hands=side(False), others=side(True))


def _fight_is_won(table: Table, entry: JournalEntry) -> Moment:
    lines = stored.fight_before(entry)
    marks = (
        e for e in lines if e.kind in (Kind.DEEPENING, Kind.SCAR) and e.public and _severity(e)
    )
    scars = {(name_in(e), reading.card(e)): _severity(e) for e in marks}
    left = (
        Hand(f"{name}: {scar} Scar", (card,), scar or 0) for (name, card), scar in scars.items()
    )
    rounds = f"In {counted(reading.number(entry, 'rounds'), 'round')}"
    blow, words = _best_blow(lines)
    won = Moment("won", "good", 7, "The fight is won", rounds, words, hands=blow)
    return won._replace(others=tuple(islice(left, 4)))


def _best_blow(lines: Sequence[JournalEntry]) -> tuple[tuple[Hand, ...], str]:
    """A hero's, on someone in sight. Its damage is given only if players were told it."""
    blows = {
        draw: hurt
        for draw, hurt in reading.consequences(lines).items()
        if name_in(draw, "target") and draw.those("who")[0].side == Character.HERO
    }
    best = max(blows, key=lambda draw: sum(reading.damage(blows[draw]) or ()), default=None)
    if best is None:
        return (), ""
    amounts = f", for {show_amounts(reading.damage(blows[best]) or ())}" * bool(blows[best].public)
    words = f"The best blow: {name_in(best)} on {name_in(best, 'target')}{amounts}."
    return (Hand("", best.cards),), words


def _boss(table: Table, entry: JournalEntry, action: Sequence[JournalEntry]) -> Moment | None:
    """A phase that makes its user something else is one moment with that."""
    pk = reading.id_of(entry, "who")
    own = {e.kind: e for e in action if reading.id_of(e, "who") == pk} | {entry.kind: entry}
    phase, form = own.get(Kind.PHASE), own.get(Kind.NEW_FORM)
    if entry is phase and form and reading.is_moment(form):
        return None
    quote = str(phase.facts.get("quote", "")) if phase else ""
    if entry is form:
        title, over = name_in(entry, "form"), f"{name_in(entry)} becomes"
    else:
        title, over = str(entry.facts.get("power", "")), name_in(entry)
    who = seen.in_sight(table, pk)
    power = str(phase.facts.get("power", "")) if phase and entry is form else ""
    moment = Moment("boss", "bad", 6, title, over, power, quote)
    return moment._replace(card=who.target, portrait=portrait_address(who)) if who else moment


def _unfolding(table: Table, entry: JournalEntry) -> Moment:
    turn, name = reading.number(entry, "turn"), name_in(entry)
    left = UNFOLDING_TURNS - turn
    if turn:
        words = f"{name} is Unfolding", f"Turn {turn} of {UNFOLDING_TURNS}"
        text = f"A {_severity(entry)} Scar. {counted(left, 'turn')} left."
    else:
        words, text = (f"{name} begins to Unfold", ""), f"{counted(left, 'turn')} to save them."
    card, tear = reading.card(entry), _severity(entry) or 0
    return Moment("tear", "grave", 5, *words, text, card=card, tear=tear, laid=turn)


def _medicine(table: Table, entry: JournalEntry) -> Moment:
    cards, sizes = iter(entry.cards), entry.facts["sizes"]
    drawn = (
        [tuple(islice(cards, n)) for n in sizes if type(n) is int and n >= 0]
        if type(sizes) is list
        else []
    )
    hands = tuple(map(Hand, (each.public_name for each in entry.those("helper")), drawn))
    suits = tuple(shared_suits(drawn))
    title = f"All share {listed(suit.word for suit in suits)}" if suits else "No suit is shared"
    over = f"Medicine for {name_in(entry)}"
    return Moment("medicine", "good" if suits else "bad", 5, title, over, suits=suits, hands=hands)


def _stabilized(table: Table, entry: JournalEntry) -> Moment:
    suits = tuple(suit for suit in Suit if suit.word == entry.facts.get("suit"))
    helpers, scar = listed(each.public_name for each in entry.those("helper")), _severity(entry)
    text = f"Thanks to {helpers}. " * bool(helpers) + f"A {scar} Scar stays." * bool(scar)
    words = f"{name_in(entry)} is stabilized", f"In {listed(suit.word for suit in suits)}", text
    return Moment("tear", "good", 6, *words, card=reading.card(entry), tear=scar or 0, suits=suits)


def _four_cards(table: Table, entry: JournalEntry) -> Moment:
    name, saved = name_in(entry), entry.facts.get("success")
    words = (f"{name} is saved", "Four suits") if saved else (f"{name} is lost", "Not four suits")
    missing = [suit.word for suit in Suit if all(card.suit is not suit for card in entry.cards)]
    text = f"No {listed(missing, 'or')}." if missing else "One of each, at the very last."
    hands = (Hand(name, entry.cards[:UNFOLDING_TURNS]),)
    return Moment("four", "good" if saved else "bad", 0, *words, text, hands=hands)


def _unfolded(table: Table, entry: JournalEntry) -> Moment:
    hero = seen.in_sight(table, reading.id_of(entry, "who"))
    scars = sorted(table.scars(hero).values(), key=lambda s: -s.depth) if hero else []
    hands = tuple(Hand(str(s.severity), (s.card,), s.depth) for s in scars[:_MOST_ON_A_SIDE])
    moment = Moment("tear", "bad", 0, name_in(entry), "Unfolded", card=reading.card(entry))
    if hero:
        about = f"Level {hero.level} {hero.role}".strip()
        moment = moment._replace(text=about, quote=hero.knack, portrait=portrait_address(hero))
    return moment._replace(tear=APART, hands=hands)


def _scar(table: Table, entry: JournalEntry) -> Moment:
    hero, card = seen.in_sight(table, reading.id_of(entry, "who")), reading.card(entry)
    scar, severity = table.scars(hero).get(card) if hero and card else None, _severity(entry)
    words = f"{name_in(entry)}’s {severity} Scar", "An old wound opens"
    text, story = f"It {severity.effect}." if severity else "", scar.story if scar else ""
    return Moment("tear", "grave", 6 if story else 4, *words, text, story, card, severity or 0)


def _clock(table: Table, entry: JournalEntry) -> Moment:
    name, size = str(entry.facts.get("clock", "")), min(reading.number(entry, "size"), 12)
    if entry.kind == Kind.CLOCK_FULL:
        return Moment("clock", "bold", 4, name, "Time has run out", laid=size)
    mood, over = ("good", "won") if entry.facts.get("won") else ("bad", "lost")
    successes, failures = reading.number(entry, "filled"), reading.number(entry, "failures")
    text = f"{counted(successes, 'success', 'successes')} and {counted(failures, 'failure')}."
    filled = size if entry.facts.get("won") else min(failures, 12)
    return Moment("clock", mood, 4, name, f"The challenge is {over}", text, laid=filled)


def _severity(entry: JournalEntry) -> Severity | None:
    return next((each for each in Severity if each.word == entry.facts.get("severity")), None)


_MAKERS: dict[str, Callable[[Table, JournalEntry], Moment]] = {
    Kind.LINE_UP: _fight_begins,
    Kind.FIGHT_END: _fight_is_won,
    Kind.UNFOLDING: _unfolding,
    Kind.DEEPENING: _unfolding,
    Kind.MEDICINE: _medicine,
    Kind.STABILIZED: _stabilized,
    Kind.FOUR_CARDS: _four_cards,
    Kind.UNFOLDED: _unfolded,
    Kind.SCAR_TRIGGER: _scar,
    Kind.CLOCK_FULL: _clock,
    Kind.CHALLENGE_END: _clock,
}
