"""The moments of a fight: its start, a boss's phase, and the win."""

from collections.abc import Sequence

from companion.engine.journal import reading
from companion.engine.journal.kinds import Kind
from companion.engine.journal.reading import public_name
from companion.engine.table import Table
from companion.models import Character, JournalEntry
from companion.rules.amounts import NOTHING, show_amounts
from companion.store.moments import fight_before
from companion.text.words import counted
from companion.web.presenters.players import seen
from companion.web.presenters.players.moments.moment import MOST_IN_A_ROW, Hand, Moment
from companion.web.templatetags.adventures import portrait_address

_MOST_SCARS = 4


def begins(table: Table, entry: JournalEntry) -> Moment:
    first = next((person.public_name for person in entry.people if person.public_name), "")
    moment = Moment(
        "fight", "bold", 4.5, "A fight begins", table.scene.name, f"{first} goes first."
    )
    return moment._replace(hands=_side(table, enemies=False), others=_side(table, enemies=True))


def is_won(table: Table, entry: JournalEntry) -> Moment:
    lines, rounds = fight_before(entry), counted(reading.number(entry, "rounds"), "round")
    moment = Moment("won", "good", 7, "The fight is won", f"In {rounds}", others=_scars(lines))
    return _with_best_blow(moment, lines)


def boss(table: Table, entry: JournalEntry, action: Sequence[JournalEntry]) -> Moment | None:
    """A phase that makes its user something else is one moment with that."""
    pk = reading.id_of(entry, "who")
    own = {each.kind: each for each in (*action, entry) if reading.id_of(each, "who") == pk}
    phase, form = own.get(Kind.PHASE), own.get(Kind.NEW_FORM)
    if entry is phase and form and reading.is_moment(form):
        return None
    power, quote = (str(phase.facts.get(fact, "")) if phase else "" for fact in ("power", "quote"))
    moment = Moment("boss", "bad", 6, title=power, over=public_name(entry), quote=quote)
    if entry is form:
        new_name = public_name(entry, "form")
        moment = moment._replace(title=new_name, over=f"{moment.over} becomes", text=power)
    who = seen.in_sight(table, pk)
    return moment._replace(card=who.target, portrait=portrait_address(who)) if who else moment


def _side(table: Table, enemies: bool) -> tuple[Hand, ...]:
    """Where there is no room for each, copies are shown as one."""
    standing = [who for who in table.order if who.is_enemy == enemies and not who.hidden]
    rows = tuple(seen.of(table, who, None) for who in standing)
    if len(rows) > MOST_IN_A_ROW:
        rows = seen.rows(table, standing, None)
    return tuple(Hand(row.name, (row.target,)) for row in rows[:MOST_IN_A_ROW])


def _scars(lines: Sequence[JournalEntry]) -> tuple[Hand, ...]:
    """Each as deep as it ended."""
    found = {}
    for line in lines:
        if line.public and (severity := reading.severity(line)):
            name, card = public_name(line), reading.card(line)
            found[name, card] = Hand(f"{name}: {severity} Scar", (card,), severity)
    return tuple(found.values())[:_MOST_SCARS]


def _with_best_blow(moment: Moment, lines: Sequence[JournalEntry]) -> Moment:
    """It is a hero's, on someone in sight. Its damage is given only if players were told it."""
    blows = [
        (reading.damage(hurt) or NOTHING, draw, hurt)
        for draw, hurt in reading.consequences(lines).items()
        if public_name(draw, "target") and any(p.side == Character.HERO for p in draw.those("who"))
    ]
    if not blows:
        return moment
    amounts, draw, hurt = max(blows, key=lambda blow: sum(blow[0]))
    damage = f", for {show_amounts(amounts)}" if hurt.public else ""
    text = f"The best blow: {public_name(draw)} on {public_name(draw, 'target')}{damage}."
    return moment._replace(text=text, hands=(Hand("", draw.cards[:MOST_IN_A_ROW]),))
