"""A campaign's house rules and settings."""

from collections.abc import Mapping
from typing import Any

from companion.engine.journal.kinds import Kind
from companion.engine.table import Table
from companion.rules.house import MEANINGS

SETTINGS = MEANINGS | {
    "real_cards": "Real cards",
    "table_level": "Table Level",
    "enemy_hp": "What players see of enemy HP",
    "phones_act": "Players can act from their phones",
    "phone_moves": "Moves from phones",
    "guided_turns": "Guided turns",
    "pace": "Pace",
    "moments": "Moments",
}


def configure(table: Table, values: Mapping[str, Any]) -> None:
    for setting, value in values.items():
        if getattr(table.campaign, setting) != value:
            setattr(table.campaign, setting, value)
            shown = ("on" if value else "off") if isinstance(value, bool) else value
            text = "“{setting}” is now [{value}|the highest hero level]."
            table.say(Kind.SETTING, text, setting=SETTINGS[setting], value=shown)
