"""The Power Cards and the Jokers."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from companion.cards import Card
from companion.engine.journal.kinds import Kind
from companion.engine.journal.phrases import Clue, Phrase, phrase
from companion.engine.state import deck
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, PowerCard
from companion.rules import payments
from companion.rules.costs import Cost
from companion.rules.payments import Stake
from companion.text.words import counted, listed


class Hand(NamedTuple):
    """Power Cards, and a Joker from each hero listed."""

    cards: Sequence[Card] = ()
    jokers: Sequence[Character] = ()
    face_down: Sequence[tuple[Card, str]] = ()  # and what to call each, as `as_seen` gives them

    def __bool__(self) -> bool:
        return bool(self.cards or self.jokers)

    def __str__(self) -> str:
        unseen = dict(self.face_down)
        seen = " ".join(str(card) for card in self.cards if card not in unseen)
        cards = [*filter(None, [seen]), *unseen.values()]
        jokers = [
            f"{hero}’s Joker" if count == 1 else f"{count} of {hero}’s Jokers"
            for hero, count in Counter(self.jokers).items()
        ]
        return listed(cards + jokers) or "nothing"

    @property
    def words(self) -> Phrase:
        """The hand as the journal says it, which is nothing if it is empty."""
        words = str(self) if self else ""
        return phrase("{words}", words=words, paid=tuple(self.cards), joker=list(self.jokers))


def as_seen(table: Table, hand: Hand) -> Hand:
    """The same hand, with words that do not give a face-down card's suit away."""
    down = [power for power in table.pool if power.face_down and power.card in hand.cards]
    return hand._replace(face_down=[(power.card, called(table, power)) for power in down])


def described(table: Table, hand: Hand) -> str:
    return str(as_seen(table, hand))


def called(table: Table, power: PowerCard) -> str:
    if not power.face_down:
        return str(power.card)
    return f"a face-down {power.card.label if table.campaign.face_down_rank else 'card'}"


def gain(
    table: Table, card: Card, template: str, kind: Kind = Kind.POOL_GAIN, **values: Any
) -> None:
    table.add(PowerCard, card=card)
    table.say(kind, template, card=card, **values)


def award(table: Table, card: Card | None) -> None:
    card = deck.take(table, card)
    gain(table, card, "The GM awards {card} to the pool.")


def award_unseen(table: Table) -> None:
    """Dealt, unless the table plays with real cards and must be asked."""
    if table.campaign.real_cards:
        table.say(Kind.POOL_GAIN, "The GM awards a Power Card.")
        table.queue("award")
    else:
        award(table, None)


def find(table: Table, card: Card) -> PowerCard:
    for power in table.pool:
        if power.card == card:
            return power
    raise Refused(f"{card} is not in the pool.")


def discard(table: Table, card: Card) -> None:
    table.drop(find(table, card))
    deck.discard(table, card)


def spend(table: Table, hand: Hand) -> None:
    if not hand:
        raise Refused("Say which cards are spent: 7h 7c, or joker:NAME for a Joker.")
    hand = _give_up(table, hand)
    table.say(Kind.POOL_LOSS, "The table spends {hand}.", hand=hand.words)


def turn_over(table: Table, card: Card) -> None:
    power = find(table, card)
    power.face_down = not power.face_down
    if power.face_down:
        say_turned(table, power, override=True)
    else:
        table.say(Kind.POOL_CHANGE, "{card} is turned face-up.", card=power, override=True)


def say_turned(table: Table, power: PowerCard, **values: Any) -> None:
    table.say(Kind.POOL_CHANGE, "[{card}|A Power Card] is turned face-down.", card=power, **values)


def correct(table: Table, wrong: Card, right: Card) -> None:
    power = find(table, wrong)
    deck.discard(table, wrong)
    power.card = deck.take(table, right)
    text = "[The pool’s {wrong}|A face-down card] is corrected[ to {card}]."
    table.say(Kind.POOL_CHANGE, text, wrong=Clue(wrong, to=[power]), card=power, override=True)


def offer_joker(table: Table, hero: Character, offered: bool) -> None:
    if offered:
        _check_jokers(table, [hero])
    hero.joker_offered = offered
    text = "{who} [{offered}offers|takes back the offer of] a Joker."
    table.say(Kind.OFFER, text, who=hero, offered=offered)


def stakes(table: Table, powers: Sequence[PowerCard]) -> tuple[Stake, ...]:
    house = table.campaign.house
    return tuple(Stake.of(power.card, power.face_down, house) for power in powers)


def hands_for(table: Table, cost: Cost, payer: Character) -> list[Hand]:
    """The best first. Jokers come from the payer, then from whoever offered one, and last from
    those who have most."""
    others = sorted((hero for hero in table.party if hero is not payer), key=lambda h: -h.jokers)
    offering = [hero for hero in others if hero.joker_offered and hero.jokers]
    jokers = [payer] * payer.jokers * (payer in table.party) + offering
    jokers += [hero for hero in others for _ in range(hero.jokers - (hero in offering))]
    ways = payments.payments(cost, stakes(table, table.pool), len(jokers), table.campaign.house)
    return [as_seen(table, Hand(way.cards, jokers[: way.jokers])) for way in ways]


def jokers_needed(table: Table, cost: Cost) -> int | None:
    """None if it cannot be paid at all."""
    if not cost.size:
        return 0
    jokers = sum(who.jokers for who in table.all(Character) if who.is_hero and who.in_play)
    return payments.fewest_jokers(cost, stakes(table, table.pool), jokers, table.campaign.house)


def check(table: Table, cost: Cost, hand: Hand) -> None:
    offered = stakes(table, _find_all(table, hand.cards))
    _check_jokers(table, hand.jokers)
    payments.check_payment(cost, offered, len(hand.jokers), table.campaign.house)


def pay(table: Table, cost: Cost, hand: Hand, payer: Character) -> Hand:
    """With this hand, or with the best there is if it is empty."""
    if not payer.is_hero:
        raise Refused(f"Only heroes can spend the pool, and {payer} is not one.")
    if not hand:
        found = hands_for(table, cost, payer)
        if not found:
            raise Refused(f"The pool and the Jokers cannot make {cost}.")
        hand = found[0]
    check(table, cost, hand)
    return _give_up(table, hand)


def _find_all(table: Table, cards: Sequence[Card]) -> list[PowerCard]:
    for card, times in Counter(cards).items():
        if times > 1:
            raise Refused(f"{card} is there twice, and the pool has only one.")
    return [find(table, card) for card in cards]


def _check_jokers(table: Table, givers: Sequence[Character]) -> None:
    for hero, wanted in Counter(givers).items():
        if hero not in table.party:
            raise Refused(f"Only the heroes present have Jokers, and {hero} is not one.")
        if hero.jokers < wanted:
            raise Refused(f"{hero} has {counted(hero.jokers, 'Joker')} left.")


def _give_up(table: Table, hand: Hand) -> Hand:
    hand = as_seen(table, hand)
    _check_jokers(table, hand.jokers)
    for power in _find_all(table, hand.cards):
        discard(table, power.card)
    for hero in hand.jokers:
        hero.jokers, hero.joker_offered = hero.jokers - 1, False
    return hand
