"""One attack a turn, on any foe who is still fighting."""

from companion.engine.fight import moves
from companion.engine.fight.moves import Move
from companion.engine.powers.targeting import same_side
from companion.engine.table import Table
from companion.engine.tactics import tempers
from companion.models import Character


def plan(table: Table, who: Character) -> tuple[Move, ...]:
    if tempers.would_flee(table, who):
        return (Move("flee"),)
    if not who.major_spent and not who.is_unfolding and (foes := foes_of(table, who)):
        attack = Move("attack", targets=(table.rng.choice(foes),))
        if not moves.obstacle(table, who, attack):
            return (attack,)
    return (Move("next"),)


def foes_of(table: Table, who: Character) -> list[Character]:
    return [each for each in table.order if not each.is_unfolding and not same_side(who, each)]
