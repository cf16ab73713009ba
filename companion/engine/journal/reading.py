"""Reading an entry's facts. An import may hold anything there, so each is checked."""

from collections.abc import Sequence

from companion.cards import BY_CODE, Card, Suit
from companion.engine.journal.kinds import Kind
from companion.models import JournalEntry
from companion.rules.amounts import Amounts
from companion.rules.scars import UNFOLDING_TURNS, Severity

DRAWS = (Kind.DRAW, Kind.TRICK)
_MOMENTS = (
    *(Kind.LINE_UP, Kind.UNFOLDING, Kind.STABILIZED, Kind.FOUR_CARDS, Kind.UNFOLDED),
    *(Kind.SCAR_TRIGGER, Kind.CLOCK_FULL, Kind.CHALLENGE_END, Kind.DEEPENING, Kind.REMEMBERED),
)
# These are a moment only where they have this fact.
_MOMENTS_WITH: dict[str, str] = {
    Kind.FIGHT_END: "won",
    Kind.PHASE: "boss",
    Kind.NEW_FORM: "boss",
    Kind.MEDICINE: "sizes",
}
MOMENT_KINDS = (*_MOMENTS, *_MOMENTS_WITH)


def is_moment(entry: JournalEntry) -> bool:
    """The last turn of an Unfolding is left to the four cards."""
    needed = _MOMENTS_WITH.get(entry.kind)
    if not entry.public or entry.facts.get("turn") == UNFOLDING_TURNS:
        return False
    return bool(entry.facts.get(needed)) if needed else entry.kind in _MOMENTS


def number(entry: JournalEntry, fact: str) -> int:
    found = entry.facts.get(fact)
    return found if type(found) is int else 0


def card(entry: JournalEntry) -> Card | None:
    return BY_CODE.get(str(entry.facts.get("card")))


def notable_outcome(entry: JournalEntry) -> str:
    """A draw's, where it is other than a plain success or failure."""
    outcome = str(entry.facts.get("outcome", ""))
    return "" if outcome in ("full", "failure") else outcome


def severity(entry: JournalEntry) -> Severity | None:
    return next((each for each in Severity if each.word == entry.facts.get("severity")), None)


def numbers(entry: JournalEntry, fact: str) -> tuple[int, ...]:
    found = entry.facts.get(fact)
    sound = type(found) is list and all(type(n) is int and 0 <= n < 10**6 for n in found)
    return tuple(found or ()) if sound else ()


def words(entry: JournalEntry, fact: str) -> tuple[str, ...]:
    found = entry.facts.get(fact, [])
    return tuple(map(str, found if type(found) is list else [found]))


def by_suit(entry: JournalEntry, fact: str) -> Amounts | None:
    found = numbers(entry, fact)
    return found if len(found) == len(Suit) else None


def damage(entry: JournalEntry) -> Amounts | None:
    """What someone took, if that is what the entry says. It may be nothing."""
    says_so = entry.kind in (Kind.DAMAGE, Kind.NO_EFFECT) and entry.those("who")
    return by_suit(entry, "amounts") if says_so else None


def id_of(entry: JournalEntry, role: str) -> int | None:
    return next((person.character for person in entry.those(role)), None)


def public_name(entry: JournalEntry, role: str = "who") -> str:
    return next((person.public_name for person in entry.those(role)), "")


def consequences(entries: Sequence[JournalEntry]) -> dict[JournalEntry, JournalEntry]:
    """For each draw or scar that led to damage, the entry of that damage."""
    found: dict[JournalEntry, JournalEntry] = {}
    at_risk: dict[int | None, JournalEntry] = {}
    for entry in entries:
        who, target = id_of(entry, "who"), id_of(entry, "target")
        if entry.kind == Kind.TURN:
            at_risk.clear()
        elif damage(entry) and who in at_risk:
            found[at_risk.pop(who)] = entry
        elif entry.kind in DRAWS and target and not entry.facts.get("success"):
            at_risk.pop(target, None)
        elif entry.kind in (*DRAWS, Kind.SCAR_TRIGGER):
            at_risk[target or who] = entry
    return found
