"""What is on a sheet, and the five choices that make a hero."""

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


def material_of(skill: str) -> str:
    return next(material for material, skills in MATERIALS.items() if skill in skills)


def starting_bonuses(material_skills: list[str], finish: str) -> dict[str, int]:
    """+1 to the skill chosen from each material, and +1 for the finish."""
    return dict.fromkeys([*material_skills, FINISHES[finish]], 1)
