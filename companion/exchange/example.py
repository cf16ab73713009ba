"""The example campaign, ready to fight."""

import json

from companion import commands, paths
from companion.cards import parse_card
from companion.exchange import roster
from companion.models import Beast, Campaign
from companion.play import campaigns, door, prep, scars, sheets
from companion.play.table import Table
from companion.rules.amounts import parse_amount, parse_amounts
from companion.rules.scars import parse_severity


def create() -> Campaign:
    example = json.loads((paths.FIXTURES / "example.json").read_text(encoding="utf-8"))

    def fill(table: Table) -> None:
        roster.add_starter_bestiary(table)
        beasts = {beast.name: beast.pk for beast in table.all(Beast)}
        for saved in example["encounters"]:
            counts = {beasts[name]: count for name, count in saved.pop("enemies").items()}
            prep.save_encounter(table, None, saved, counts)
        for sheet in example["heroes"]:
            hp, powers, marks = sheet.pop("hp"), sheet.pop("powers"), sheet.pop("scars", [])
            sheet["armor"] = parse_amount(sheet.get("armor", "0"))
            hero = sheets.create_hero(table, sheet, parse_amounts(hp))
            for power in powers:
                sheets.save_power(table, hero, None, power)
            for card, severity, story in marks:
                scars.enter(table, hero, parse_card(card), parse_severity(severity), story)
        table.unsay()  # the journal begins with the play

    with door.writing():
        campaign = campaigns.create(campaigns.unused_name(example["name"]))
        door.perform(campaign.pk, fill)
        for line in example["commands"]:
            commands.run(campaign.pk, line)
        door.forget_undo(campaign.pk)
    return campaign
