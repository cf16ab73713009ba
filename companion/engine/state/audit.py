"""What must be true of any table, beyond what the database's constraints can say."""

from collections import Counter
from collections.abc import Iterator

from companion import limits
from companion.cards import DECK
from companion.engine.campaign import clocks
from companion.engine.powers import carrying_out, phases
from companion.engine.state import deck
from companion.engine.steps import KINDS
from companion.engine.table import Table
from companion.models import Character, ConditionKind, Power, Step, SuitHP, Use
from companion.rules.health import downfall
from companion.rules.powers.effects import Attack, Lasting, Ongoing, Save
from companion.rules.powers.parser import parse_lasting
from companion.rules.scars import UNFOLDING_TURNS
from companion.text.words import fold, tidy


def faults(table: Table) -> Iterator[str]:
    """Each names the place, as an export has it, and the reason."""
    yield from _card_faults(table)
    yield from _character_faults(table)
    for step in table.steps:
        if step.kind not in KINDS:
            yield f"steps: “{step.kind}” is not a kind of step."
        elif missing := [fact for fact in KINDS[step.kind].needs if not getattr(step, fact)]:
            yield f"steps: a {step.kind} step needs its {missing[0].removesuffix('_id')}."
    yield from _power_faults(table)
    powers = Counter(power.owner_id for power in table.all(Power))
    counts = {
        "heroes": (len(table.heroes), limits.HEROES),
        "enemies": (len(table.others), limits.ENEMIES),
        "clocks": (len(clocks.clocks(table)), limits.CLOCKS),
        "kinds of condition": (len(table.all(ConditionKind)), limits.CONDITION_KINDS),
        "powers on one sheet": (max(powers.values(), default=0), limits.POWERS),
    }
    for what, (count, most) in counts.items():
        if count > most:
            yield f"There are {count} {what}, and the limit is {most}."


def _power_faults(table: Table) -> Iterator[str]:
    for step in table.steps:
        if step.use_id and not _fits_its_rule(table, step):
            yield f"steps: a {step.kind} step does not fit its power’s rule."
        elif step.lasting and not _fits_its_effect(step.kind, parse_lasting(step.lasting.line)):
            yield f"steps: a {step.kind} step does not fit its effect."
        elif step.occasion == "power" and not (step.use_id and step.aimed_id):
            yield f"steps: a {step.kind} step needs its use."


def _fits_its_effect(kind: str, lasting: Lasting) -> bool:
    return isinstance(lasting, Ongoing) if kind == "ongoing" else bool(lasting.duration.attribute)


def _fits_its_rule(table: Table, step: Step) -> bool:
    if not table.get(Use, step.use_id).rule:
        return False
    clauses = carrying_out.clauses_of(table, step)
    if step.kind in ("effect", "targets"):
        return step.effect <= len(clauses)
    wanted = Save if step.kind == "power_save" or step.occasion == "power" else Attack
    return step.effect < len(clauses) and isinstance(clauses[step.effect].effect, wanted)


def _card_faults(table: Table) -> Iterator[str]:
    places = Counter([*table.deck.draw_pile, *table.deck.discards, *deck.in_play(table)])
    for card in DECK:
        if places[card] != 1:
            yield f"table_deck: {card} is in {places[card]} places, and must be in exactly one."


def _character_faults(table: Table) -> Iterator[str]:
    suits = Counter(row.character_id for row in table.all(SuitHP))
    names = Counter(fold(who.name) for who in table.characters)
    for who in table.characters:
        if names[fold(who.name)] > 1 or who.name != tidy(who.name):
            yield f"characters: the name “{who}” is used twice, or has stray spaces."
        if who.zone >= max(len(table.scene.zones), 1):
            yield f"characters: {who} is in a zone that the scene does not have."
        standing = who.status == Character.ACTIVE and not phases.is_falling(table, who)
        if suits[who.pk] != 4:
            yield f"hp: {who} has {suits[who.pk]} suits, not 4."
        elif standing and (why := downfall(table.health(who), who.is_hero)):
            yield f"hp: {who} is active although {why}."
        last_turn = who.unfolding_turn == UNFOLDING_TURNS
        if last_turn and not any(s.kind == "suit" and s.who is who for s in table.steps):
            yield f"characters: {who} is past the last turn of Unfolding."
        if table.scars(who) and not who.is_hero:
            yield f"scars: {who} is not a hero."
