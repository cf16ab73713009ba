"""Making heroes, and editing anyone's sheet."""

from collections.abc import Mapping
from typing import Any

from companion import limits
from companion.cards import Suit
from companion.engine.campaign import levels, sessions, skills
from companion.engine.fight import groups, target_cards, turn_order, turns
from companion.engine.journal.kinds import Kind
from companion.engine.powers import effects
from companion.engine.state import health, validation
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character
from companion.rules.amounts import Amounts
from companion.rules.health import HP
from companion.rules.sheets import NUMBERS, SKILLS, SUITS
from companion.text.words import listed

_WORDS = {
    "gm_notes": "GM’s notes",
    "raised": "bonuses",
    "attack_with": "attack",
    "weapon_power": "weapon",
}


def create_hero(table: Table, values: Mapping[str, Any], hp: Amounts) -> Character:
    name = validation.free_name(values["name"], table.characters)
    validation.require_room(len(table.heroes) + 1, limits.HEROES, "heroes")
    if not all(hp):
        raise Refused(f"{name} needs some HP in every suit, or would be Unfolding from the start.")
    hero = table.add(Character, **skills.as_fields(None, {**values, "name": name}))
    table.set_health(hero, (HP(full, full, full) for full in hp))
    join(table, hero)
    return hero


def join(table: Table, hero: Character) -> None:
    table.say(Kind.NEW_HERO, "{who} joins the party.", who=hero)
    arrive(table, hero)


def edit(table: Table, who: Character, values: Mapping[str, Any], hp: Mapping[Suit, int]) -> None:
    """`hp` has the sheet's maximums. A skill among the values stands for its other bonus."""
    values = skills.as_fields(who, values)
    changed = [field for field, value in values.items() if getattr(who, field) != value]
    if "name" in changed:
        values = {**values, "name": validation.free_name(values["name"], table.characters, who)}
        who.alias = ""
        if groups.unnumbered(values["name"]) != who.copy_of:
            who.copy_of = ""
        if who.is_hero:
            sessions.rename_in_attendance(table, who.name, values["name"])
    for field in changed:
        setattr(who, field, values[field])
    for suit, sheet in hp.items():
        if sheet != (old := table.health(who)[suit]).sheet:
            health.change_suit(table, who, suit, old.resized(sheet))
            changed.append(suit.word)
    if changed:
        what = listed(dict.fromkeys(_WORDS.get(field, field) for field in changed))
        table.say(Kind.SHEET_EDIT, "{who}’s sheet is edited: {what}.", who=who, what=what)
        health.check_fall(table, who, "An edit to the sheet")
    if who.proposed:
        now = numbers_of(table, who)
        who.proposed = {name: n for name, n in who.proposed.items() if n != now[name]}


def numbers_of(table: Table, hero: Character) -> dict[str, int]:
    hp = {suit: hp.sheet for suit, hp in zip(SUITS, table.health(hero), strict=True)}
    bonuses = {skill: hero.other_bonus(skill) for skill in SKILLS}
    known = vars(hero) | hp | bonuses
    return {name: known[name] for name in NUMBERS}


def level_up(table: Table, hero: Character) -> None:
    """With nothing gained but the level."""
    levels.level_up(table, hero, levels.Gain())


def set_attendance(table: Table, hero: Character, attendance: str) -> None:
    """`present`, `absent` or `retired`."""
    if not hero.is_hero:
        raise Refused(f"{hero} is not a hero. Remove them from the table instead.")
    if hero.is_unfolding and attendance != "present":
        raise Refused(f"{hero} is Unfolding, and cannot leave the table now.")
    was_here = hero.in_play
    hero.absent, hero.retired = attendance == "absent", attendance == "retired"
    news = {"present": "is at the table", "absent": "is absent tonight", "retired": "retires"}
    kind = Kind.RETIREMENT if hero.retired else Kind.ATTENDANCE
    table.say(kind, "{who} {news}.", who=hero, news=news[attendance])
    if not hero.in_play:
        effects.user_is_gone(table, hero)
        _leave(table, hero)
    elif not was_here:
        arrive(table, hero)


def delete_hero(table: Table, hero: Character) -> None:
    """For one made by mistake. Their scars and scar history go too."""
    table.say(Kind.SHEET_EDIT, "{who} is deleted.", who=hero)
    sessions.rename_in_attendance(table, hero.name, None)
    table.drop(hero)


def arrive(table: Table, hero: Character) -> None:
    if table.session and hero.name not in table.session.attendance:
        table.session.attendance = [*table.session.attendance, hero.name]
    turn_order.join(table, hero)
    if table.scene.round and hero.in_play:
        target_cards.provide(table, hero)
    elif hero in table.unfolding:
        turns.start_turns(table)


def _leave(table: Table, hero: Character) -> None:
    """Someone marked absent before doing anything was never here tonight."""
    hero.target, session = None, table.session
    if session and not table.last_said(session_id=session.pk, hero_id=hero.pk):
        session.attendance = [name for name in session.attendance if name != hero.name]
