"""A whole campaign, or one hero, to and from JSON."""

from typing import Any

from django.db import models

from companion import limits
from companion.engine import flow
from companion.engine.campaign import sheets
from companion.engine.state import audit, validation
from companion.engine.table import Table
from companion.errors import Refused
from companion.exchange import json_format
from companion.exchange.format_versions import Document
from companion.exchange.json_format import SECTIONS, Numbering
from companion.models import Campaign, Character, Picture
from companion.rules.scars import UNFOLDING_TURNS
from companion.store import campaigns, imports, pictures, sql, tables
from companion.store.transactions import reading, writing

# A hero's sections, and the column by which each belongs to them.
_HERO = {
    "characters": "id",
    "hp": "character_id",
    "powers": "owner_id",
    "scars": "hero_id",
    "scar_events": "hero_id",
    "items": "hero_id",
}
_AWAY_FROM_THE_TABLE = {
    **{"target": None, "place": 0, "acted": False, "absent": False, "zone": 0, "moved": 0},
    **{"major_spent": False, "minor_spent": False, "round_spent": False, "with_group": False},
}


def export_campaign(campaign_id: int) -> str:
    with reading():
        campaign = Campaign.objects.get(pk=campaign_id)
        sections = {name: _rows(name, "campaign_id", campaign_id) for name in SECTIONS}
    settings = json_format.to_json(campaign, {})
    return json_format.dump(json_format.CAMPAIGN, sections, campaign=settings)


def export_hero(hero: Character) -> str:
    with reading():
        sections = {name: _rows(name, column, hero.pk) for name, column in _HERO.items()}
        if portrait := list(pictures.of(hero.campaign_id).filter(key=hero.portrait)):
            sections["pictures"] = list(portrait)
    return json_format.dump(json_format.HERO, sections)


def import_campaign(document: Document, name: str = "") -> Campaign:
    """As a new campaign. Unless it is given a name it keeps its own, numbered if that is taken."""
    sections = json_format.sections_of(document, SECTIONS, "campaign")
    values = json_format.from_json(Campaign, document["campaign"], {}, "campaign")
    for single in ("scene", "table_deck"):
        if len(sections[single]) != 1:
            raise Refused(f"{single}: there must be exactly one row.")
    validation.require_room(len(sections["bestiary"]), limits.BESTIARY, "enemies in a bestiary")
    with writing():
        name = name or campaigns.unused_name(validation.free_name(values["name"], []))
        values["name"] = validation.free_name(name, Campaign.objects.all())
        campaign = Campaign.objects.create(**values)
        _insert(campaign.pk, sections)
        stored = tables.Stored(campaign.pk)
        table = stored.table()
        _require_sound(table)
        flow.settle(table)
        if any(change.before is None or change.after is None for change in stored.changes(table)):
            raise Refused("steps: these are not what would be due at this table.")
    return campaign


def import_hero(table: Table, document: Document, name: str = "") -> None:
    sections = json_format.sections_of(document, [*_HERO, *document.keys() & {"pictures"}])
    for number, row in enumerate(sections.get("pictures", [])[:1], 1):  # their portrait
        picture = json_format.from_json(Picture, row, {}, f"pictures, row {number}")
        pictures.keep(table.campaign.pk, **picture)
    if len(sections["characters"]) != 1:
        raise Refused("characters: there must be exactly one row.")
    nobody: Any = {Character: {1: None}}  # whom a hero on their own can refer to
    row = sections["characters"][0]
    values = json_format.from_json(Character, row, nobody, "characters, row 1")
    if values["kind"] != Character.HERO:
        raise Refused("characters, row 1, kind: this must be a hero.")
    validation.require_room(len(table.heroes) + 1, limits.HEROES, "heroes")
    values["name"] = validation.free_name(name or values["name"], table.characters)
    values["unfolding_turn"] = min(values["unfolding_turn"], UNFOLDING_TURNS - 1)
    hero = table.add(Character, **values | _AWAY_FROM_THE_TABLE)
    added: list[tuple[str, models.Model]] = [("characters, row 1", hero)]
    for section in list(_HERO)[1:]:
        for number, row in enumerate(sections[section], 1):
            model, place = SECTIONS[section], f"{section}, row {number}"
            values = json_format.from_json(model, row, {Character: {1: hero.pk}}, place)
            added.append((place, table.add(model, **values)))
    table.reconnect()
    imports.try_out(added)
    _require_sound(table)
    sheets.join(table, hero)


def _rows(section: str, column: str, value: int) -> list[models.Model]:
    return sql.layout(SECTIONS[section]).matching({column: value})


def _insert(campaign_id: int, sections: dict[str, list[Any]]) -> None:
    last = sql.last_ids()
    ids: Numbering = {
        model: {
            n: last.get(sql.layout(model).table, 0) + n for n in range(1, len(sections[name]) + 1)
        }
        for name, model in SECTIONS.items()
    }
    for name, model in SECTIONS.items():
        for number, row in enumerate(sections[name], 1):
            place, pk = f"{name}, row {number}", ids[model][number]
            values = json_format.from_json(model, row, ids, place)
            imports.insert(model(id=pk, campaign_id=campaign_id, **values), place)


def _require_sound(table: Table) -> None:
    if fault := next(audit.faults(table), None):
        raise Refused(fault)
