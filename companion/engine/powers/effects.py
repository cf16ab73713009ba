"""Effects that last: what someone holds, and the moments at which each ends."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from companion import limits
from companion.cards import Card
from companion.engine.journal.kinds import Kind
from companion.engine.journal.phrases import Clue, phrase
from companion.engine.state import validation
from companion.engine.table import Table
from companion.models import Character, Effect, Power
from companion.rules.amounts import show_amount
from companion.rules.powers.effects import (
    SAVE,
    Boost,
    Daze,
    Duration,
    Lasting,
    Mark,
    Ongoing,
    Resist,
    Shield,
)
from companion.rules.powers.parser import parse_boosts, parse_lasting, parse_rule
from companion.rules.powers.rule import ALWAYS

Held = TypeVar("Held", bound=Lasting)

_FIXED_ENDS = {
    "once": "until it is used",
    "this turn": "for this turn",
    "until rest": "until a rest",
    "": "until it is ended",
}


class Active(NamedTuple):
    """A boost, and the power or condition that it comes from."""

    name: str
    boost: Boost
    effect: Effect | None = None


def on(table: Table, who: Character) -> list[Effect]:
    return table.of(who, Effect, "holder_id")


def boosts(table: Table, who: Character) -> list[Active]:
    """Every draw asks, and so does every move that tactics weigh."""
    found = []
    for held in table.conditions(who):
        found += [Active(held.kind.name, boost) for boost in parse_boosts(held.kind.boosts)]
    for name, boost in traits(table, who, Boost):
        found.append(Active(name, boost))
    for effect in on(table, who):
        if isinstance(lasting := parse_lasting(effect.line), Boost):
            found.append(Active(effect.name, lasting, effect))
    return found


def of_kind(table: Table, who: Character, kind: type[Held]) -> list[tuple[Effect, Held]]:
    """Oldest first."""
    return [(e, it) for e in on(table, who) if isinstance(it := parse_lasting(e.line), kind)]


def traits(table: Table, who: Character, kind: type[Held]) -> list[tuple[str, Held]]:
    """What their `always` powers give, each with its power's name, which may be a secret."""
    found: list[tuple[str, Held]] = []
    for power in table.of(who, Power, "owner_id"):
        if ALWAYS in power.rule and (rule := parse_rule(power.rule)).is_trait:
            given = (clause.effect for clause in rule.clauses if isinstance(clause.effect, kind))
            found += [(phrase("{power}", power=power), effect) for effect in given]
    return found


def daze(table: Table, who: Character) -> str | None:
    """Why they have no Major Action, if they are dazed."""
    dazed = table.scene.fighting and of_kind(table, who, Daze)
    return f"{who} is dazed, and has no Major Action." if dazed else None


def duration_of(effect: Effect) -> Duration:
    return parse_lasting(effect.line).duration


def place(
    table: Table,
    holder: Character,
    user: Character | None,
    name: str,
    lasting: Lasting,
    against: Card | None = None,
) -> None:
    """The same effect of a power with the same name is renewed. `against` is for its saves."""
    line, duration = str(lasting), lasting.duration
    effect = next((e for e in on(table, holder) if (e.name, e.line) == (name, line)), None)
    if effect is None:
        validation.require_room(len(table.all(Effect)) + 1, limits.EFFECTS, "lasting effects")
        effect = table.add(Effect, holder=holder, name=name, line=line)
    whose = holder if duration.kind == "through their turn" else user or holder
    counts = duration.ends_as_a_turn_begins or duration.ends_with_a_turn
    effect.user, effect.counted = user, whose if counts else None
    effect.turns_left, effect.counted_in = duration.rounds * counts, 0
    effect.unseen = bool(user and user.hidden)
    effect.left = lasting.amount if isinstance(lasting, Shield) else 0
    effect.against = against if duration.kind == SAVE else None
    text = "{who} has {effect} ({does})" if user else "{who} has {does}"
    if isinstance(lasting, Ongoing | Resist) and not user:
        text = "{who} takes {does}" if "damage" in lasting.does else "{who} gets {does}"
    elif isinstance(lasting, Mark):
        text = "{who} is marked[ “{does}”]"
    _say(
        table,
        Kind.EFFECT,
        text + "[ {ending}].",
        effect,
        does=what_it_does(effect),
        ending=ending(effect),
    )


