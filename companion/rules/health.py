"""HP in four suits: damage, healing, wearing down, and what counts as down."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from companion.cards import Suit
from companion.rules.amounts import HALF, ONE, Amounts

WEAR_WARNING = 3  # rounds before a suit has worn away, from which that is worth saying


class HP(NamedTuple):
    """One suit, in halves. `maximum` wears down in a fight; `sheet` is what a rest restores."""

    current: int
    maximum: int
    sheet: int

    def hurt(self, halves: int) -> "HP":
        return HP(max(0, self.current - halves), self.maximum, self.sheet) if halves else self

    def healed(self, halves: int) -> "HP":
        return self._replace(current=min(self.maximum, self.current + halves))

    def rested(self) -> "HP":
        return HP(self.sheet, self.sheet, self.sheet)

    def worn(self) -> "HP":
        return self if self.current else self._replace(maximum=max(0, self.maximum - HALF))

    def scarred(self) -> "HP":
        """After a Fatal Scar."""
        maximum = max(0, self.maximum - ONE)
        return HP(min(self.current, maximum), maximum, max(0, self.sheet - ONE))

    def steadied(self, healed: bool) -> "HP":
        """After stabilization, which heals one suit."""
        current = max(self.current, ONE) if healed else self.current
        return HP(current, max(self.maximum, ONE), max(self.sheet, ONE))

    def resized(self, sheet: int) -> "HP":
        """With a new value on the sheet. Wounds and wear stay, but an edit empties no suit."""
        change = sheet - self.sheet
        maximum = max(self.maximum + change, min(self.maximum, HALF, sheet))
        return HP(max(self.current + change, min(self.current, HALF, sheet)), maximum, sheet)

    @property
    def rounds_left(self) -> int | None:
        """Until an empty suit has worn away."""
        return self.maximum // HALF if self.maximum and not self.current else None


def landing(health: Sequence[HP], amounts: Amounts) -> Amounts:
    """Where an enemy takes these amounts: a suit it lacks passes to the one with most left."""
    held = [suit for suit in Suit if health[suit].sheet] or list(Suit)
    landed = [amounts[suit] if suit in held else 0 for suit in Suit]
    for suit in (each for each in Suit if each not in held):
        landed[max(held, key=lambda each: health[each].current - landed[each])] += amounts[suit]
    return tuple(landed)


def spilled(health: Sequence[HP], amounts: Amounts) -> Amounts:
    """What is past a suit's HP goes, ½ at a time, to the suit with most left, if any has."""
    landed = list(amounts)
    for suit in Suit:
        while landed[suit] > health[suit].current:
            fullest = max(Suit, key=lambda each: health[each].current - landed[each])
            if health[fullest].current <= landed[fullest]:
                return tuple(landed)
            landed[suit] -= HALF
            landed[fullest] += HALF
    return tuple(landed)


def above_half(health: Sequence[HP]) -> bool:
    return 2 * sum(hp.current for hp in health) > sum(hp.sheet for hp in health)


def spread(health: Sequence[HP], halves: int) -> Amounts:
    """Healing with no suit goes ½ at a time to the lowest suit that is not full."""
    given = [0] * len(Suit)
    for _ in range(halves):
        wanting = [
            suit for suit in Suit if health[suit].current + given[suit] < health[suit].maximum
        ]
        if not wanting:
            break
        given[min(wanting, key=lambda suit: health[suit].current + given[suit])] += HALF
    return tuple(given)


def downfall(health: Sequence[HP], hero: bool) -> str | None:
    """Why a hero Unfolds or an enemy is defeated, if they do."""
    if not any(hp.current for hp in health):
        return "every suit is empty"
    for suit, hp in zip(Suit, health, strict=True):
        if not hp.maximum and (hero or hp.sheet):
            return f"the {suit} maximum has reached 0"
    return None


def resisted(amounts: Amounts, suits: Container[Suit]) -> Amounts:
    return tuple(n // 2 if suit in suits else n for suit, n in zip(Suit, amounts, strict=True))


def shielded(amounts: Amounts, halves: int) -> Amounts:
    """A shield takes ½ at a time from the suit that is taking most."""
    left = list(amounts)
    for _ in range(min(halves, sum(amounts))):
        left[left.index(max(left))] -= HALF
    return tuple(left)
