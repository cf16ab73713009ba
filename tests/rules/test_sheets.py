import pytest

from companion.rules import sheets


def test_the_skills_of_each_attribute():
    skills = {
        attribute: " ".join(skill for skill, of in sheets.SKILLS.items() if of == attribute)
        for attribute in sheets.ATTRIBUTES
    }
    assert skills == {
        "strength": "brute athletics",
        "agility": "finesse stealth",
        "vitality": "grit",
        "intelligence": "knowledge investigation",
        "intuition": "detection craft",
        "conviction": "performance sway",
    }


def test_the_suit_of_each_role():
    roles = [f"{role} {suit}" for role, suit in sheets.ROLES.items()]
    assert roles == ["Martial ♠", "Caster ♦", "Defender ♣", "Support ♥"]


@pytest.mark.parametrize(
    "line",
    ["Paper finesse craft", "Plastic stealth grit", "Metal brute sway", "Ink detection knowledge"],
)
def test_the_skills_of_each_material(line):
    material, *skills = line.split()
    assert list(sheets.MATERIALS[material]) == skills
    assert {sheets.material_of(skill) for skill in skills} == {material}


@pytest.mark.parametrize(("finish", "skill"), [("Matte", "athletics"), ("Shiny", "performance")])
def test_a_new_hero_has_three_bonuses(finish, skill):
    assert sheets.starting_bonuses(["craft", "sway"], finish) == {"craft": 1, "sway": 1, skill: 1}
