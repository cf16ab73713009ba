"""What a moment's template is given."""

from typing import NamedTuple

from companion.cards import Card, Suit

MOST_IN_A_ROW = 7  # cards that fit across the display


class Hand(NamedTuple):
    """Cards with a label: a helper's draw, someone's Target Card, or a scar."""

    label: str
    cards: tuple[Card | None, ...]  # none for one that is still to be drawn
    tear: int = 0


class Moment(NamedTuple):
    look: str  # the name of its template
    mood: str  # grave, good, bad, bold or quiet
    seconds: float
    title: str
    over: str = ""  # the small line above the title
    text: str = ""
    quote: str = ""
    card: Card | None = None
    tear: int = 0  # from 1 for a Minor Scar
    laid: int | None = None  # Unfolding cards; or a clock's segments
    suits: tuple[Suit, ...] = ()
    hands: tuple[Hand, ...] = ()
    others: tuple[Hand, ...] = ()
    portrait: str = ""

    @property
    def every_suit(self) -> list[Suit]:
        return list(Suit)
