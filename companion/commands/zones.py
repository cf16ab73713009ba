"""Zones, and moving between them."""

import re

from companion.commands import reading
from companion.commands.registry import command
from companion.engine.fight import zones
from companion.engine.state import lookup
from companion.engine.table import Table
from companion.errors import Refused
from companion.rules.zones import followed
from companion.text.line import Line
from companion.text.words import loose


@command(
    "zones NAME, NAME ... | none", "Lays up to six zones in a line for this scene", plays=False
)
def lay(table: Table, line: Line) -> None:
    if not line.text.strip(",; "):
        raise Refused("Name the zones in order, as in: zones Gate, Yard, Wall")
    text = line.rest()
    names = [] if text.lower() == "none" else re.findall(r'\s*("[^"]+"|“[^”]+”|[^,;]+)', text)
    old, places = table.scene.zones, {who: who.zone for who in table.characters}
    zones.lay(table, [Line(name).phrase() for name in names if name.strip()])
    new = table.scene.zones
    if new != old and set(map(loose, new)) & set(map(loose, old)):  # The line was only edited.
        for who, place in places.items():
            if (zone := followed(place, old, new)) is not None:
                who.zone = zone


@command("go NAMES ZONE [force]", "A character’s own movement")
def go(table: Table, line: Line) -> None:
    group = reading.group(table, line)
    zones.go(table, group, _zone(table, line), line.take("force"))


@command("place NAMES ZONE", "Puts someone in a zone, at no cost", plays=False)
def place(table: Table, line: Line) -> None:
    zones.place(table, reading.group(table, line), _zone(table, line))


def _zone(table: Table, line: Line) -> int:
    if not Line(line.text).whole_name(lookup.named_zones(table)):
        line.take("to", "in")
    return lookup.zone(table, line)
