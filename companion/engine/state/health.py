"""Damage, healing, rest and wear, and the fall that may follow."""

from collections.abc import Sequence
from typing import Any

from companion.cards import Suit
from companion.engine.fight import economy
from companion.engine.journal.kinds import Kind
from companion.engine.powers import effects, phases, triggers, wards
from companion.engine.state import pool, unfolding
from companion.engine.state.validation import require_in_play
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character
from companion.rules import health
from companion.rules.amounts import ONE, Amounts, in_suit, show_amount, show_amounts
from companion.rules.health import HP, WEAR_WARNING
from companion.text.words import listed


def hurt(table: Table, who: Character, amounts: Amounts, cause: str = "") -> None:
    """One hit, less what resistance and shields take off it."""
    hit = wards.softened(table, who, amounts)
    wound(table, who, hit.amounts, cause, note=hit.note)
    if hit.note:
        wards.wear(table, who, hit)


def wound(
    table: Table, who: Character, amounts: Amounts, cause: str, repeats: bool = True, note: str = ""
) -> Amounts:
    """Damage that nothing softens, with all that conditions add to it. Returns what was taken."""
    require_in_play(who)
    if not any(amounts):
        text = "{who} takes no damage{note}."
        table.say(Kind.NO_EFFECT, text, who=who, amounts=list(amounts), note=note)
        return amounts
    for held in table.conditions(who):
        if held.kind.adds_damage and who.target:
            more = in_suit(who.target.suit, ONE)
            amounts = tuple(map(sum, zip(amounts, more, strict=True)))
            note += f", {show_amounts(more)} of it for being {held.kind}"
        elif held.kind.adds_damage:
            table.queue("more_damage", who, condition=held.kind)
    for held in table.conditions(who):
        if held.kind.on_damage and repeats:
            table.queue("save", who, condition=held.kind, other=held.source, occasion="damage")
    return lose(table, who, amounts, cause, note)


def lose(table: Table, who: Character, amounts: Amounts, cause: str, note: str = "") -> Amounts:
    """Take HP away, setting off no condition."""
    before, aimed = table.health(who), amounts
    amounts, lost = take(table, who, amounts)
    text = "{who} takes {amounts:hp}{note}."
    facts: dict[str, Any] = {"lost": lost, "left": hp_left(table, who), "card": who.target}
    facts["most"] = [hp.maximum for hp in before]
    facts["spilled"] = table.campaign.spill and not who.is_hero and amounts != aimed
    table.say(Kind.DAMAGE, text, who=who, amounts=amounts, note=note, **facts)
    turn = f" on {table.scene.turn}’s turn" if table.scene.turn else ""
    cause = f"{show_amounts(amounts)} damage" + (f" from {cause}" if cause else turn)
    check_fall(table, who, cause, before)
    return amounts


def take(table: Table, who: Character, amounts: Amounts) -> tuple[Amounts, Amounts]:
    """Returns where the amounts landed, and how much of them there was HP for."""
    before = table.health(who)
    if not who.is_hero:
        amounts = health.landing(before, amounts)
        amounts = health.spilled(before, amounts) if table.campaign.spill else amounts
    table.set_health(who, map(HP.hurt, before, amounts))
    return amounts, tuple(min(hp.current, n) for hp, n in zip(before, amounts, strict=True))


def heal(table: Table, who: Character, amounts: Amounts) -> None:
    require_in_play(who)
    if who.is_unfolding:
        raise Refused(f"{who} is Unfolding, and cannot be healed until stabilized.")
    before = table.health(who)
    after = list(map(HP.healed, before, amounts))
    table.set_health(who, after)
    gained = [new.current - old.current for old, new in zip(before, after, strict=True)]
    table.say(
        Kind.HEALING, "{who} heals {amounts:hp}.", who=who, amounts=gained, left=hp_left(table, who)
    )


def hp_left(table: Table, who: Character) -> list[int]:
    return [hp.current for hp in table.health(who)]


def rest(table: Table, named: Sequence[Character] = ()) -> None:
    """With nobody named, the party and its allies rest. Those absent tonight do so off stage."""
    for who in named:
        if who.status != Character.ACTIVE:
            raise Refused(f"{who} is {who.status.title()}, and cannot rest.")
    able = [who for who in table.characters if who.status == Character.ACTIVE and not who.retired]
    resting = named or [who for who in able if not who.is_enemy]
    for who in resting:
        table.set_health(who, map(HP.rested, table.health(who)))
    table.say(Kind.REST, "A rest restores [{who}|the party].", who=list(named))
    for who in named or able:  # the same time passes for enemies
        effects.rest(table, who)
    economy.restore_uses(table, "rest", resting)
    for hero in [] if named else table.unfolding:
        table.say(Kind.NO_EFFECT, "{who} is Unfolding, and cannot rest.", who=hero)


def wear_down(table: Table) -> None:
    for who in table.order:
        before = table.health(who)
        after = list(map(HP.worn, before))
        table.set_health(who, after)
        worn = [
            f"{suit} to {show_amount(new.maximum)}"
            for suit, old, new in zip(Suit, before, after, strict=True)
            if new != old
        ]
        if worn:
            left = min((hp.maximum for hp in after if not hp.current and hp.sheet), default=0)
            text = "{who} wears down: {worn}.[ {left} {left:round/rounds} left.]"
            warning = left if 0 < left <= WEAR_WARNING and not who.is_unfolding else None
            table.say(Kind.WEAR, text, who=who, worn=listed(worn), left=warning)
            check_fall(table, who, "Wearing down", before)


def change_suit(table: Table, who: Character, suit: Suit, hp: HP) -> None:
    suits = table.health(who)
    suits[suit] = hp
    table.set_health(who, suits)


def check_fall(table: Table, who: Character, cause: str, before: Sequence[HP] = ()) -> None:
    """With the HP that they had `before`, it was damage or wear, which can set off a phase."""
    if who.status != Character.ACTIVE:
        return
    if before:
        phases.after_a_loss(table, who, before)
    reason = health.downfall(table.health(who), who.is_hero)
    if reason is None or phases.is_falling(table, who):
        return
    if before and phases.put_off_fall(table, who, cause):
        return
    if who.is_hero:
        unfolding.begin(table, who, cause, reason)
    else:
        defeat(table, who)


def flee(table: Table, who: Character) -> None:
    if who.is_hero:
        raise Refused(f"{who} is a hero. Only enemies and allies flee: end the fight instead.")
    require_in_play(who)
    defeat(table, who, fled=True)


def defeat(table: Table, who: Character, override: bool = False, fled: bool = False) -> None:
    who.status, who.fled = Character.DEFEATED, fled
    for held in table.conditions(who):
        table.drop(held)
    for effect in effects.on(table, who):
        table.drop(effect)
    kind, text = (Kind.FLIGHT, "flees.") if fled else (Kind.DEFEAT, "is defeated.")
    ally = who.kind == Character.ALLY
    table.say(kind, "{who}[{ally} (ally)] " + text, who=who, ally=ally, override=override)
    if card := who.target:
        who.target = None
        pool.gain(table, card, "{who}’s Target Card, {card}, joins the pool.", who=who)
    effects.user_is_gone(table, who)
    if not fled:
        triggers.ally_falls(table, who)
