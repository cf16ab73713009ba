"""Each version of the export format, written out, and the upgrade from each to the next.

A released version never changes. To add a field, add a version that gives it the value it would
have had; a file is then taken through every upgrade after its own.
"""

import re
from copy import deepcopy
from typing import Any

from companion.rules.scar_texts import facts_in
from companion.store import version_3

Document = dict[str, Any]

_VERSION_1 = {
    "campaign": """
        name created archived real_cards table_level enemy_hp phones_act face_bonus
        wrap_straights face_down_rank own_target partial_resists
    """,
    "scene": "name target round fighting turn action_taken",
    "table_deck": "draw_pile discards",
    "pool": "card face_down",
    "characters": """
        name level strength agility vitality intelligence intuition conviction bonuses medicine
        attack armor notes kind status target place acted hidden alias absent retired jokers
        joker_offered trick_used unfolding_turn player pronouns role materials finish knack
        weapon gear gm_notes
    """,
    "hp": "character suit current maximum sheet",
    "powers": "hero name cost effect",
    "condition_kinds": """
        name effect attribute other_attribute cost at_turn_end on_damage as_action
        lowers_attacks adds_damage shields_source
    """,
    "conditions": "character kind source against proposer proposed",
    "scars": "hero card depth story",
    "scar_events": "hero card kind depth text at session scene round",
    "steps": """
        kind behind of_turn who other condition occasion modifier against extra upper lower
        out_of_range cards thrown_out during suits
    """,
    "medicine_draws": "patient helper cards",
    "bestiary": """
        name level strength agility vitality intelligence intuition conviction bonuses medicine
        attack armor notes spades diamonds clubs hearts
    """,
    "encounters": "name notes",
    "encounter_lines": "encounter beast count",
    "sessions": "number title started ended attendance",
    "journal": """
        at session topic text public secret override hero other_hero cards against closest
        thrown_out tone
    """,
}

_SHEET_2 = {"attack_with": "", "reach": "any", "speed": 2, "temper": "", "portrait": ""}

# For each later version, the fields that it added to each section, with their values in an older
# file.
ADDED: dict[int, dict[str, dict[str, Any]]] = {
    2: {
        "campaign": {"phone_moves": "propose", "guided_turns": False},
        "scene": {"zones": []},
        "characters": {
            **_SHEET_2,
            **{"zone": 0, "moved": 0, "generation": 0, "missed_by": None, "hurt_by": None},
            **{"major_spent": False, "minor_spent": False, "round_spent": False},
            **{"with_group": False, "known": False},
            **{"raised": [], "weapon_power": "", "gains": {}, "proposed": {}},
        },
        "powers": {"rule": "", "used": 0, "fired": False},
        "condition_kinds": {"stops_movement": False, "boosts": ""},
        "steps": {
            **{"use": None, "effect": 0, "aimed": None, "power": None},
            **{"heading": None, "cause": ""},
        },
        "scar_events": {
            **{"former": 0, "was_on": None, "helpers": []},
            **{"turned": False, "damage": 0, "lost": 0, "suit": 0},
        },
        "medicine_draws": {"passed": False},
        "bestiary": _SHEET_2,
        "encounters": {"zones": [], "party_zone": 0},
        "encounter_lines": {"zone": None},
        "journal": {
            **{"scene": "", "new_scene": False, "heading": None},
            **{"verdict": "", "public_verdict": ""},
        },
    },
    3: {
        "campaign": {"pace": "step", "spill": False, "criticals": False, "moments": True},
        "scene": {"encounters_zones": False, "auto": "", "listed_from": None},
        "characters": {
            **{"copy_of": "", "morale": "never"},
            **{"lets_land": False, "attacked": None, "fled": False},
        },
        "bestiary": {"morale": "never"},
        "powers": {"tried": False},
        "steps": {"amounts": [], "answered_by": []},
        "effects": {"unseen": False},
        "proposals": {"power": None, "condition": None},
        "journal": {"kind": "", "people": [], "facts": {}},
    },
    4: {
        "adventures": {
            **{"headed": True, "aliases": [], "path": ""},
            **{"digest": "", "stamps": {}, "theirs": "", "clashes": {}, "added": []},
        },
        "characters": {"proposed_gain": "", "last_words": "", "follows": None},
        "effects": {"left": 0, "against": None},
        "steps": {"lasting": None},
        "encounter_lines": {"hp_percent": 100, "attack_change": 0},
    },
}
# The sections that each added, which are empty in an older file.
NEW_SECTIONS: dict[int, dict[str, str]] = {
    2: {
        "adventures": "title pictures text",
        "headings": "adventure name anchor line is_scene played",
        "used_buttons": "adventure key",
        "pictures": "key name data",
        "showings": "at scene text picture",
        "bookmark": "adventure scene left shown",
        "saved_powers": "name cost effect rule entry group shipped",
        "effects": "holder user name line counted turns_left counted_in",
        "uses": "user name rule",
        "use_targets": "use character attack save_outcome",
        "proposals": "hero verb subject targets zone cards",
        "clocks": "name size filled rounds hidden failures failures_to_lose",
        "threads": "text done",
        "items": "hero name count",
        "recaps": "session for_players text covers",
    },
    3: {"roster_records": "hero entry given became"},
    4: {"bound_cards": "card text hero seen"},
}

