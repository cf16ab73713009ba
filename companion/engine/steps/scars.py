"""A scar triggering."""

from companion.cards import Card
from companion.engine.journal.kinds import Kind
from companion.engine.state import health, pool, scars
from companion.engine.steps.base import Automatic, Choice, Prompt, StepKind, one_card
from companion.errors import Refused
from companion.rules.amounts import in_suit, show_amount, show_amounts
from companion.rules.scars import DAMAGE, Severity
from companion.text.line import Line


class Trigger(Automatic):
    name = "scar"
    needs = ("who", "cards")

    @property
    def card(self) -> Card:
        return self.step.cards[0]

    @property
    def obsolete(self) -> bool:
        return super().obsolete or self.card not in self.table.scars(self.who)

    @property
    def summary(self) -> str:
        return f"{self.who}’s scar on {self.card}"

    def answer(self, line: Line) -> None:
        table, who, card = self.table, self.who, self.card
        severity = table.scars(who)[card].severity
        scar = f"{severity} Scar on {card}"
        cost = "" if severity is Severity.MINOR else severity.effect
        text = "{who}’s {severity} Scar on {card} triggers[: it {cost}]."
        table.say(Kind.SCAR_TRIGGER, text, who=who, severity=severity, card=card, cost=cost)
        if severity is Severity.MINOR:
            table.queue("flip", who, cards=(card,), during=self.step.during)
            return
        # Recorded first, so that the history has it before any fall that it causes.
        event = scars.record(table, who, card, "triggered", f"Drawn {self.step.during}: ")
        if severity is Severity.FATAL:
            before = table.health(who)
            hp = before[card.suit].scarred()
            event.lost, event.suit = before[card.suit].sheet - hp.sheet, card.suit.value
            health.change_suit(table, who, card.suit, hp)
            event.text += f"the {card.suit} maximum fell to {show_amount(hp.sheet)} for good."
            health.check_fall(table, who, f"The {scar}", before)
        else:
            # Otherwise a Charmed save could call for itself without end.
            repeats = not (self.step.condition and self.step.condition.on_damage)
            amounts = in_suit(card.suit, DAMAGE[severity])
            taken = health.wound(table, who, amounts, f"the {scar}", repeats)
            event.text += f"{show_amounts(taken)} damage."
            event.damage = sum(taken)


class Flip(StepKind):
    name = "flip"
    rule = "scars"
    needs = ("who", "cards")

    @property
    def automatic(self) -> bool:
        return len(self.table.face_up) < 2

    @property
    def summary(self) -> str:
        return f"The Power Card that {self.who}’s scar turns"

    @property
    def suggestion(self) -> Card | None:
        """The card that has fewest others of its suit or rank to make a hand with."""
        cards = self.table.face_up

        def company(card: Card) -> int:
            return sum(other.suit is card.suit or other.rank == card.rank for other in cards)

        return min(cards, key=company, default=None)

    def prompt(self) -> Prompt:
        return Prompt(
            "Turn a Power Card face-down",
            why=f"{self.who} drew the Minor Scar on {self.step.cards[0]}. The table picks.",
            accept=f"Turn {self.suggestion}",
            choices=tuple(
                Choice(f"Turn {card.spoken}", card.code, card) for card in self.table.face_up
            ),
        )

    def answer(self, line: Line) -> None:
        card = one_card(line) or self.suggestion
        if card is None:
            self.table.say(Kind.NO_EFFECT, "No Power Card is face-up, so nothing happens.")
            self._record("no Power Card was face-up.")
            return
        power = pool.find(self.table, card)
        if power.face_down:
            raise Refused(f"{card} is already face-down.")
        power.face_down = True
        pool.say_turned(self.table, power, who=self.who)
        self._record(f"{card} was turned face-down.", turned=True)

    def skip(self) -> None:
        super().skip()
        self._record("the GM let it pass.")

    def _record(self, cost: str, turned: bool = False) -> None:
        text = f"Drawn {self.step.during}: {cost}"
        scars.record(self.table, self.who, self.step.cards[0], "triggered", text, turned=turned)
