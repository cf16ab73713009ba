"""Cards out of the Table Deck and the Action Decks, dealt by the app or drawn for real."""

from collections.abc import Sequence

from companion.cards import Card
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, Scene
from companion.rules import draws

Holder = Character | Scene  # of a Target Card


def take(table: Table, card: Card | None = None) -> Card:
    """This card out of the Table Deck, or else a random one."""
    deck = table.deck
    if card is None:
        if not cards_left(table):
            raise Refused("Every card of the Table Deck is in play. Spend or remove some first.")
        if not deck.draw_pile:
            deck.draw_pile, deck.discards = deck.discards, ()
        card = table.rng.choice(deck.draw_pile)
    elif card not in deck.draw_pile + deck.discards:
        place = "in the pool" if any(each.card == card for each in table.pool) else "a Target Card"
        raise Refused(f"{card} cannot have been drawn: it is already {place}.")
    deck.draw_pile = tuple(each for each in deck.draw_pile if each != card)
    deck.discards = tuple(each for each in deck.discards if each != card)
    return card


def discard(table: Table, card: Card) -> None:
    table.deck.discards += (card,)


def cards_left(table: Table) -> int:
    return len(table.deck.draw_pile) + len(table.deck.discards)


def in_play(table: Table) -> tuple[Card, ...]:
    """The Table Deck's cards that are in the pool or are Target Cards."""
    holders: list[Holder] = [table.scene, *table.others]
    return (*(each.card for each in table.pool), *(each.target for each in holders if each.target))


def draw(table: Table, who: Character, count: int, real: Sequence[Card]) -> tuple[Card, ...]:
    """From a character's own deck."""
    if not real:
        return tuple(table.rng.sample(draws.action_deck(who.out_of_deck), count))
    draws.check_drawn(real, count, who.out_of_deck)
    return tuple(real)


def release_target(table: Table, holder: Holder) -> None:
    if holder.target and not _has_own_deck(holder):
        discard(table, holder.target)
    holder.target = None


def give_target(table: Table, holder: Holder, card: Card | None) -> Card:
    """In place of any they have. With no card, one is dealt."""
    release_target(table, holder)
    if _has_own_deck(holder):
        holder.target = card or table.rng.choice(draws.action_deck(None))
    else:
        holder.target = take(table, card)
    return holder.target


def _has_own_deck(holder: Holder) -> bool:
    return isinstance(holder, Character) and holder.is_hero
