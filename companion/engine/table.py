"""A campaign as it stands now: what every action is handed, and every screen shows."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from datetime import datetime
from operator import attrgetter
from random import Random, SystemRandom
from typing import Any

from django.db import models

from companion.cards import Card, Suit
from companion.engine.journal import entries
from companion.engine.journal.kinds import Kind
from companion.engine.journal.phrases import phrase
from companion.engine.state.rows import Ids, Records, Rows, no_records
from companion.models import (
    Adventure,
    Character,
    Condition,
    ConditionKind,
    GameSession,
    JournalEntry,
    PowerCard,
    Scar,
    Scene,
    Step,
    SuitHP,
    TableDeck,
)
from companion.rules.health import HP
from companion.rules.payments import pool_limit
from companion.text.words import natural

_IN_TURN = attrgetter("place", "id")
_BEHIND = attrgetter("behind")
_KIND = attrgetter("kind_id")
_SUITS = range(len(Suit))
_UNSAID = phrase("")
_SMALLEST_POOL = pool_limit(1)


class Table(Rows):
    keeps_facts = True  # A forecast's fights have no players to tell, and no recap.
    keeps_words = True  # And hardly any of them is read.
    note: Adventure | None = None  # the one whose button is being pressed

    def __init__(
        self,
        rows: Iterable[models.Model],
        ids: Ids,
        clock: Callable[[], datetime],
        rng: Random,
        records: Records = no_records,
    ) -> None:
        """`rows` has the campaign, its live rows and its latest game session, and may have more."""
        super().__init__(rows, ids, records)
        self.clock, self.rng = clock, rng
        [self.scene] = self.all(Scene)
        [self.deck] = self.all(TableDeck)
        self.last_session = max(self.all(GameSession), key=attrgetter("number"), default=None)
        self._index_suits()
        self.begin_action()

    def copy(self) -> "Table":
        """One that shares nothing with this, and if seeded would deal the same cards."""
        rng = self.rng if isinstance(self.rng, SystemRandom) else copy(self.rng)  # it has no state
        twin = Table(self.copied_rows(), self.ids.copy(), self.clock, rng, self.records)
        twin.dropped |= self.dropped
        return twin

    def begin_action(self) -> None:
        self.said: list[JournalEntry] = []
        self.began = self.clock()  # All its lines have this time, which tells them from the next's.
        self.label = ""  # names the undo, where the first sentence said would not do
        self.wants_backup = False  # which the store makes after the commit
        self.adds_to_list = False  # of what just happened, where an action would start it afresh
        self.preparing = False  # in an adventure's prep block, where names are the bestiary's
        self.heading: int | None = None  # the journal line that what is said now belongs under
        self.go_to_front()

    def reconnect(self) -> None:
        super().reconnect()
        self._index_suits()

    def _index_suits(self) -> None:
        self._suits = {(row.character_id, row.suit): row for row in self.all(SuitHP)}

    @property
    def session(self) -> GameSession | None:
        """The game session that is open."""
        return self.last_session if self.last_session and not self.last_session.ended else None

    @property
    def hurried(self) -> bool:
        """Whether the app answers the steps that hold no decision."""
        return self.campaign.is_quick or bool(self.scene.auto)

    # Who is here.

    @property
    def characters(self) -> list[Character]:
        """In turn order while there are turns; otherwise heroes, allies and enemies by name."""
        if self.scene.round:
            return sorted(self._rows[Character].values(), key=_IN_TURN)
        return sorted(self.all(Character), key=_at_rest)

    @property
    def heroes(self) -> list[Character]:
        return [each for each in self.characters if each.kind == Character.HERO]

    @property
    def company(self) -> list[Character]:
        """The heroes who are still in the campaign, present or not."""
        return [h for h in self.heroes if not h.retired and h.status != Character.UNFOLDED]

    @property
    def party(self) -> list[Character]:
        """The heroes who are present."""
        return [hero for hero in self.heroes if hero.in_play]

    @property
    def others(self) -> list[Character]:
        """Enemies and allies."""
        return [each for each in self.characters if not each.is_hero]

    @property
    def order(self) -> list[Character]:
        """Those who take turns."""
        if not self.scene.fighting:
            return self.party
        return [each for each in self.characters if each.in_play]

    @property
    def unfolding(self) -> list[Character]:
        return [hero for hero in self.party if hero.is_unfolding]

    # What they have.

    def health(self, character: Character) -> list[HP]:
        pk, rows = character.id, self._suits
        return [rows[pk, suit].hp for suit in _SUITS]

    def set_health(self, character: Character, health: Iterable[HP]) -> None:
        for suit, hp in zip(_SUITS, health, strict=True):
            key = character.id, suit
            if key not in self._suits:
                self._suits[key] = self.add(SuitHP, character=character, suit=suit)
            row = self._suits[key]
            row.current, row.maximum, row.sheet = hp

    def conditions(self, character: Character) -> list[Condition]:
        held = self.of(character, Condition, "character_id")
        held.sort(key=_KIND)
        return held

    def condition(self, character: Character, kind: ConditionKind) -> Condition | None:
        return next((each for each in self.conditions(character) if each.kind is kind), None)

    def scars(self, hero: Character) -> dict[Card, Scar]:
        return {scar.card: scar for scar in self.of(hero, Scar, "hero_id")}

    # The pool.

    @property
    def pool(self) -> list[PowerCard]:
        return self.all(PowerCard)

    @property
    def face_up(self) -> list[Card]:
        return [power.card for power in self.pool if not power.face_down]

    @property
    def level(self) -> int:
        return self.campaign.table_level or max((hero.level for hero in self.company), default=1)

    @property
    def pool_limit(self) -> int:
        return pool_limit(self.level)

    @property
    def pool_overflows(self) -> bool:
        """It is asked after every step, so the table's level is left alone while it can be."""
        size = len(self._rows[PowerCard])
        return size > _SMALLEST_POOL and size > self.pool_limit

    # What is due.

    @property
    def steps(self) -> list[Step]:
        return sorted(self._rows[Step].values(), key=_BEHIND, reverse=True)

    def queue(self, kind: str, who: Character | None = None, **facts: Any) -> Step:
        """Put a step before those that were waiting, and after others set off with it."""
        for step in self.all(Step):
            if step.behind >= self._fresh:
                step.behind += 1
        heading = None if facts.get("of_turn") else self.heading
        return self.add(Step, kind=kind, who=who, behind=self._fresh, heading_id=heading, **facts)

    def postpone(self, step: Step, after: Step) -> None:
        queue = [each for each in self.steps if each is not step]
        queue.insert(queue.index(after) + 1, step)
        for behind, each in enumerate(reversed(queue)):
            each.behind = behind

    def go_to_front(self) -> None:
        """What is queued from now on comes before everything queued so far."""
        steps = self.steps
        self._fresh = len(steps)
        for behind, step in enumerate(reversed(steps)):
            step.behind = behind

    # The journal.

    def say(
        self, kind: Kind, template: str, /, tone: str = "", override: bool = False, **values: object
    ) -> JournalEntry:
        """Write in the journal, once for every audience. `journal.phrases` has the template's form.
        The values become the entry's facts, whether or not the template uses them."""
        session, said = self.session, phrase(template, **values) if self.keeps_words else _UNSAID
        entry = self.add(
            JournalEntry,
            at=self.began,
            heading_id=self.heading,
            session_id=session.id if session else None,
            tone=tone,
            override=override,
            **entries.words_of(kind, said),
            **entries.facts_of(self.campaign, kind, said) if self.keeps_facts else {},
        )
        self.said.append(entry)
        return entry

    @contextmanager
    def under(self, heading: JournalEntry) -> Iterator[None]:
        """What is said or queued within this, and all that follows from it, is a part of that."""
        heading.heading_id, outer, self.heading = None, self.heading, heading.pk
        yield
        self.heading = outer

    def last_said(self, **where: Any) -> JournalEntry | None:
        """The journal's newest entry with these values, from before this action."""
        here = (row for row in self.all(JournalEntry) if where.items() <= row.__dict__.items())
        earlier = [row for row in here if row not in self.said]
        found = [*self.records(JournalEntry, where, newest=True), *earlier]
        return max(found, key=attrgetter("pk"), default=None)

    def unsay(self, after: int = 0) -> None:
        """Leave out of the journal what this action has said so far, but for its first lines."""
        while len(self.said) > after:
            self.drop(self.said.pop())


def _at_rest(character: Character) -> tuple[Any, ...]:
    rank = Character.KINDS.index(character.kind)
    return (rank, character.pk) if character.is_hero else (rank, natural(character.name))
