"""What every effect must have. Each is `@final`, so that mypy names whatever it lacks."""

from abc import abstractmethod
from typing import TYPE_CHECKING, NamedTuple

from companion.text.line import Line

if TYPE_CHECKING:
    from companion.rules.powers.effects import AnyEffect

Phrase = tuple[str, str]  # a subject (none for an order to the user), and what is said of it


class Subject(NamedTuple):
    """Whom a phrase is about, with the words that agree with them."""

    name: str  # such as “you”, “they” or “one Close foe”
    struck: bool  # by the hit that the power reacts to
    s: str = ""  # the ending of a verb
    be: str = "are"
    have: str = "have"

    @property
    def whom(self) -> str:
        return {"they": "them", "you": "yourself"}.get(self.name, self.name)

    @property
    def their(self) -> str:
        return "your" if self.name == "you" else "their"


class BaseEffect:
    """It is not an `ABC`, whose `isinstance` is slower: the engine matches on effects often."""

    allows_me = True  # An attack's `me` is refused later, with the rule's aim.

    @property
    def draws(self) -> bool:
        """Whether it calls for a draw."""
        return False

    @property
    @abstractmethod
    def verbs(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def examples(self) -> tuple[str, ...]:
        """What could follow a verb: one for each form that the power editor offers."""

    @staticmethod
    @abstractmethod
    def read(line: Line, verb: str) -> "AnyEffect":
        """Reads what follows the verb. Its type shows mypy a class that the union lacks."""

    @abstractmethod
    def __str__(self) -> str:
        """As it is typed."""

    @abstractmethod
    def phrase(self, who: Subject) -> Phrase:
        """In English, spoken to the power's user."""
