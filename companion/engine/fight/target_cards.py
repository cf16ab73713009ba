"""Target Cards: drawing them, and correcting them."""

from companion.cards import Card
from companion.engine.campaign import bound_cards
from companion.engine.fight import turn_order, turns
from companion.engine.journal.kinds import Kind
from companion.engine.state import conditions, deck, scars, unfolding
from companion.engine.state.deck import Holder
from companion.engine.table import Table
from companion.models import Character, Condition


def draw(table: Table, holder: Holder, card: Card | None) -> None:
    card = deck.give_target(table, holder, card)
    if isinstance(holder, Character):
        table.say(Kind.TARGET_CARD, "{who}’s Target Card is {card}.", who=holder, card=card)
        scars.meet(table, holder, [card], "as a Target Card")
    else:
        table.say(Kind.TARGET_CARD, "The scene’s Target Card is {card}.", card=card)
        bound_cards.turn_up(table, [card])


def provide(table: Table, holder: Holder) -> None:
    """Deal one, unless the table plays with real cards and must be asked."""
    if not table.campaign.real_cards and (deck.cards_left(table) or holder in table.heroes):
        draw(table, holder, None)
    elif isinstance(holder, Character):
        table.queue("target", holder)


def correct(table: Table, holder: Holder, card: Card | None) -> None:
    """The card was not drawn anew, so no scar triggers."""
    wrong = holder.target
    by_cards = turns.nobody_has_acted(table) and turn_order.by_cards(table) == table.order
    card = deck.give_target(table, holder, card)
    _correct_saves(table, holder, wrong)
    if not isinstance(holder, Character):
        table.say(
            Kind.TARGET_CARD, "The scene’s Target Card is now {card}.", card=card, override=True
        )
        bound_cards.turn_up(table, [card])
        return
    text = "{who}’s Target Card is now {card}."
    table.say(Kind.TARGET_CARD, text, who=holder, card=card, override=True)
    if holder.unfolding_turn and wrong and wrong != card:
        unfolding.move_scar(table, holder, wrong)
    if by_cards:
        turns.line_up_again(table)


def _correct_saves(table: Table, holder: Holder, wrong: Card | None) -> None:
    """Saves that are waiting, and conditions that remember the card for their repeats."""
    for step in table.steps:
        if step.against == wrong and step.kind in ("save", "power_save"):
            assert step.who
            if conditions.save_holder(table, step.who, step.other) is holder:
                step.against = holder.target
    for held in table.all(Condition):
        owner = conditions.save_holder(table, held.character, held.source)
        if owner is holder and held.against == wrong:
            held.against = holder.target


def renew_for_scene(table: Table) -> None:
    deck.release_target(table, table.scene)
    if table.campaign.real_cards:
        text = "The scene’s Target Card is discarded; the next draw will ask for another."
        table.say(Kind.TARGET_CARD, text)
    else:
        draw(table, table.scene, None)
