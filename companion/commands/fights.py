"""Fights, scenes, and who is in them."""

import re

from companion import limits
from companion.cards import Suit
from companion.commands import reading
from companion.commands.registry import command
from companion.engine.fight import enemies, fights, turn_order, turns
from companion.engine.journal.kinds import Kind
from companion.engine.state import health
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import BestiaryEntry, Encounter
from companion.rules.amounts import parse_amount
from companion.rules.tuning import WORDS, Tuning
from companion.text.line import Line
from companion.text.words import whole_number

_OPTION = re.compile(r"(?i)(?:^| )(?:[x×] ?([0-9]+)|(hidden)|(ally))(?= |$)")
_OPTIONS = r" (?:[x×] ?[0-9]+|hidden|ally)"
_IMPROVISED = re.compile(r"(.+?)" + r" ([0-9½][0-9.,½/]*|\.5)" * len(Suit))
_AS = re.compile(rf"(?i)(.*?) as (.+?)((?:{_OPTIONS})*)")
_NAME_BEFORE_HP = re.compile(f"{_IMPROVISED.pattern}(?:{_OPTIONS})*", re.IGNORECASE)


@command("fight [NAME=CARD ... | end [force]]", "Starts a fight, or ends it")
def fight(table: Table, line: Line) -> None:
    if "=" not in line.text and line.take("end"):
        fights.end(table, force=line.take("force"))
        return
    given = {}
    while line:
        who = reading.one(table, line)
        if not line.mark("="):
            raise Refused(f"Give a Target Card as {who}=ks, or leave the name out.")
        if who in given:
            raise Refused(f"{who} is given two Target Cards.")
        given[who] = line.card()
    fights.start(table, given)


@command("rename NAME", "Names this scene, and changes nothing else", plays=False)
def rename(table: Table, line: Line) -> None:
    ahead = Line(line.text)
    if line.text.startswith(('"', "“")):
        who = Line(ahead.word("a name")).whole_name(table.characters)
    else:
        who = ahead.whole_name([each for each in table.others if each.hidden])
    if who and ahead:
        raise Refused(
            f"This names the scene, which players see. To rename {who}, open their menu and edit "
            "them. To call the scene so, put all of its name in quotes."
        )
    fights.name_scene(table, line.phrase())


@command("scene NAME[, force]", "Changes the scene")
def scene(table: Table, line: Line) -> None:
    name, forced = re.subn(r"(?i)\s*,\s*force$", "", line.rest())
    fights.change_scene(table, Line(name).phrase(), bool(forced))


@command(
    "add NAME [♠ ♦ ♣ ♥] [x3] [hp 150%] [attack +1] [hidden] [ally] [as NAME]",
    "From the bestiary, or improvised from four HP",
)
def add(table: Table, line: Line) -> None:
    bestiary = table.fetch(BestiaryEntry)
    tuned = _tuning(line, bestiary)
    called = _own_name(line, bestiary)
    known = line.whole_name(bestiary)
    quoted = line.word("") if not known and line.text.startswith(('"', "“")) else ""
    name, text = known.name if known else quoted, line.rest()
    if not name and (spelt := _NAME_BEFORE_HP.fullmatch(text)):
        name, text = _doubt(table, spelt[1]), text[spelt.end(1) :]
    options = _OPTION.findall(text)
    rest = _OPTION.sub("", text).strip()
    if improvised := _IMPROVISED.fullmatch(f"{name} {rest}".strip()):
        hp = {suit.word: parse_amount(improvised[suit + 2].rstrip(",")) for suit in Suit}
        entry = BestiaryEntry(name=improvised[1], **hp)
    elif name and rest:
        raise Refused(f"“{rest}” was not expected. An improvised enemy takes four HP values.")
    else:
        entry = known or _from_bestiary(bestiary, Line(name or rest))
    counts, hidden, ally = ("".join(each[n] for each in options) for n in range(3))
    count = whole_number(counts or "1", "The number of copies", 1, limits.ENEMIES)
    enemies.add(table, entry.tuned(tuned), count, bool(hidden), bool(ally), name=called)


def _tuning(line: Line, bestiary: list[BestiaryEntry]) -> Tuning:
    """Takes it off the line, where it follows the name."""
    ahead = Line(line.text)
    if ahead and not ahead.whole_name(bestiary):
        ahead.word("a name")
    if WORDS.search(ahead.text):
        name = line.text.removesuffix(ahead.text).strip()
        line.text = (name + WORDS.sub("", f" {ahead.text}")).strip()
    return Tuning.read(ahead.text)


def _own_name(line: Line, bestiary: list[BestiaryEntry]) -> str:
    """Takes `as NAME` off the line, unless that is a part of the enemy's name."""
    ahead = Line(line.text)
    if not ahead.whole_name(bestiary) and ahead.text.startswith(('"', "“")):
        ahead.word("")
    head, found = line.text.removesuffix(ahead.text), _AS.fullmatch(f" {ahead.text}")
    if not found or _NAME_BEFORE_HP.fullmatch(line.text):
        return ""
    line.text = f"{head.strip()}{found[1]}{found[3]}".strip()
    return Line(found[2]).phrase()


def _doubt(table: Table, name: str) -> str:
    if option := _OPTION.search(name):
        word = option[0].strip()
        table.label = f"{name} arrives"
        text = "“{word}” is taken as part of the name. As an option, it goes after the HP."
        table.say(Kind.REMARK, text, word=word)
    return name


def _from_bestiary(bestiary: list[BestiaryEntry], line: Line) -> BestiaryEntry:
    try:
        entry = line.name(bestiary, "Nothing in the bestiary is called")
        line.end()
    except Refused as refusal:
        raise Refused(f"{refusal} (To improvise one: add Guard 3 3 3 3.)") from None
    return entry


@command("encounter NAME [hidden]", "Drops a saved encounter onto the table")
def encounter(table: Table, line: Line) -> None:
    saved = line.name(table.fetch(Encounter), "No encounter called")
    enemies.add_encounter(table, saved, hidden=line.take("hidden"))


@command("reveal NAMES", "Shows hidden enemies to the players")
def reveal(table: Table, line: Line) -> None:
    enemies.reveal(table, reading.names(table, line))


@command("hide NAMES", "Hides enemies from the players", plays=False)
def hide(table: Table, line: Line) -> None:
    for who in reading.names(table, line):
        enemies.hide(table, who)


@command("remove NAMES", "Takes enemies or allies off the table", plays=False)
def remove(table: Table, line: Line) -> None:
    for who in reading.names(table, line):
        enemies.remove(table, who)


@command("flee NAMES", "Has enemies or allies run from the fight", span=".+")
def flee(table: Table, line: Line) -> None:
    for who in reading.names(table, line):
        health.flee(table, who)


@command("order NAME ...", "Puts those named first, in that order")
def order(table: Table, line: Line) -> None:
    turn_order.reorder(table, reading.names(table, line))


@command("move NAME up|down", "Moves someone one place in the order")
def move(table: Table, line: Line) -> None:
    who = reading.one(table, line)
    turn_order.move(table, who, -1 if line.one_of(["up", "down"], "direction") == "up" else 1)


@command("turn NAME", "Lets someone go now, if the turn has not begun")
def turn(table: Table, line: Line) -> None:
    turns.hand_over(table, reading.one(table, line))
