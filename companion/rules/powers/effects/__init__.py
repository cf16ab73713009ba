"""What a rule can do. Each effect is one class, and a member of `AnyEffect`."""

# mypy: implicit-reexport
# ruff: noqa: F401

from companion.rules.powers.effects.changes import ConditionChange, Heal, Hurt, Shift
from companion.rules.powers.effects.draws import Attack, Save
from companion.rules.powers.effects.durations import DURATIONS, ROUNDS, Duration
from companion.rules.powers.effects.lasting import BOOSTED, DRAWS, Boost, Lasting, Mark, Taunt
from companion.rules.powers.effects.only_once import Add, Award, Become, OnlyOnce
from companion.rules.powers.effects.syntax import as_typed, quoted

# Refusals and the power editor list the effects in this order.
AnyEffect = Attack | Save | Hurt | Heal | ConditionChange | Lasting | Shift | OnlyOnce
