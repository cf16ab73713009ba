"""Cards joining the pool, and one too many leaving it."""

from companion.engine.campaign import bound_cards
from companion.engine.journal.kinds import Kind
from companion.engine.state import deck, pool
from companion.engine.steps.base import Choice, Prompt, StepKind, one_card
from companion.text.line import Line


class Call(StepKind):
    name = "call"
    from_table_deck = only_a_deal = True
    rule = "power-cards"

    @property
    def summary(self) -> str:
        return f"{self.who}’s Call It"

    def prompt(self) -> Prompt:
        why = "A card from the Table Deck joins the pool."
        return Prompt(f"{self.who}: Call It", why, count=1, unavailable=deck.in_play(self.table))

    def answer(self, line: Line) -> None:
        card = deck.take(self.table, one_card(line))
        text = "{who} Calls It: {card}[{full}, but the pool is full| joins the pool]."
        facts = {"cards": (card,), "full": len(self.table.pool) >= self.table.pool_limit}
        pool.gain(self.table, card, text, Kind.CALL_IT, who=self.who, tone="good", **facts)
        bound_cards.turn_up(self.table, [card])


class Award(StepKind):
    """Only with real cards, which the app never deals unasked."""

    name = "award"
    from_table_deck = only_a_deal = True
    rule = "power-cards"
    needs = ()

    @property
    def summary(self) -> str:
        return "The GM’s award"

    def prompt(self) -> Prompt:
        why = "Draw it from the Table Deck."
        return Prompt("Award a Power Card", why, count=1, unavailable=deck.in_play(self.table))

    def answer(self, line: Line) -> None:
        pool.award(self.table, one_card(line))


class Overflow(StepKind):
    name = "overflow"
    rule = "power-cards"
    needs = ()
    skip_label = ""
    only_a_deal = True  # the new card goes

    @property
    def obsolete(self) -> bool:
        return len(self.table.pool) <= self.table.pool_limit

    @property
    def summary(self) -> str:
        return "The pool’s overflow"

    def prompt(self) -> Prompt:
        cards = self.table.pool
        return Prompt(
            "The pool is over its limit",
            why=f"It holds {self.table.pool_limit}. Discard the new card, or an old one instead.",
            accept=f"Discard {cards[-1].card}",
            choices=tuple(
                Choice(f"Discard {p.card.spoken}", p.card.code, p.card, face_down=p.face_down)
                for p in cards
            ),
        )

    def answer(self, line: Line) -> None:
        card = one_card(line) or self.table.pool[-1].card
        called = pool.called(self.table, pool.find(self.table, card))
        pool.discard(self.table, card)
        text = "The pool is over its limit, and {called} is discarded."
        self.table.say(Kind.OVERFLOW, text, called=called, card=card)
