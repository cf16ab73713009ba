"""How bad a scar is, and what it does when its card is drawn."""

from enum import IntEnum

from companion.errors import Refused
from companion.rules.amounts import HALF, ONE

UNFOLDING_TURNS = 4


class Severity(IntEnum):
    """Each value is also the Unfolding turn that brings it."""

    MINOR = 1
    MAJOR = 2
    SEVERE = 3
    FATAL = 4

    @property
    def word(self) -> str:
        return self.name.lower()

    @property
    def effect(self) -> str:
        return EFFECTS[self]

    def __str__(self) -> str:
        return self.name.title()


DAMAGE = {Severity.MAJOR: HALF, Severity.SEVERE: ONE}
EFFECTS = {
    Severity.MINOR: "turns a Power Card face-down",
    Severity.MAJOR: "deals ½ damage in its suit",
    Severity.SEVERE: "deals 1 damage in its suit",
    Severity.FATAL: "takes 1 from its suit's maximum for good",
}


def parse_severity(text: str) -> Severity:
    try:
        return Severity[text.strip().upper()]
    except KeyError:
        raise Refused(f"A scar is minor, major, severe or fatal, not “{text}”.") from None
