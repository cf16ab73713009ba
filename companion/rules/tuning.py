"""How the copies of an enemy differ from their bestiary entry."""

import re
from typing import NamedTuple

from companion import limits
from companion.text.words import whole_number

LEAST_HP = 10  # percent
WORDS = re.compile(r"(?i)(?:^| )(?:hp ?([0-9]+) ?%|attack ?([+−-] ?[0-9]+))(?=[ ,]|$)")


class Tuning(NamedTuple):
    hp_percent: int = 100
    attack_change: int = 0

    def __str__(self) -> str:
        return ", ".join(self._parts()).replace("-", "−")

    @property
    def typed(self) -> str:
        """As the end of a command."""
        return "".join(f" {part.lower()}" for part in self._parts())

    def _parts(self) -> list[str]:
        hp = [f"HP {self.hp_percent}%"] * (self.hp_percent != 100)
        return hp + [f"attack {self.attack_change:+}"] * bool(self.attack_change)

    @classmethod
    def read(cls, text: str) -> "Tuning":
        """From such words as `hp 150% attack -1`."""
        found, most = WORDS.findall(text), limits.SHEET_NUMBER
        hp = next((each for each, _ in found if each), "100")
        attack = next((each.replace(" ", "") for _, each in found if each), "0")
        return cls(
            whole_number(hp, "HP, in percent,", LEAST_HP, limits.HP_PERCENT),
            whole_number(attack, "A change of attack", -most, most),
        )
