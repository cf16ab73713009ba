"""The damage that an attack proposes."""

from companion.cards import Suit
from companion.rules.amounts import HALF, NOTHING, ONE, Amounts
from companion.rules.draws import Draw, Outcome
from companion.rules.house import HouseRules


def damage(draw: Draw, armor: int, house: HouseRules) -> Amounts:
    if draw.outcome is Outcome.FAILURE:
        return NOTHING
    amounts = list(NOTHING)
    for card in draw.kept:
        amounts[card.suit] += 2 * ONE if card.face and house.face_bonus else ONE
    if draw.outcome is Outcome.PARTIAL:
        amounts = [amount // 2 for amount in amounts]
    for _ in range(min(armor, sum(amounts))):
        amounts[max(Suit, key=lambda suit: amounts[suit])] -= HALF
    return tuple(amounts)
