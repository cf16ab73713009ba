"""Which cards, or which numbers of a die, each row of a random table is for."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from companion.cards import ACE, DECK, RANK_LABELS, RANK_WORDS, Card, Suit, find_suit, plain
from companion.text.words import listed

Outcome = Card | int

_DIE = re.compile(
    r"(?:(?:roll|die|dice)\W*)?([1-9]?) ?d([1-9][0-9]{0,2}|1000|%)\)?(?: roll| result)?"
)
_RANKS = {word.lower(): rank for names in (RANK_LABELS, RANK_WORDS) for rank, word in names.items()}
_RANK = "|".join(sorted(_RANKS, key=len, reverse=True))
_SUIT = r"[♠♦♣♥♤♢♧♡]|red|black|spades?|diamonds?|clubs?|hearts?"
_CARDS = re.compile(
    rf"(?:any )?({_SUIT})? ?(?:({_RANK})(?: ?(?:of )?({_SUIT}|[sdch]))?"
    rf"(?:-({_RANK})(?: ?(?:of )?({_SUIT}|[sdch]))?)?|(face)(?: cards?|s)?)?"
)
_NUMBERS = re.compile(
    r"(≤|<=)?([0-9]{1,4})(?:-([0-9]{1,4})|(\+| or (?:more|higher))|(-| or (?:less|lower)))?\.?"
)
_DIE_WITHIN = re.compile(r"(?i)\b[1-9]?d(?:[1-9][0-9]{0,2}\b|%)")
_USUAL = ("d4", "d6", "d8", "d10", "d12", "d20", "d100", "2d6")
_NAMED = 6  # outcomes, in a warning


class Die(NamedTuple):
    dice: int
    sides: int

    @property
    def numbers(self) -> range:
        return range(self.dice, self.dice * self.sides + 1)

    def __str__(self) -> str:
        return f"{self.dice if self.dice > 1 else ''}d{self.sides}"


class Chances(NamedTuple):
    """A table's first column, read. With no die, it is for cards."""

    die: Die | None
    rows: list[frozenset[Outcome]]  # empty for one that cannot be read
    outcomes: Sequence[Outcome]

    def row_for(self, outcome: Outcome) -> int | None:
        return next((number for number, row in enumerate(self.rows) if outcome in row), None)

    @property
    def unreadable(self) -> list[int]:
        return [number for number, row in enumerate(self.rows) if not row]

    @property
    def gaps(self) -> list[Outcome]:
        covered = frozenset().union(*self.rows)
        return [outcome for outcome in self.outcomes if outcome not in covered]

    @property
    def overlaps(self) -> list[tuple[int, list[Outcome]]]:
        """The rows that have what an earlier one has."""
        seen, found = set[Outcome](), []
        for number, row in enumerate(self.rows):
            if twice := row & seen:
                found.append((number, [each for each in self.outcomes if each in twice]))
            seen |= row
        return found


class Place(NamedTuple):
    """Of one row's label and its other cells, in a grid."""

    row: int
    label: int
    cells: range


class Layout(NamedTuple):
    chances: Chances
    header: int  # its row in the grid
    rows: list[list[Place]]  # each with those that have no label, and so go on with it


def lay_out(grid: Sequence[Sequence[str]], heading: str) -> Layout | None:
    """A Markdown table must have a header, so many leave it empty and put theirs in the next row.
    Many also stand a long table's halves side by side."""
    is_next = len(grid) > 1 and not any(grid[0]) and _names_the_draw(grid[1][0])
    body = range(1 + is_next, len(grid))
    starts = _label_columns([grid[row] for row in body]) if body else [0]
    rows: list[list[Place]] = []
    for start, end in pairwise([*starts, len(grid[0])]):
        for row in (row for row in body if any(grid[row][start:end])):
            place = Place(row, start, range(start + 1, end))
            if rows and not grid[row][start]:
                rows[-1].append(place)
            else:
                rows.append([place])
    labels = [grid[first.row][first.label] for first, *_ in rows]
    header = grid[is_next][0]
    chances = read(header, labels) or read(_unnamed_die(header, heading, labels), labels)
    return Layout(chances, is_next, rows) if chances else None


def _names_the_draw(cell: str) -> bool:
    return bool(die_in(cell)) or is_for_cards(cell) or _tidied(cell) == "roll"


def _label_columns(body: Sequence[Sequence[str]]) -> list[int]:
    """The first, and any that counts on from where the one before it stops."""
    starts = [0]
    for column in range(2, len(body[0]) - 1):
        last = re.findall("[0-9]{1,4}", body[-1][starts[-1]])[-1:]
        first = _NUMBERS.fullmatch(_tidied(body[0][column]))
        if last and first and column > starts[-1] + 1 and int(first[2]) == int(last[0]) + 1:
            starts.append(column)
    return starts


def _unnamed_die(header: str, heading: str, labels: Sequence[str]) -> str:
    """The heading's; or under no header but “Roll”, a usual one that the numbers just fit."""
    if found := _DIE_WITHIN.search(heading):
        return found[0]
    fitting = ((die, read(die, labels)) for die in _USUAL if _tidied(header) in ("", "roll"))
    return next((die for die, it in fitting if it and not (it.gaps or it.unreadable)), "")


