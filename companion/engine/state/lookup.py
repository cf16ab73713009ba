"""Reading who and where from a typed line."""

from typing import NamedTuple

from companion.engine.fight import groups
from companion.engine.powers import targeting
from companion.engine.powers.targeting import Aimed
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character
from companion.rules.powers.rule import Rule
from companion.text.line import Line, starts_one_of

_GROUPS = ("heroes", "enemies", "all")


class _Named(NamedTuple):
    pk: int
    name: str


def one(table: Table, line: Line) -> Character:
    word = line.peek()
    if word in _GROUPS and not starts_one_of(word, map(str, table.characters)):
        raise Refused(f"This takes one name, and “{word}” stands for several.")
    return line.name(table.characters)


def group(table: Table, line: Line, able: bool = False) -> list[Character]:
    """Names joined by commas, `heroes`, `enemies` or `all scrap`. With `able`, `heroes` skips
    the Unfolding."""
    found = _some(table, line, able)
    while line.mark(","):
        found += _some(table, line, able)
    return list(dict.fromkeys(found))


def names(table: Table, line: Line, until: str = "") -> list[Character]:
    """All the rest, with or without commas between them, but for a last word `until`."""
    found = group(table, line)
    while line and line.text.lower() != until:
        found += group(table, line)
    return list(dict.fromkeys(found))


def zone(table: Table, line: Line) -> int:
    if not table.scene.zones:
        raise Refused("There are no zones. Lay some, as in: zones Gate, Yard, Wall")
    return line.name(named_zones(table), "No zone called").pk


def aimed(table: Table, line: Line, rule: Rule | None) -> Aimed:
    """A power's targets. For one that takes in a zone, a zone's name wins over anyone's prefix."""
    if not line:
        raise Refused("Say whom it is used on.")
    if rule and targeting.takes_a_zone(table, rule) and not line.peek().startswith("@"):
        if whole := line.whole_name(named_zones(table)):
            return Aimed(zone=whole.pk)
        ahead = Line(line.text)
        person = ahead.whole_name(table.characters) or ahead.peek() in _GROUPS
        if not person and starts_one_of(ahead.word("a zone"), table.scene.zones):
            return Aimed(zone=zone(table, line))
    return Aimed(names(table, line, until="force"))


def named_zones(table: Table) -> list[_Named]:
    return [_Named(*each) for each in enumerate(table.scene.zones)]


def _some(table: Table, line: Line, able: bool) -> list[Character]:
    if exact := line.whole_name(table.characters):
        return [exact]
    if line.take("heroes"):
        side = [hero for hero in table.party if not (able and hero.is_unfolding)]
    elif line.take("enemies"):
        side = [each for each in table.others if each.is_enemy and each.in_play]
    else:
        return _copies(table, line) or [one(table, line)]
    if not side:
        raise Refused("There is nobody on that side for this.")
    return side


def _copies(table: Table, line: Line) -> list[Character]:
    """After `all`, unless that is how somebody's name begins and no group follows it."""
    ahead = Line(line.text)
    if not ahead.take("all"):
        return []
    doubtful = starts_one_of("all", map(str, table.characters))
    standing: dict[str, list[Character]] = {}
    for who in (each for each in table.others if each.in_play):
        standing.setdefault(groups.unnumbered(who.name), []).append(who)
    stems = [_Named(copies[0].pk, name) for name, copies in standing.items()]
    try:
        if ahead.peek().startswith("@"):
            copies = groups.standing_copies(table, one(table, ahead))
        else:
            copies = standing[ahead.name(stems, "Nothing standing is called").name]
    except Refused:
        if doubtful:
            return []
        raise
    if doubtful and len(copies) < 2 and not line.text.lower().startswith("all @"):
        return []
    line.text = ahead.text
    return copies
