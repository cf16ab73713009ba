"""A power that fires by itself, and an effect that hurts or heals as a turn opens."""

from companion.engine.fight import economy
from companion.engine.journal.kinds import Kind
from companion.engine.powers import abilities, carrying_out, effects, targeting
from companion.engine.state import health
from companion.engine.steps.base import Automatic
from companion.rules.powers.effects import Hurt, Ongoing
from companion.rules.powers.parser import parse_lasting
from companion.text.line import Line


class Trigger(Automatic):
    name = "trigger"
    needs = ("who", "power")

    def answer(self, line: Line) -> None:
        table, who, power = self.table, self.who, self.step.power
        assert power
        ability = abilities.ability_of(power)
        if not ability.rule or who.is_unfolding or economy.uses_left(power) == 0:
            return
        if (targets := targeting.without_choice(table, who, ability.rule)) != []:
            abilities.fire(table, Kind.POWER, who, ability, targets)


class OngoingEffect(Automatic):
    name = "ongoing"
    needs = ("who", "lasting")

    def answer(self, line: Line) -> None:
        table, who, effect = self.table, self.who, self.step.lasting
        assert effect
        lasting = parse_lasting(effect.line)
        assert isinstance(lasting, Ongoing)
        if isinstance(lasting.effect, Hurt):
            health.hurt(table, who, lasting.effect.amounts, effect.name)
        elif not who.is_unfolding and any(hp.current < hp.maximum for hp in table.health(who)):
            carrying_out.heal(table, who, lasting.effect)
        effects.use_up(table, (each for each in effects.on(table, who) if each is effect))