def read(header: str, labels: Sequence[str]) -> Chances | None:
    """None for an ordinary table, in which most of the first column is something else."""
    labels = list(map(_tidied, labels))
    if die := die_in(header):
        rows = [_each(label, lambda part: _numbers(part, die)) for label in labels]
        outcomes = _d66(rows) if die == (1, 66) else die.numbers
        found = Chances(die, [row & frozenset(outcomes) for row in rows], outcomes)
    else:
        found = Chances(None, [_each(label, _cards) for label in labels], DECK)
        telling = (
            row and re.search("[^-0-9, ]", t) for row, t in zip(found.rows, labels, strict=True)
        )
        if not is_for_cards(header) and not (any(telling) and 2 * len(found.gaps) <= len(DECK)):
            return None
    return found if 2 * len(found.unreadable) <= len(labels) > len(found.unreadable) else None


def evenly(count: int) -> Chances:
    """For a list: a card each if it has 52 items, and otherwise a number each."""
    if count == len(DECK):
        in_order = sorted(DECK, key=lambda card: (card.suit, card.rank % ACE))
        return Chances(None, [frozenset([card]) for card in in_order], DECK)
    die = Die(1, count)
    return Chances(die, [frozenset([number]) for number in die.numbers], die.numbers)


def die_in(header: str) -> Die | None:
    found = _DIE.fullmatch(_tidied(header))
    return Die(int(found[1] or 1), 100 if found[2] == "%" else int(found[2])) if found else None


def is_for_cards(header: str) -> bool:
    return _tidied(header) in ("card", "cards", "draw", "suit", "rank", "colour", "color")


def number_of(text: str, die: Die) -> int:
    """A die with a hundred sides has `00` for its highest, and one with ten has `0`."""
    return int(text) or (die.sides if die.dice == 1 and die.sides % 10 == 0 else 0)


def in_words(outcomes: Sequence[Outcome]) -> str:
    """Such as “3–5 and 9”, or “Q, ♠ and 7♥”."""
    cards = [each for each in outcomes if isinstance(each, Card)]
    names = _card_names(cards) if cards else _runs(n for n in outcomes if isinstance(n, int))
    return listed(names[:_NAMED] + ["more"] * (len(names) > _NAMED))


def _runs(numbers: Iterable[int]) -> list[str]:
    runs = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    ends = ([number for _, number in run] for _, run in runs)
    return [f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in ends]


def _card_names(cards: list[Card]) -> list[str]:
    ranks, suits = Counter(card.rank for card in cards), Counter(card.suit for card in cards)
    names = (
        card.label if ranks[card.rank] == len(Suit)
        else card.suit.symbol if suits[card.suit] == len(RANK_LABELS)
        else str(card)
        for card in cards
    )  # fmt: skip
    return list(dict.fromkeys(names))


def _tidied(label: str) -> str:
    return re.sub(r" ?(?:[-‐‑–—−]+|\.\.+| to ) ?", "-", " ".join(plain(label[:99]).split()))


def _each(label: str, read: Callable[[str], frozenset[Outcome]]) -> frozenset[Outcome]:
    """A label may list several, as `J, Q or K` does."""
    parts = [read(part) for part in re.split(r" ?(?:,? or (?![mhl][oie][rgsw])|[,/;]) ?", label)]
    return frozenset().union(*parts) if all(parts) else frozenset()


def _numbers(part: str, die: Die) -> frozenset[Outcome]:
    if not (found := _NUMBERS.fullmatch(part)):
        return frozenset()
    first = int(found[2]) if found[3] else number_of(found[2], die)
    last = die.numbers[-1] if found[4] else number_of(found[3], die) if found[3] else first
    return frozenset(range(0 if found[1] or found[5] else first, min(last, die.numbers[-1]) + 1))


def _d66(rows: list[frozenset[Outcome]]) -> Sequence[Outcome]:
    """Two dice that are read as tens and units, unless the table has lower numbers."""
    pairs = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
    return range(1, 67) if any(1 in row for row in rows) else pairs


def _cards(part: str) -> frozenset[Outcome]:
    """An Ace is low where a range begins with it, and high where one ends with it."""
    found = _CARDS.fullmatch(re.sub(r"\b(ace|jack|queen|king)s\b", r"\1", part))
    if not found or not any(found.groups()):
        return frozenset()
    first, last = (_RANKS.get(found[group] or "") for group in (2, 4))
    ranks = [first] if first else [11, 12, 13] if found[6] else list(RANK_LABELS)
    if first and last:
        ranks = [ACE, *range(2, last + 1)] if first == ACE else list(range(first, last + 1))
    suits = _suits(found[1] or found[3] or found[5] or "")
    return frozenset(Card(rank, suit) for rank in ranks for suit in suits)


def _suits(word: str) -> list[Suit]:
    if word in ("red", "black"):
        return [suit for suit in Suit if suit.red == (word == "red")]
    return [suit for suit in Suit if find_suit(word) in (suit, None)]
