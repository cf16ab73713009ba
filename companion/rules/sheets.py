"""What is on a sheet, and the five choices that make a hero."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from companion.cards import Suit

SUITS = [suit.word for suit in Suit]  # as forms, rosters and commands name them
ATTRIBUTES = ("strength", "agility", "vitality", "intelligence", "intuition", "conviction")
SKILLS = {
    "brute": "strength",
    "athletics": "strength",
    "finesse": "agility",
    "stealth": "agility",
    "grit": "vitality",
    "knowledge": "intelligence",
    "investigation": "intelligence",
    "detection": "intuition",
    "craft": "intuition",
    "performance": "conviction",
    "sway": "conviction",
}
OWN_NUMBERS = ("medicine", "attack")
DRAWN = (*ATTRIBUTES, *SKILLS, *OWN_NUMBERS)

REACHES = ("close", "near", "far", "any")
SPEED = 2  # zones a turn
MORALES = {"never": "Never", "half": "At half HP", "alone": "When alone"}  # when someone flees
TEMPERS = ("nearest", "weakest", "vengeful", "anyone")

ROLES = {
    "Martial": Suit.SPADES,
    "Caster": Suit.DIAMONDS,
    "Defender": Suit.CLUBS,
    "Support": Suit.HEARTS,
}
MATERIALS = {
    "Paper": ("finesse", "craft"),
    "Plastic": ("stealth", "grit"),
    "Metal": ("brute", "sway"),
    "Ink": ("detection", "knowledge"),
}
FINISHES = {"Matte": "athletics", "Shiny": "performance"}
RAISED_BY = {skill: name for name, skills in MATERIALS.items() for skill in skills} | {
    skill: finish for finish, skill in FINISHES.items()
}
# What a player may propose to change. A skill stands for its other bonus.
NUMBERS = ("level", *SUITS, "armor", *DRAWN)
IN_HALVES = (*SUITS, "armor")


def material_of(skill: str) -> str:
    return RAISED_BY[skill]


def starting_bonuses(material_skills: list[str], finish: str) -> dict[str, int]:
    """+1 to the skill chosen from each material, and +1 for the finish."""
    return dict.fromkeys([*material_skills, FINISHES[finish]], 1)


def made_of(material_skills: list[str], finish: str) -> dict[str, Any]:
    """A new hero's fields that follow from those choices."""
    bonuses = starting_bonuses(material_skills, finish)
    return {
        "materials": " and ".join(map(material_of, material_skills)),
        "bonuses": bonuses,
        "raised": [skill for skill in SKILLS if skill in bonuses],
    }


def materials_in(text: str) -> list[str]:
    """A sheet's materials are free text, and may name some of the GM's own."""
    return [name for name in MATERIALS if re.search(rf"(?i)\b{name}\b", text)]


def raised_by_guess(materials: str, finish: str, bonuses: Mapping[str, int]) -> list[str]:
    """For a sheet that does not say: of each material's skills, the one with the higher bonus."""
    skills = [
        max(MATERIALS[name], key=lambda skill: bonuses.get(skill, 0))
        for name in materials_in(materials)
    ]
    return [skill for skill in [*skills, FINISHES.get(finish, "")] if bonuses.get(skill, 0) > 0]


def with_skills(materials: str, raised: Iterable[str]) -> str:
    """“Metal and Ink” as “Metal (Brute) and Ink (Knowledge)”."""
    for skill in (each for each in raised if RAISED_BY[each] in MATERIALS):
        named = rf"\g<0> ({skill.title()})"
        materials = re.sub(rf"(?i)\b{RAISED_BY[skill]}\b", named, materials, count=1)
    return materials


def without_skills(text: str) -> tuple[str, list[str]]:
    """The reverse of `with_skills`. It also reads “Metal: +1 Brute”."""
    raised = []
    for name, skills in MATERIALS.items():
        pattern = rf"(?i)\b({name})\b[ (:=-]*(?:\+1 )?({'|'.join(skills)})\b(?: \+1)?\)?"
        if found := re.search(pattern, text):
            raised.append(found[2].lower())
            text = text[: found.end(1)] + text[found.end() :]
    return text, raised
