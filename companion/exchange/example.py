"""The example campaign, ready to fight."""

import json

from companion import FIXTURES
from companion.cards import parse_card
from companion.engine.campaign import prep, sheets
from companion.engine.powers import library
from companion.engine.state import scars
from companion.engine.table import Table
from companion.exchange import starters
from companion.models import BestiaryEntry, Campaign
from companion.rules.amounts import parse_amount, parse_amounts
from companion.rules.scars import parse_severity
from companion.store import actions, campaigns, undo
from companion.store.transactions import writing


def create() -> Campaign:
    example = json.loads((FIXTURES / "example.json").read_text(encoding="utf-8"))

    def fill(table: Table) -> None:
        starters.add_all(table)
        entries = {entry.name: entry.pk for entry in table.all(BestiaryEntry)}
        shelved = {power.name: power for power in library.powers_of(table, None)}
        for saved in example["encounters"]:
            counts = {entries[name]: count for name, count in saved.pop("enemies").items()}
            prep.save_encounter(table, None, saved, counts)
        for sheet in example["heroes"]:
            hp, powers, marks = sheet.pop("hp"), sheet.pop("powers"), sheet.pop("scars", [])
            sheet["armor"] = parse_amount(sheet.get("armor", "0"))
            hero = sheets.create_hero(table, sheet, parse_amounts(hp))
            for name in powers:
                library.copy_power(table, shelved[name], hero)
            for card, severity, story in marks:
                scars.enter_earlier(table, hero, parse_card(card), parse_severity(severity), story)
        table.unsay()  # the journal begins with the play

    with writing():
        campaign = campaigns.create(campaigns.unused_name(example["name"]), quick=True)
        actions.perform(campaign.pk, fill)
        for line in example["commands"]:
            actions.run(campaign.pk, line)
        undo.forget(campaign.pk)
    return campaign
