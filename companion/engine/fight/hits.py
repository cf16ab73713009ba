"""Letting a hit land that waits for a reaction, and correcting one that has landed."""

from collections.abc import Sequence

from companion.engine.fight import options
from companion.engine.journal import reading
from companion.engine.journal.kinds import Kind
from companion.engine.state import deck, health, overrides, pool, unfolding
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, JournalEntry
from companion.rules.amounts import NOTHING, Amounts
from companion.rules.health import HP, downfall


def let_land(table: Table, named: Sequence[Character], for_the_round: bool) -> None:
    """With nobody named, it is for all whom the hit waits for."""
    hit = table.steps[0] if table.steps and table.hurried else None
    every = options.holding_up(table, hit) if hit else []
    waived = [each for each in every if each.who in named or not named]
    if not (hit and waived):
        raise Refused("No hit is waiting for that reaction.")
    for option in waived:
        assert option.ability
        hit.answered_by = [*hit.answered_by, option.ability.pk]
        option.who.lets_land = for_the_round
    who = list(dict.fromkeys(each.who for each in waived))
    text = "{who} {who:lets/let} [{round}hits land for the rest of the round|it land]."
    table.say(Kind.LET_LAND, text, who=who, round=for_the_round)


def _victim(table: Table, line: JournalEntry | None) -> Character:
    if line is None or reading.damage(line) is None:
        raise Refused("There is no such damage to correct.")
    taken_by = [person.character for person in line.those("who")]
    for who in table.characters:
        if who.pk in taken_by and not who.fled:
            return who
    raise Refused("Whoever took that damage is no longer at the table.")


def correct(table: Table, line: JournalEntry | None, amounts: Amounts) -> None:
    """The HP that it took come back, and the new amounts are taken. What it set off stays."""
    who = _victim(table, line)
    assert line
    if who.unfolding_turn or who.status == Character.UNFOLDED:
        raise Refused(f"{who}’s Unfolding has gone too far for that. Undo back to the hit instead.")
    form = table.last_said(kind=Kind.NEW_FORM.value)
    if form and form.pk > line.pk and reading.id_of(form, "who") == who.pk:
        raise Refused(f"{who} has changed form since then. Undo back to the hit instead.")
    before, wrong = table.health(who), reading.damage(line) or NOTHING
    amounts = _retake(table, who, line, amounts)
    text = "{who}’s damage is corrected from [{wrong:hp}|none] to [{amounts:hp}|none]."
    old, new = (each if any(each) else None for each in (wrong, amounts))
    table.say(Kind.CORRECTION, text, who=who, wrong=old, amounts=new, override=True)
    table.adds_to_list = True
    if who.status == Character.ACTIVE:
        health.check_fall(table, who, "Corrected damage", before)
    elif downfall(before, who.is_hero) and not downfall(table.health(who), who.is_hero):
        _take_back_the_fall(table, who, line)


def _retake(table: Table, who: Character, line: JournalEntry, amounts: Amounts) -> Amounts:
    """A suit that the hit emptied, and now does not, also gets back what it has worn since."""
    before = table.health(who)
    lost, left, most = (reading.by_suit(line, fact) or NOTHING for fact in ("lost", "left", "most"))
    unworn = [
        hp._replace(maximum=max(hp.maximum, min(most[n], hp.sheet)))
        if lost[n] and not left[n]
        else hp
        for n, hp in enumerate(before)
    ]
    table.set_health(who, map(HP.healed, unworn, lost))
    amounts, lost = health.take(table, who, amounts)
    after = zip(before, table.health(who), strict=True)
    table.set_health(
        who, [new if new.current else new._replace(maximum=old.maximum) for old, new in after]
    )
    now = health.hp_left(table, who)
    line.facts = line.facts | {"amounts": list(amounts), "lost": list(lost), "left": now}
    line.facts.pop("spilled", None)
    return amounts


def _take_back_the_fall(table: Table, who: Character, line: JournalEntry) -> None:
    """An enemy keeps its place, and gets its Target Card back unless another has drawn it."""
    if who.is_hero:
        unfolding.take_back(table, who)
        return
    card = reading.card(line)
    if card in [each.card for each in table.pool]:
        assert card
        pool.discard(table, card)
    if card and card not in deck.in_play(table):
        deck.give_target(table, who, card)
    overrides.stand_up(table, who, in_place=True)
