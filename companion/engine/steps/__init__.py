"""The kinds of step. To add one, write a StepKind with a `name` and import its module here."""

from companion.engine.steps import (
    attacks,
    checks,
    damage,
    medicine,
    pool,
    powers,
    saves,
    scars,
    triggers,
    turns,
    unfolding,
)
from companion.engine.steps.base import KINDS, Choice, Prompt, StepKind, kind_of

__all__ = [
    "KINDS",
    "Choice",
    "Prompt",
    "StepKind",
    "attacks",
    "checks",
    "damage",
    "kind_of",
    "medicine",
    "pool",
    "powers",
    "saves",
    "scars",
    "triggers",
    "turns",
    "unfolding",
]  # fmt: skip
