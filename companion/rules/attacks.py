"""The damage that an attack proposes."""

from companion.cards import Suit
from companion.rules.amounts import HALF, NOTHING, ONE, Amounts
from companion.rules.draws import Draw, Outcome
from companion.rules.house import HouseRules


def damage(draw: Draw | None, armor: int, house: HouseRules, extra: Amounts = NOTHING) -> Amounts:
    """With no draw the hit was ruled, and only a power's `extra` is known."""
    outcome = draw.outcome if draw else None
    if outcome is Outcome.FAILURE:
        return NOTHING
    amounts = list(NOTHING)
    for card in draw.kept if draw else ():
        amounts[card.suit] += 2 * ONE if card.face and house.face_bonus else ONE
    if outcome is Outcome.PARTIAL:
        amounts = [amount // 2 for amount in amounts]
    if draw and house.criticals and draw.outcome >= Outcome.CRITICAL:
        amounts[draw.closest.suit] += ONE
    amounts = [amount + more for amount, more in zip(amounts, extra, strict=True)]
    for _ in range(min(armor, sum(amounts))):
        amounts[max(Suit, key=lambda suit: amounts[suit])] -= HALF
    return tuple(amounts)
