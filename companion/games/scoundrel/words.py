"""Moves in words: what one would do, what it did, and how to ask for it."""

from typing import NamedTuple

from companion.cards import RANK_LABELS, Card
from companion.games.scoundrel.rules import FRESH, Game, Move, Table, is_potion, is_weapon


class Option(NamedTuple):
    """One way to play a card, and what it would do or why it cannot be done."""

    move: Move
    label: str
    effect: str
    note: str = ""
    tone: str = ""  # good, warn, bad, lethal or barred

    @property
    def barred(self) -> bool:
        return self.tone == "barred"


class Place(NamedTuple):
    """One of the room's four places."""

    card: Card | None
    role: str = ""
    options: tuple[Option, ...] = ()

    @property
    def usual(self) -> Option:
        """What a click on the card does: the weapon if it can be used."""
        return next(option for option in self.options if not option.barred)


def places(table: Table) -> list[Place]:
    return [_place(table, card) if card else Place(None) for card in table.room]


def _place(table: Table, card: Card) -> Place:
    if is_weapon(card):
        note = f"replaces {table.weapon}" if table.weapon else ""
        return Place(card, "Weapon", (Option(Move(card), "Equip", f"Blocks {card.rank}", note),))
    if is_potion(card):
        return Place(card, "Potion", (_drink(table, card),))
    return Place(card, "Monster", (_fight(table, card, bare=False), _fight(table, card, bare=True)))


def _drink(table: Table, potion: Card) -> Option:
    if table.drunk:
        return Option(Move(potion), "Discard", "Wasted", "one potion a room", "warn")
    healed = table.healing(potion)
    note = (
        "" if healed == potion.rank else f"{potion.rank - healed} spilt" if healed else "HP is full"
    )
    return Option(Move(potion), "Drink", f"+{healed} HP", note, "good" if healed else "warn")


def _fight(table: Table, monster: Card, bare: bool) -> Option:
    move, label = Move(monster, bare), "Barehanded" if bare else "With weapon"
    if not bare and (reason := table.why_no_weapon(monster)):
        return Option(move, label, "", reason, "barred")
    damage = table.damage(monster, bare)
    effect = f"−{damage} HP" if damage else "Unhurt"
    if damage >= table.hp:
        return Option(move, label, effect, "Lethal", "lethal")
    note = "" if bare else f"then {reach(table.variant.limit_after(table.limit, monster.rank))}"
    return Option(move, label, effect, note, "bad" if damage else "good")


def reach(limit: int) -> str:
    """What a weapon with this limit can do."""
    if limit == FRESH:
        return "slays anything"
    return f"slays up to {RANK_LABELS[limit]}" if limit in RANK_LABELS else "worn out"


def percent(chance: float) -> str:
    """Only a certainty reads 0% or 100%."""
    return f"{chance if chance in (0, 1) else min(max(chance, 0.01), 0.99):.0%}"


def order(table: Table, move: Move) -> str:
    card = move.card
    if card is None:
        return "Flee"
    if is_weapon(card):
        return f"Equip the {card}"
    if is_potion(card):
        return f"{'Discard' if table.drunk else 'Drink'} the {card}"
    return f"Fight the {card} {_means(table, move)}"


def story(before: Game, move: Move) -> str:
    card = move.card
    if card is None:
        return "You fled. Those four cards are now under the deck."
    if is_weapon(card):
        return f"You equipped the {card}."
    if is_potion(card) and before.drunk:
        return f"The {card} was wasted: only one potion heals in a room."
    if is_potion(card):
        return f"You drank the {card} and healed {before.healing(card)} HP."
    damage = before.damage(card, move.bare)
    return f"You fought the {card} {_means(before, move)} and lost {damage or 'no'} HP."


def _means(table: Table, move: Move) -> str:
    return "barehanded" if move.bare else f"with your {table.weapon}"
