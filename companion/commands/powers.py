"""Using powers, effects that last, and players' moves."""

from functools import partial

from companion.commands import reading
from companion.commands.registry import command
from companion.engine.fight import proposals, turns
from companion.engine.powers import abilities, effects
from companion.engine.powers.abilities import Ability
from companion.engine.powers.targeting import Aimed
from companion.engine.state import lookup
from companion.engine.state.validation import require_in_play
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, Proposal
from companion.rules.powers.effects import Boost, Lasting, Mark, Ongoing, Resist
from companion.rules.powers.parser import parse_lasting
from companion.text.line import Line, starts_one_of


@command(
    "use NAME POWER [CARDS] [joker:NAME] [on TARGETS] [force]",
    "Pays for a power and carries it out",
)
def use(table: Table, line: Line) -> None:
    who = reading.one(table, line)
    ability, hand = _ability(table, line, who), reading.hand(table, line)
    aimed = lookup.aimed(table, line, ability.rule) if line.take("on") else Aimed()
    if table.hurried and not (ability.rule and ability.rule.is_reaction):
        turns.forget_misses(table)
    abilities.use(table, who, ability, hand or reading.hand(table, line), aimed, line.take("force"))


def _place_effect(table: Table, line: Line, verb: str) -> None:
    """After the names, the line is read as an effect of a power's rule would be."""
    group, lasting = reading.group(table, line), parse_lasting(f"{verb} {line.rest()}")
    for who in group:
        require_in_play(who)
        effects.place(table, who, None, _title(lasting), lasting, table.scene.target)


def _title(lasting: Lasting) -> str:
    match lasting:
        case Mark():
            return lasting.text
        case Boost():
            return f"{lasting.what.title()} {lasting.change}"
        case Ongoing():
            return "Ongoing damage" if lasting.tone == "bane" else "Ongoing healing"
        case Resist():
            return f"Resist {lasting.suit}"
    return lasting.verbs[0].title()


@command("boost NAMES WHAT CHANGE [DURATION]", "Gives a bonus or a penalty that lasts")
def boost(table: Table, line: Line) -> None:
    _place_effect(table, line, "boost")


@command('mark NAMES "TEXT" [DURATION]', "Leaves a reminder on someone", plays=False)
def mark(table: Table, line: Line) -> None:
    _place_effect(table, line, "mark")


for _usage, _does in (
    ("ongoing NAMES hurt 1h | heal 1 [DURATION]", "Hurts or heals as each of their turns opens"),
    ("resist NAMES SUIT [DURATION]", "Halves the damage in a suit"),
    ("shield NAMES AMOUNT [DURATION]", "Takes the next so much damage"),
    ("daze NAMES [DURATION]", "Takes away the Major Action"),
):
    command(_usage, _does, span=".+")(partial(_place_effect, verb=_usage.split()[0]))


@command("unmark NAME TITLE", "Ends an effect that lasts", plays=False)
def unmark(table: Table, line: Line) -> None:
    who = reading.one(table, line)
    held = effects.on(table, who)
    name = line.name(reversed(held), f"{who} has no effect called").name
    effects.end(table, (effect for effect in held if effect.name == name))


@command("accept [NAME]", "Plays the move that a player has proposed")
def accept(table: Table, line: Line) -> None:
    proposals.accept(table, _proposal(table, line))


@command("decline [NAME]", "Turns down a player’s move")
def decline(table: Table, line: Line) -> None:
    proposals.decline(table, _proposal(table, line))


def _ability(table: Table, line: Line, who: Character) -> Ability:
    """Their own powers are matched first, so that a prefix keeps its meaning."""
    if shared := _not_their_own(table, line, who):
        return shared
    text, nothing = line.text, f"{who} has no power called"
    try:
        return line.name(abilities.own(table, who), nothing)
    except Refused as refusal:
        line.text = text
        if whole := line.whole_name(abilities.others(table, who)):
            return whole
        if starts_one_of(Line(text).word("a power"), (a.name for a in abilities.own(table, who))):
            raise refusal from None
        return line.name(abilities.every(table, who), nothing)


def _not_their_own(table: Table, line: Line, who: Character) -> Ability | None:
    """A thing carried or a built-in power, after a button's `@` or spelt out in several words."""
    ahead = Line(line.text)
    by_button = ahead.take("@")
    found = ahead.whole_name(abilities.every(table, who))
    if found and not found.power and (by_button or " " in found.name):
        line.text = ahead.text
        return found
    if by_button:
        raise Refused(f"{who} no longer has that.")
    return None


def _proposal(table: Table, line: Line) -> Proposal:
    """An `@id` is the proposal's own, so that a button never accepts one that has replaced it."""
    waiting = [*proposals.ready(table), *table.all(Proposal)]
    if line.peek().startswith("@"):
        wanted = line.word("")
        waiting = [each for each in waiting if f"@{each.pk}" == wanted]
    elif line:
        hero = reading.one(table, line)
        waiting = [each for each in waiting if each.hero is hero]
    if not waiting:
        raise Refused("No such move is waiting.")
    return waiting[0]
