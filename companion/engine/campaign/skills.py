"""A skill's bonus follows its reasons: a material, the finish, and whatever else the GM gives."""

from collections.abc import Mapping
from typing import Any

from companion import limits
from companion.models import Character, Sheet
from companion.rules import sheets
from companion.rules.sheets import FINISHES, RAISED_BY, SKILLS


def as_fields(sheet: Sheet | None, changes: Mapping[str, Any]) -> dict[str, Any]:
    """The model's fields for these changes, in which a skill stands for its other bonus and
    materials may name their skills. Whoever gives `bonuses` has counted everything already."""
    if "bonuses" in changes or not changes.keys() & {"materials", "finish", *SKILLS}:
        return dict(changes)
    sheet = sheet or Character()
    values = {name: value for name, value in changes.items() if name not in SKILLS}
    raised = _raised(sheet, changes)
    if "materials" in changes:
        values["materials"] = sheets.without_skills(changes["materials"])[0]
    if raised or sheet.raised_skills:
        values["raised"] = raised
    most = limits.SHEET_NUMBER
    totals = {s: changes.get(s, sheet.other_bonus(s)) + (s in raised) for s in SKILLS}
    return values | {"bonuses": {s: max(-most, min(n, most)) for s, n in totals.items() if n}}


def reasons(sheet: Sheet, skill: str) -> str:
    """Such as “Strength 3, Metal +1”. Empty if it is the attribute alone."""
    bonuses = [f"{RAISED_BY[skill]} +1"] if skill in sheet.raised_skills else []
    if other := sheet.other_bonus(skill):
        bonuses.append(f"other {other:+}".replace("-", "−"))
    attribute = f"{SKILLS[skill].title()} {sheet.modifier(SKILLS[skill])}"
    return ", ".join([attribute, *bonuses]) if bonuses else ""


def _raised(sheet: Sheet, changes: Mapping[str, Any]) -> list[str]:
    by_reason = {RAISED_BY[skill]: skill for skill in sheet.raised_skills}
    if "materials" in changes:
        text, named = sheets.without_skills(changes["materials"])
        staying = [*sheets.materials_in(text), *FINISHES]
        by_reason = {reason: skill for reason, skill in by_reason.items() if reason in staying}
        by_reason |= {RAISED_BY[skill]: skill for skill in named}
    if (finish := changes.get("finish")) not in (None, getattr(sheet, "finish", "")):
        by_reason = {reason: skill for reason, skill in by_reason.items() if reason not in FINISHES}
        by_reason |= {finish: FINISHES[finish]} if finish else {}
    return [skill for skill in SKILLS if skill in by_reason.values()]
