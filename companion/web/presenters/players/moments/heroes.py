"""The moments of a hero: an Unfolding from the fall to its end, and a scar that triggers."""

from itertools import islice

from companion.cards import Suit
from companion.engine import flow
from companion.engine.journal import reading
from companion.engine.journal.reading import public_name
from companion.engine.table import Table
from companion.models import JournalEntry
from companion.rules.medicine import shared_suits
from companion.rules.scars import UNFOLDING_TURNS
from companion.text.words import counted, listed
from companion.web.presenters.players import prompts, seen
from companion.web.presenters.players.moments.moment import MOST_IN_A_ROW, Hand, Moment
from companion.web.templatetags.adventures import portrait_address

_IN_TWO = UNFOLDING_TURNS + 1  # as a depth of tear


def unfolding(table: Table, entry: JournalEntry) -> Moment:
    turn, name = reading.number(entry, "turn"), public_name(entry)
    left = counted(UNFOLDING_TURNS - turn, "turn")
    moment = _torn(entry, "grave", 5, f"{name} begins to Unfold")._replace(laid=turn)
    if not turn:
        return moment._replace(text=f"{left} to save them.")
    return moment._replace(
        title=f"{name} is Unfolding",
        over=f"Turn {turn} of {UNFOLDING_TURNS}",
        text=f"A {reading.severity(entry)} Scar. {left} left.",
    )


def medicine_under_way(table: Table) -> Moment | None:
    """It stays for as long as a helper is to draw, or the patient to decide."""
    step = flow.due(table) if table.steps and table.campaign.moments else None
    if not (step and step.name in ("medicine", "rescue") and (prompt := prompts.public(step))):
        return None
    hands = tuple(
        Hand(row.name, (None,) * row.draws if row.by_suit is None else sum(row.by_suit, ()))
        for row in prompt.helpers
    )
    patient, verb = (step.step.other, "draws") if step.name == "medicine" else (step.who, "decides")
    moment = Moment("medicine", "grave", 0, f"{step.who} {verb}", f"Medicine for {patient}")
    text = prompt.why if step.name == "medicine" else f"{prompt.title}. {prompt.accept}?"
    return moment._replace(text=text, suits=prompt.open_suits, hands=hands)


def medicine(table: Table, entry: JournalEntry) -> Moment:
    cards = iter(entry.cards)
    drawn = [tuple(islice(cards, size)) for size in reading.numbers(entry, "sizes")]
    hands = tuple(map(Hand, (each.public_name for each in entry.those("helper")), drawn))
    suits = tuple(shared_suits(drawn))
    title = f"All share {listed(suit.word for suit in suits)}" if suits else "No suit is shared"
    over = f"Medicine for {public_name(entry)}"
    return Moment("medicine", "good" if suits else "bad", 5, title, over, suits=suits, hands=hands)


def stabilized(table: Table, entry: JournalEntry) -> Moment:
    suits = tuple(suit for suit in Suit if suit.word == entry.facts.get("suit"))
    helpers = listed(each.public_name for each in entry.those("helper"))
    severity = reading.severity(entry)
    return _torn(entry, "good", 6, f"{public_name(entry)} is stabilized")._replace(
        over=f"In {listed(suit.word for suit in suits)}",
        text=f"Thanks to {helpers}. " * bool(helpers)
        + f"A {severity} Scar stays." * bool(severity),
        suits=suits,
    )


def four_cards(table: Table, entry: JournalEntry) -> Moment:
    name, cards = public_name(entry), entry.cards[:UNFOLDING_TURNS]
    if missing := [suit.word for suit in Suit if all(card.suit is not suit for card in cards)]:
        text = f"No {listed(missing, 'or')}."
        moment = Moment("four", "bad", 0, f"{name} is lost", "Not four suits", text)
    else:
        text = "One of each, at the very last."
        moment = Moment("four", "good", 0, f"{name} is saved", "Four suits", text)
    return moment._replace(hands=(Hand(name, cards),))


def unfolded(table: Table, entry: JournalEntry) -> Moment:
    moment = _torn(entry, "bad", 0, public_name(entry))._replace(over="Unfolded", tear=_IN_TWO)
    if not (hero := seen.in_sight(table, reading.id_of(entry, "who"))):
        return moment
    scars = sorted(table.scars(hero).values(), key=lambda each: -each.depth)[:MOST_IN_A_ROW]
    return moment._replace(
        text=f"Level {hero.level} {hero.role}".strip(),
        quote=hero.knack,
        portrait=portrait_address(hero),
        hands=tuple(Hand(str(each.severity), (each.card,), each.depth) for each in scars),
    )


def remembered(table: Table, entry: JournalEntry) -> Moment:
    hero = seen.in_sight(table, reading.id_of(entry, "who"))
    moment = _torn(entry, "quiet", 6, public_name(entry))._replace(over="The deck remembers")
    if not hero:
        return moment
    return moment._replace(text="This was their card.", portrait=portrait_address(hero))


def scar(table: Table, entry: JournalEntry) -> Moment:
    hero, card = seen.in_sight(table, reading.id_of(entry, "who")), reading.card(entry)
    found = table.scars(hero).get(card) if hero and card else None
    story, severity = found.story if found else "", reading.severity(entry)
    moment = _torn(entry, "grave", 6 if story else 4, f"{public_name(entry)}’s {severity} Scar")
    text = f"It {severity.effect}." if severity else ""
    return moment._replace(over="An old wound opens", text=text, quote=story)


def _torn(entry: JournalEntry, mood: str, seconds: int, title: str) -> Moment:
    depth = reading.severity(entry) or 0
    return Moment("tear", mood, seconds, title, card=reading.card(entry), tear=depth)