VERSION = max(ADDED)
FIELDS = {1: {section: keys.split() for section, keys in _VERSION_1.items()}}
for _version, _added in ADDED.items():
    FIELDS[_version] = {
        **{name: [*keys, *_added.get(name, ())] for name, keys in FIELDS[_version - 1].items()},
        **{name: keys.split() for name, keys in NEW_SECTIONS[_version].items()},
    }


def upgraded(document: Document) -> Document:
    """What is malformed is passed over here, and refused when the rows are read."""
    for version in range(document["version"] + 1, VERSION + 1):
        for section, added in ADDED[version].items():
            for row in rows_of(document, section):
                row.update(deepcopy(added) | row)
        if "campaign" in document:
            document |= {name: [] for name in NEW_SECTIONS[version] if name not in document}
        _WORKED_OUT[version](document)
    return document


def _work_out_version_2(document: Document) -> None:
    document.setdefault("items", [])  # a hero's file has these too
    for row in rows_of(document, "journal"):
        if row.get("topic") == "scene" and isinstance(text := row.get("text"), str):
            name = re.fullmatch(r"(New scene:|This scene is called) (.*)\.", text)
            row["scene"] = name[2] if name else ""
            row["new_scene"] = not text.startswith("This scene is called ")
    for row in rows_of(document, "condition_kinds"):
        kind = str(row.get("name")).lower()
        row["boosts"] = "speed -1" if kind == "slowed" else ""
        row["stops_movement"] = kind == "stacked"
    events = rows_of(document, "scar_events")
    told = ((str(e.get("hero")), str(e.get("card")), e.get("kind"), e.get("text")) for e in events)
    for row, facts in zip(events, facts_in(told), strict=True):
        row |= facts


def _work_out_version_3(document: Document) -> None:
    version_3.upgrade(
        {name: dict(enumerate(rows_of(document, name), 1)) for name in version_3.SECTIONS}
    )


def _work_out_version_4(document: Document) -> None:
    """Heroes who were already Unfolded get their cards."""
    heroes = dict(enumerate(rows_of(document, "characters"), 1))
    ends = (row for row in rows_of(document, "scar_events") if row.get("kind") == "unfolded")
    cards = {row["hero"]: row.get("card") for row in ends if type(row.get("hero")) is int}
    if "campaign" in document:
        document["bound_cards"] = [
            {"card": card, "text": "", "hero": hero, "seen": False}
            for hero, card in cards.items()
            if card and heroes.get(hero, {}).get("status") == "unfolded"
        ]


# New values that depend on what the file holds.
_WORKED_OUT = {2: _work_out_version_2, 3: _work_out_version_3, 4: _work_out_version_4}


def rows_of(document: Document, section: str) -> list[dict[str, Any]]:
    rows = document.get(section)
    return [row for row in (rows if isinstance(rows, list) else [rows]) if isinstance(row, dict)]