def what_it_does(effect: Effect) -> str:
    """A mark's words are its power's own, and so are as secret as the power's name."""
    lasting = parse_lasting(effect.line)
    if isinstance(lasting, Mark):
        return phrase("{mark}", mark=Clue(lasting.text, to=[effect]))
    return Shield(effect.left).does if isinstance(lasting, Shield) else lasting.does


def gist(effect: Effect) -> str:
    """What its chip must say even where there is no pointer to hover with."""
    match lasting := parse_lasting(effect.line):
        case Shield():
            return f"{show_amount(effect.left)} left"
        case Daze() | Ongoing() | Resist():
            return lasting.does
    return ""


def ending(effect: Effect) -> str:
    """When it ends, as its chip says it."""
    duration, whose = duration_of(effect), effect.counted
    if duration.kind == SAVE:
        return f"until they save with {duration.attribute.title()}"
    if duration.kind == "while I stand":
        return phrase("while {user} stands", user=effect.user or effect.holder)
    if effect.left and not duration.kind:
        return "until it is used up"
    if not (duration.ends_as_a_turn_begins or duration.ends_with_a_turn):
        return _FIXED_ENDS.get(duration.kind, duration.kind)
    if whose is None or not whose.in_play:
        return "until the round ends"
    if duration.ends_with_a_turn:
        return phrase(
            "through {counted}’s [{next}next ]turn", counted=whose, next=bool(effect.turns_left)
        )
    if effect.turns_left > 1:
        return phrase("for {rounds} rounds", rounds=Clue(effect.turns_left, to=[whose]))
    return phrase("until {counted}’s next turn", counted=whose)


def end(table: Table, effects: Iterable[Effect]) -> None:
    told = set()
    for effect in list(effects):
        table.drop(effect)
        if (effect.holder, effect.name) not in told:
            told.add((effect.holder, effect.name))
            _say(table, Kind.EFFECT_END, "{effect} ends for {who}.", effect)


def use_up(table: Table, effects: Iterable[Effect | None]) -> None:
    """These have just changed something, which ends those that work once."""
    end(table, (each for each in effects if each and duration_of(each).kind == "once"))


def turn_begins(table: Table, who: Character) -> None:
    for effect in table.all(Effect) if table.scene.fighting else ():
        if effect.counted is who and effect.turns_left and effect.counted_in != table.scene.round:
            effect.turns_left, effect.counted_in = effect.turns_left - 1, table.scene.round
    _end_those(table, lambda e, d: d.ends_as_a_turn_begins and not e.turns_left)


def turn_ends(table: Table, who: Character) -> None:
    _end_those(table, lambda e, d: d.ends_with_a_turn and e.counted is who and not e.turns_left)
    use_up(table, (effect for effect, _ in of_kind(table, who, Daze)))


def user_is_gone(table: Table, who: Character) -> None:
    """They are defeated, Unfolding, or leaving the table."""
    _end_those(table, lambda e, d: d.kind == "while I stand" and (e.user or e.holder) is who)


def turn_is_over(table: Table) -> None:
    """Ended, or cut short."""
    if table.scene.turn and table.scene.fighting:
        _end_those(table, lambda e, d: d.kind == "this turn")


def round_ends(table: Table) -> None:
    """Those that wait for a turn which will not come."""

    def orphaned(effect: Effect, duration: Duration) -> bool:
        gone = not (effect.counted and effect.counted.in_play)
        cut_short = duration.ends_with_a_turn and not effect.turns_left
        return duration.counts_turns and duration.kind != "this turn" and (gone or cut_short)

    if table.scene.fighting:
        _end_those(table, orphaned)


def fight_ends(table: Table) -> None:
    _end_those(table, lambda e, d: d.ends_with_a_fight)


def scene_ends(table: Table) -> None:
    fight_ends(table)
    _end_those(table, lambda e, d: d.kind == "for the scene")


def rest(table: Table, who: Character) -> None:
    _end_those(table, lambda e, d: d.kind == "until rest" and e.holder is who)


def _end_those(table: Table, ends: Callable[[Effect, Duration], bool]) -> None:
    if effects := table.all(Effect):
        end(table, (each for each in effects if ends(each, duration_of(each))))


def _say(table: Table, kind: Kind, template: str, effect: Effect, **values: Any) -> None:
    table.say(kind, template, who=effect.holder, effect=effect, **values)
