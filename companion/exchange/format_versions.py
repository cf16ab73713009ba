"""Each version of the export format, written out, and the upgrade from each to the next.

A released version never changes. To add a field, add a version that gives it the value it would
have had; a file is then taken through every upgrade after its own.
"""

from typing import Any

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

# For each later version, the fields that it added to each section, with their values in an older
# file. A section that was not there before is empty in one.
ADDED: dict[int, dict[str, dict[str, Any]]] = {}

VERSION = max(ADDED, default=1)
FIELDS = {1: {section: keys.split() for section, keys in _VERSION_1.items()}}
for _version, _added in ADDED.items():
    _before = FIELDS[_version - 1]
    FIELDS[_version] = _before | {s: [*_before.get(s, []), *new] for s, new in _added.items()}


def upgraded(document: Document) -> Document:
    """What is malformed is passed over here, and refused when the rows are read."""
    for version in range(document["version"] + 1, VERSION + 1):
        for section, added in ADDED[version].items():
            for row in rows_of(document, section):
                row.update(added | row)
    return document


def rows_of(document: Document, section: str) -> list[dict[str, Any]]:
    rows = document.get(section)
    return [row for row in (rows if isinstance(rows, list) else [rows]) if isinstance(row, dict)]
