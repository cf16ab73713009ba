"""Powers as sheets, bestiary entries and the library list them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.urls import reverse

from companion.engine.powers import library
from companion.engine.powers.library import AnyPower, Owner
from companion.engine.table import Table
from companion.models import BestiaryEntry, Character, Power, SavedPower
from companion.rules.powers import english
from companion.rules.powers.parser import parse_rule
from companion.text.words import fold, natural

_SHELVES = {"maneuver": "Maneuvers", "weapon": "Power Attacks", "item": "Items"}
_SHELVES |= {"enemy": "For enemies", "": "Others"}
_KINDS = {"hero": "Heroes", "ally": "On the table", "enemy": "On the table", "": "Bestiary"}


class Listed(NamedTuple):
    power: AnyPower
    terms: str
    words: str  # none for a power without a rule
    address: str


def listed(power: AnyPower) -> Listed:
    if isinstance(power, Power):
        address = reverse("power", args=[power.campaign_id, power.owner_id, power.pk])
    else:
        address = reverse("saved-power", args=[power.campaign_id, power.pk])
    if not power.rule:
        return Listed(power, f"Costs {power.cost}" if power.cost else "No cost", "", address)
    rule = parse_rule(power.rule)
    return Listed(power, english.describe_terms(rule), english.describe(rule), address)


def shelves(table: Table, recipient: Owner) -> list[dict[str, Any]]:
    """The library by shelf. The one that suits the recipient comes first."""
    powers = sorted(table.fetch(SavedPower, entry_id=None), key=lambda each: natural(each.name))
    held = {fold(each.name) for each in library.powers_of(table, recipient)} if recipient else ()
    is_hero = isinstance(recipient, Character) and recipient.is_hero
    suited = vars(recipient)["role"].lower() or None if is_hero else recipient and "enemy"
    return [
        {"group": group or "others", "title": _SHELVES.get(group, group.title()), "rows": rows}
        for group in sorted([*SavedPower.GROUPS, ""], key=lambda group: group != suited)
        if (rows := [(listed(p), fold(p.name) in held) for p in powers if p.group == group])
    ]


def by_kind(owners: Mapping[str, Character | BestiaryEntry]) -> dict[str, dict[str, str]]:
    """Their names by key, under the headings of a list to choose from."""
    headings: dict[str, dict[str, str]] = {}
    for name, owner in owners.items():
        headings.setdefault(_KINDS[getattr(owner, "kind", "")], {})[name] = owner.name
    return headings


def key(owner: Character | BestiaryEntry) -> str:
    return f"{'character' if isinstance(owner, Character) else 'entry'}-{owner.pk}"


def home(campaign_id: int, owner: Owner) -> str:
    """The page that lists this owner's powers."""
    if owner is None:
        return reverse("library", args=[campaign_id])
    if isinstance(owner, BestiaryEntry):
        return reverse("bestiary-entry", args=[campaign_id, owner.pk])
    return reverse("sheet" if owner.is_hero else "edit-enemy", args=[campaign_id, owner.pk])


def new_address(owner: Character | BestiaryEntry) -> str:
    name = "power" if isinstance(owner, Character) else "new-saved-power"
    return reverse(name, args=[owner.campaign_id, owner.pk])


def library_address(campaign_id: int, recipient: Owner) -> str:
    return reverse("library", args=[campaign_id]) + (f"?to={key(recipient)}" if recipient else "")
