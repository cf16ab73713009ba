"""What a rule can do. Each effect is one class, and a member of `AnyEffect`."""

# mypy: implicit-reexport
# ruff: noqa: F401

from companion.rules.powers.effects.changes import (
    ConditionChange,
    Grant,
    Heal,
    Hurt,
    Retarget,
    Shift,
    Switch,
)
from companion.rules.powers.effects.draws import Attack, Save
from companion.rules.powers.effects.durations import DURATIONS, ROUNDS, SAVE, Duration
from companion.rules.powers.effects.lasting import (
    BOOSTED,
    DRAWS,
    Boost,
    Daze,
    Lasting,
    Mark,
    Ongoing,
    Resist,
    Shield,
    Taunt,
)
from companion.rules.powers.effects.only_once import Add, Award, Become, OnlyOnce, PoolChange, Tick
from companion.rules.powers.effects.syntax import as_typed, quoted

Change = Hurt | Heal | ConditionChange | Shift | Switch | Grant | Retarget
# Refusals and the power editor list the effects in this order.
AnyEffect = Attack | Save | Hurt | Heal | ConditionChange | Lasting | Change | OnlyOnce
