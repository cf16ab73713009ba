"""What a card is, and the vocabulary from which its text is written."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property


class Kind(StrEnum):
    STARTER = "starter"
    TOOL = "tool"
    ITEM = "item"
    MONSTER = "monster"
    OBSTACLE = "obstacle"
    CURSE = "curse"


class Do(StrEnum):
    KEY = "key"
    DRAW = "draw"
    PEEK = "peek"
    HIDE = "hide"
    BURN = "burn"
    DISCARD = "discard"
    GIFT = "gift"
    ALERT = "alert"
    SHUFFLE = "shuffle"
    CURSE = "curse"
    STOW = "stow"


class Pay(StrEnum):
    ENERGY = "energy"
    STRENGTH = "strength"
    MOVEMENT = "movement"
    LOCK = "lock"
    SACRIFICE = "sacrifice"


DUNGEON_KINDS = (Kind.ITEM, Kind.MONSTER, Kind.OBSTACLE)
# Each effect's wording, and the thing that its amount counts.
WORDING = {
    Do.KEY: ("Key: opens a lock", None),
    Do.DRAW: ("draw {}", "card"),
    Do.PEEK: ("peek at {}", "room"),
    Do.HIDE: ("hide {}", "monster"),
    Do.BURN: ("you may burn {}", "card"),
    Do.DISCARD: ("discard {}", "card"),
    Do.GIFT: ("your rival draws {}", "card"),
    Do.ALERT: ("it is not surprised", None),
    Do.SHUFFLE: ("shuffle the face-down rooms", None),
    Do.CURSE: ("your rival gains {}", "curse"),
    Do.STOW: ("stow {} for next turn", "card"),
}


def counted(amount: int, noun: str) -> str:
    return f"a {noun}" if amount == 1 else f"{amount} {noun}s"


class Closed:
    """Has pydantic refuse a misspelt field, without importing it here."""

    __pydantic_config__ = {"extra": "forbid"}


@dataclass(frozen=True)
class Effect(Closed):
    do: Do
    amount: int = 1

    def __str__(self) -> str:
        wording, noun = WORDING[self.do]
        return wording.format(counted(self.amount, noun)) if noun else wording


@dataclass(frozen=True)
class Cost(Closed):
    pay: Pay
    amount: int = 1

    def __str__(self) -> str:
        if self.pay is Pay.LOCK:
            return "open its lock"
        if self.pay is Pay.SACRIFICE:
            return f"burn {counted(self.amount, 'card')} from your hand"
        return f"spend {self.amount} {self.pay}"


@dataclass(frozen=True, eq=False)  # a game has one object a name, and identity hashes fastest
class Card(Closed):
    name: str
    kind: Kind
    art: str
    copies: int = 1
    movement: int = 0
    strength: int = 0
    gold: int = 0
    sword: bool = False
    trophy: bool = False
    boss: bool = False
    impassable: bool = False
    costs: tuple[Cost, ...] = ()  # any one of them removes the card from its room
    played: tuple[Effect, ...] = ()
    revealed: tuple[Effect, ...] = ()
    removed: tuple[Effect, ...] = ()

    def does(self, do: Do) -> bool:
        return any(effect.do is do for effect in self.played)

    @cached_property
    def gives(self) -> dict[Pay, int]:
        """What the card adds to a payment of each sort."""
        upright = {Pay.MOVEMENT: self.movement, Pay.STRENGTH: self.strength}
        sideways = dict.fromkeys(Pay, int(self.kind is not Kind.TOOL))
        return sideways | upright | {Pay.LOCK: int(self.does(Do.KEY))}

    @property
    def effects(self) -> tuple[Effect, ...]:
        return self.played + self.revealed + self.removed

    @property
    def actions(self) -> tuple[Effect, ...]:
        """What happens when it is played upright. A Key does nothing without a lock."""
        return tuple(effect for effect in self.played if effect.do is not Do.KEY)

    @property
    def text(self) -> list[tuple[str, str]]:
        """Its sentences, each a heading (or none) and the words that follow."""
        lines = [("Impassable.", "")] if self.impassable else []
        lines += [("", f"{str(effect)[0].upper()}{str(effect)[1:]}.") for effect in self.played]
        if self.revealed:
            lines.append(("Revealed:", _joined(self.revealed, ", then ")))
        if self.kind is Kind.OBSTACLE:
            lines.append(("To clear:", _joined(self.costs, " or ")))
        if self.removed:
            lines.append(("Reward:", _joined(self.removed, ", then ")))
        if self.boss:
            lines.append(("", "Its fall ends the game."))
        if self.kind is Kind.CURSE:
            lines.append(("Curse:", "it counts against you until burned."))
        return lines


def _joined(parts: tuple[Effect, ...] | tuple[Cost, ...], word: str) -> str:
    return word.join(map(str, parts)) + "."
