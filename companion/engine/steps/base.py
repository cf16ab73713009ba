"""What every kind of step can say and do."""

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, NamedTuple

from companion.cards import Card, Suit
from companion.engine.journal.kinds import Kind
from companion.engine.state import deck
from companion.engine.state.deck import Holder
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, Step
from companion.rules.amounts import Amounts
from companion.text.line import Line

KINDS: dict[str, type["StepKind"]] = {}


class Choice(NamedTuple):
    """One button, and the answer that it gives."""

    label: str
    answer: str
    card: Card | None = None
    suit: Suit | None = None
    face_down: bool = False


class HelperRow(NamedTuple):
    name: str
    draws: int
    by_suit: tuple[tuple[Card, ...], ...] | None  # None until they have drawn


@dataclass(frozen=True)
class Prompt:
    """What the screen shows for a step."""

    title: str
    why: str = ""
    warning: str = ""
    accept: str = "Deal"  # the button that gives no answer, and so takes the suggestion
    count: int = 0  # of real cards that could be entered instead
    unavailable: tuple[Card, ...] = ()
    terms: str = ""
    reasons: tuple[str, ...] = ()  # where each extra card or hand came from
    against: Card | None = None
    ranks: tuple[int, ...] = ()  # that succeed
    chance: Fraction | None = None
    choices: tuple[Choice, ...] = ()
    amounts: Amounts | None = None
    helpers: tuple[HelperRow, ...] = ()
    open_suits: tuple[Suit, ...] = ()
    face_down: int = 0  # Unfolding cards

    suits = tuple(Suit)

    @property
    def dramatic(self) -> bool:
        return bool(self.face_down or self.helpers)

    @property
    def by_suit(self) -> list[tuple[Suit, int]]:
        return list(zip(Suit, self.amounts or (), strict=False))


class StepKind:
    """The step has left the queue by the time `answer`, `decide` or `skip` is called."""

    name: ClassVar[str]
    rule: ClassVar[str] = ""  # its place in the rules reference
    needs: ClassVar[tuple[str, ...]] = ("who",)  # facts without which the step makes no sense
    for_player: ClassVar[bool] = True  # the player of `who` may answer it
    player_may_skip: ClassVar[bool] = False  # because skipping is a choice here, not an override
    together: ClassVar[bool] = False  # several in a row may be drawn at once
    from_table_deck: ClassVar[bool] = False
    only_a_deal: ClassVar[bool] = False  # nobody decides anything in it, or wants to draw it
    skip_label: ClassVar[str] = "Skip"  # empty if it must be answered

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            KINDS[cls.name] = cls

    def __init__(self, table: Table, step: Step) -> None:
        self.table, self.step = table, step

    @property
    def who(self) -> Character:
        assert self.step.who
        return self.step.who

    @property
    def automatic(self) -> bool:
        """Answered by the app as soon as it is due."""
        return False

    @property
    def is_routine(self) -> bool:
        """Answered by the app at the quick pace."""
        return self.only_a_deal and self.app_deals

    @property
    def app_deals(self) -> bool:
        return not self.table.campaign.real_cards and self.can_be_dealt

    @property
    def can_be_dealt(self) -> bool:
        """A card of the Table Deck cannot, while all of them are in play."""
        return not self.from_table_deck or deck.cards_left(self.table) > 0

    @property
    def decidable(self) -> bool:
        """Whether the GM can rule it passed or failed."""
        return False

    @property
    def obsolete(self) -> bool:
        """Whether it has lost its point."""
        return self.step.who is not None and not self.who.in_play

    @property
    def summary(self) -> str:
        """A few words for the list of what comes next. Like a prompt's, they must be a `phrase`
        if they can name an enemy or a power."""
        return ""

    @property
    def known_as(self) -> str:
        """Its kind in `run --json`."""
        return self.name

    def goes_with(self, first: "StepKind") -> bool:
        """Whether it can be drawn at the same time as the step that is due."""
        return self.together and type(self) is type(first) and not self.lacking()

    def is_of_one_move_with(self, first: "StepKind") -> bool:
        """Of the same kind, and parts of the same power or group attack."""
        heading = self.step.heading_id
        return type(self) is type(first) and bool(heading) and heading == first.step.heading_id

    def holder(self) -> Holder | None:
        """Whose Target Card the step needs."""
        return None

    def lacking(self) -> Holder | None:
        holder = self.holder()
        return holder if holder and not holder.target else None

    def prompt(self) -> Prompt:
        raise NotImplementedError

    def answer(self, line: Line) -> None:
        """An empty line deals, or takes the suggestion."""
        raise NotImplementedError

    def decide(self, passed: bool) -> None:
        raise Refused(f"{self.summary} is not something that passes or fails.")

    def decide_one(self, passed: bool) -> None:
        """For a step whose `decide` also settles those that go with it."""
        self.decide(passed)

    def skip(self) -> None:
        if not self.skip_label:
            raise Refused(f"{self.summary} cannot be skipped: it needs an answer.")
        text = "Skipped: {step}."
        self.table.say(Kind.SKIP, text, who=self.step.who, step=self.summary, override=True)


class Automatic(StepKind):
    """Something that must wait its turn in the queue, but asks nothing."""

    @property
    def automatic(self) -> bool:
        return True


def kind_of(table: Table, step: Step) -> StepKind:
    return KINDS[step.kind](table, step)


def one_card(line: Line) -> Card | None:
    cards = line.cards()
    if len(cards) > 1:
        raise Refused(f"This takes 1 card, not {len(cards)}.")
    return cards[0] if cards else None
