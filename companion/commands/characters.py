"""What characters do, and what is done to them."""

from companion.commands import reading
from companion.commands.registry import command
from companion.engine.campaign import sheets
from companion.engine.fight import draws, turns
from companion.engine.journal.kinds import Kind
from companion.engine.state import conditions, health, scars
from companion.engine.table import Table
from companion.errors import Refused
from companion.rules.amounts import parse_amounts, show_amounts
from companion.rules.scars import parse_severity
from companion.rules.sheets import DRAWN
from companion.text.line import Line, starts_one_of
from companion.text.words import listed


@command("hurt NAMES 1.5s 1h", "Damage by suit, as given")
def hurt(table: Table, line: Line) -> None:
    group, amounts = reading.group(table, line), parse_amounts(line.rest())
    if len(group) > 1:
        table.label = f"{listed(group)} take {show_amounts(amounts)}"
    for who in group:
        health.hurt(table, who, amounts)


@command("heal NAMES 2s", "Healing by suit", plays=False)
def heal(table: Table, line: Line) -> None:
    group, amounts = reading.group(table, line, able=True), parse_amounts(line.rest())
    if len(group) > 1:
        table.label = f"{listed(group)} heal {show_amounts(amounts)}"
    for who in group:
        health.heal(table, who, amounts)


@command("rest [NAMES]", "Restores HP and worn maximums", plays=False)
def rest(table: Table, line: Line) -> None:
    health.rest(table, reading.names(table, line) if line else [])


@command("check NAMES SKILL [vs CARD] [upper|lower]", "A check of a skill or an attribute")
def check(table: Table, line: Line) -> None:
    side, group = line.peek() in ("heroes", "enemies"), reading.group(table, line, able=True)
    skill = line.one_of(DRAWN, "skill")
    draws.check(table, group, skill, of_all=side or len(group) > 1, **reading.terms(line))


@command("attack NAMES DEFENDERS [upper|lower] [far] [force]", "An attack, with its damage")
def attack(table: Table, line: Line) -> None:
    """A group, such as `all scrap`, is shared out over the defenders."""
    said_all = line.peek() == "all"
    attackers = reading.group(table, line, able=True)
    if not line:
        raise Refused("Say whom the attack is on.")
    defenders = reading.group(table, line)
    while line.peek().startswith("@"):  # as the dialog's tick boxes send them
        defenders += reading.group(table, line)
    terms, force = reading.terms(line), line.take("force")
    if len(attackers) > 1 or (said_all and not starts_one_of("all", [attackers[0].name])):
        draws.group_attack(table, attackers, defenders, force, **terms)
    elif len(defenders) > 1:
        raise Refused(f"{attackers[0]} attacks one at a time.")
    else:
        draws.attack(table, attackers[0], defenders[0], force, **terms)


@command("inflict NAMES CONDITION [by NAME] [vs CARD]", "Starts the Saving Draw")
def inflict(table: Table, line: Line) -> None:
    group, kind = reading.group(table, line), reading.condition_kind(table, line)
    source, terms = reading.source_and_terms(table, line)
    against = terms.pop("against", None)
    text = "{who:crowd} {who:saves/save} against {condition}."
    with draws.together(table, Kind.SAVE, text, group, condition=kind):
        if source:
            turns.take_action(table, source)
        for who in group:
            conditions.call_for_save(table, who, kind, source, against, **terms)


@command("retry NAME CONDITION [force]", "Repeats a save as a Major Action")
def retry(table: Table, line: Line) -> None:
    held, terms = reading.condition(table, line), reading.terms(line)
    conditions.retry(table, held, line.take("force"), **terms)


@command("clear", "Clears everyone’s conditions", plays=False)
def clear(table: Table, line: Line) -> None:
    conditions.clear(table)


@command("scar NAME CARD SEVERITY [STORY]", "Records a scar by hand", plays=False)
def scar(table: Table, line: Line) -> None:
    hero, card = reading.one(table, line), line.card()
    severity = parse_severity(line.word("minor, major, severe or fatal"))
    scars.enter(table, hero, card, severity, line.phrase())


@command("unscar NAME CARD", "Removes a scar that was a mistake", plays=False)
def unscar(table: Table, line: Line) -> None:
    scars.erase(table, scars.find(table, reading.one(table, line), line.card()))


@command("level NAMES", "Raises a level by one", plays=False)
def level(table: Table, line: Line) -> None:
    for hero in reading.names(table, line):
        sheets.level_up(table, hero)


@command("absent NAMES", "Marks heroes absent tonight", plays=False)
def absent(table: Table, line: Line) -> None:
    _attendance(table, line, "absent")


@command("present NAMES", "Brings heroes back to the table", plays=False)
def present(table: Table, line: Line) -> None:
    _attendance(table, line, "present")


@command("retire NAMES", "Retires heroes; their sheets and history stay", plays=False)
def retire(table: Table, line: Line) -> None:
    _attendance(table, line, "retired")


def _attendance(table: Table, line: Line, attendance: str) -> None:
    for hero in reading.names(table, line):
        sheets.set_attendance(table, hero, attendance)
