"""What is stored. Rows hold facts and constraints; changing them is the job of companion.engine."""

from companion.models.adventures import Adventure, Bookmark, Heading, Picture, Showing, UsedButton
from companion.models.applicants import Applicant
from companion.models.bestiary import BestiaryEntry, Encounter, EncounterLine
from companion.models.bookkeeping import Receipt, Revocation, UndoEntry
from companion.models.campaign import Campaign, PowerCard, Scene, TableDeck
from companion.models.characters import Character, Sheet, SuitHP
from companion.models.conditions import Condition, ConditionKind
from companion.models.facts import Person
from companion.models.journal import GameSession, JournalEntry
from companion.models.powers import Effect, Power, PowerText, Proposal, SavedPower, Use, UseTarget
from companion.models.rosters import RosterRecord
from companion.models.scars import Scar, ScarEvent
from companion.models.steps import MedicineDraw, Step
from companion.models.story import BoundCard, Clock, Item, Recap, Thread

__all__ = [
    "Adventure",
    "Applicant",
    "BestiaryEntry",
    "Bookmark",
    "BoundCard",
    "Campaign",
    "Character",
    "Clock",
    "Condition",
    "ConditionKind",
    "Effect",
    "Encounter",
    "EncounterLine",
    "GameSession",
    "Heading",
    "Item",
    "JournalEntry",
    "MedicineDraw",
    "Person",
    "Picture",
    "Power",
    "PowerCard",
    "PowerText",
    "Proposal",
    "Recap",
    "Receipt",
    "Revocation",
    "RosterRecord",
    "SavedPower",
    "Scar",
    "ScarEvent",
    "Scene",
    "Sheet",
    "Showing",
    "Step",
    "SuitHP",
    "TableDeck",
    "Thread",
    "UndoEntry",
    "Use",
    "UseTarget",
    "UsedButton",
]  # fmt: skip
