"""A power's effects one after another, a phase's targets and the fall behind it, and recharging."""

from fractions import Fraction
from typing import Any

from companion.engine.fight import economy
from companion.engine.journal.kinds import Kind
from companion.engine.journal.phrases import crowd, phrase
from companion.engine.powers import abilities, carrying_out, targeting
from companion.engine.powers.targeting import Aimed
from companion.engine.state import deck, health, lookup, scars
from companion.engine.state.validation import require_clear
from companion.engine.steps.base import Automatic, Choice, Prompt, StepKind
from companion.errors import Refused
from companion.models import Character, Use
from companion.rules import draws
from companion.rules.powers import english
from companion.rules.powers.parser import parse_rule
from companion.rules.powers.rule import Rule, Uses
from companion.text.line import Line


class NextEffect(Automatic):
    """It waits behind all that the effect before it set off."""

    name = "effect"
    needs = ("use_id",)

    def answer(self, line: Line) -> None:
        use, number = self.table.get(Use, self.step.use_id), self.step.effect
        if number == len(carrying_out.clauses_of(self.table, self.step)):
            self.table.drop(use)
            return
        carrying_out.carry_out(self.table, use, number)
        self.table.queue(self.name, use=use, effect=number + 1)


class Targets(StepKind):
    name = "targets"
    rule = "powers"
    needs = ("who", "use_id")
    for_player = False

    @property
    def use(self) -> Use:
        return self.table.get(Use, self.step.use_id)

    @property
    def power(self) -> Rule:
        return parse_rule(self.use.rule)

    @property
    def automatic(self) -> bool:
        return targeting.without_choice(self.table, self.who, self.power) is not None

    @property
    def summary(self) -> str:
        return phrase("The targets of {who}’s {power}", who=self.who, power=self.use)

    @property
    def options(self) -> list[tuple[str, str, list[Character]]]:
        """A label, the answer, and whom it picks. The first is the suggestion."""
        table, rule = self.table, self.power
        if targeting.takes_a_zone(table, rule):
            zones = sorted(
                targeting.by_zone(table, self.who, rule).items(), key=lambda z: -len(z[1])
            )
            return [(table.scene.zones[n], table.scene.zones[n], group) for n, group in zones]
        found = targeting.candidates(table, self.who, rule)
        picks = [found[: rule.aim.most or None], *([who] for who in found)]
        picks = picks[1:] if len(picks[0]) == 1 else picks
        return [(crowd(p), ",".join(f"@{who.pk}" for who in p), p) for p in picks]

    def prompt(self) -> Prompt:
        first, *others = self.options
        return Prompt(
            f"Whom does {self.who}’s {self.use.name} target?",
            why=english.describe(self.power),
            accept=f"On {first[0]}",
            choices=tuple(Choice(f"On {label}", answer) for label, answer, _ in others),
        )

    def answer(self, line: Line) -> None:
        table, rule = self.table, self.power
        if line:
            line.take("on")
            aimed = lookup.aimed(table, line, rule)
        else:
            aimed = Aimed([] if self.automatic else self.options[0][2])
        targets, wrong = targeting.choose(table, self.who, rule, aimed)
        if targets:
            forced = require_clear(wrong, line.take("force"))
            text = "{power} targets {target:crowd}."
            table.say(
                Kind.TARGETS, text, who=self.who, power=self.use, target=targets, override=forced
            )
        elif aimed != Aimed([]):
            raise Refused(wrong or "")
        abilities.aim(table, self.use, targets)

    def skip(self) -> None:
        super().skip()
        self.table.drop(self.use)


class Fall(Automatic):
    """A defeat or an Unfolding that has waited for a phase, which may have prevented it."""

    name = "fall"

    @property
    def obsolete(self) -> bool:
        return False

    def answer(self, line: Line) -> None:
        health.check_fall(self.table, self.who, self.step.cause)


class Recharge(StepKind):
    name = "recharge"
    rule = "powers"
    needs = ("who", "power")
    together = only_a_deal = True

    @property
    def uses(self) -> Uses:
        assert self.step.power
        uses = economy.limit_of(self.step.power)
        assert uses
        return uses

    @property
    def obsolete(self) -> bool:
        waiting = self.step.power in economy.to_recharge(self.table, self.who)
        return super().obsolete or self.who.is_unfolding or not waiting

    @property
    def decidable(self) -> bool:
        return True

    @property
    def summary(self) -> str:
        return phrase("The recharge of {who}’s {power}", who=self.who, power=self.step.power)

    def prompt(self) -> Prompt:
        own = draws.action_deck(self.who.out_of_deck)
        good = [card for card in own if card.suit in self.uses.recharging_suits]
        return Prompt(
            phrase("Does {who}’s {power} recharge?", who=self.who, power=self.step.power),
            why=f"One card from their own deck: it comes back if that is {self.uses.recharge}.",
            count=1,
            unavailable=(self.who.out_of_deck,) if self.who.out_of_deck else (),
            chance=Fraction(len(good), len(own)),
        )

    def answer(self, line: Line) -> None:
        cards = deck.draw(self.table, self.who, 1, line.cards())
        self._settle(cards[0].suit in self.uses.recharging_suits, cards=cards)
        scars.meet(self.table, self.who, cards, "in a recharge")

    def decide(self, passed: bool) -> None:
        self._settle(passed, cards=(), override=True)

    def skip(self) -> None:
        assert self.step.power
        super().skip()
        self.step.power.tried = True

    def _settle(self, back: bool, **values: Any) -> None:
        assert self.step.power
        self.step.power.tried = True
        self.step.power.used *= not back
        text = "{who}’s {power} [{success}recharges|stays spent], by [{cards}|the GM’s ruling]."
        values |= {"power": self.step.power, "success": back, "tone": "good" if back else "bad"}
        self.table.say(Kind.RECHARGE, text, who=self.who, **values)
