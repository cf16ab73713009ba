"""What is stored. Rows hold facts and constraints; changing them is the job of companion.engine."""

from companion.models.bestiary import BestiaryEntry, Encounter, EncounterLine
from companion.models.bookkeeping import Receipt, Revocation, UndoEntry
from companion.models.campaign import Campaign, PowerCard, Scene, TableDeck
from companion.models.characters import Character, Sheet, SuitHP
from companion.models.conditions import Condition, ConditionKind
from companion.models.journal import GameSession, JournalEntry
from companion.models.powers import Effect, Power, PowerText, Proposal, SavedPower, Use, UseTarget
from companion.models.scars import Scar, ScarEvent
from companion.models.steps import MedicineDraw, Step
from companion.models.story import Clock, Item, Recap, Thread

__all__ = [
    "BestiaryEntry",
    "Campaign",
    "Character",
    "Clock",
    "Condition",
    "ConditionKind",
    "Effect",
    "Encounter",
    "EncounterLine",
    "GameSession",
    "Item",
    "JournalEntry",
    "MedicineDraw",
    "Power",
    "PowerCard",
    "PowerText",
    "Proposal",
    "Recap",
    "Receipt",
    "Revocation",
    "SavedPower",
    "Scar",
    "ScarEvent",
    "Scene",
    "Sheet",
    "Step",
    "SuitHP",
    "TableDeck",
    "Thread",
    "UndoEntry",
    "Use",
    "UseTarget",
]  # fmt: skip
