"""A campaign as it stands now: what every action is handed, and every screen shows."""

import re
from collections.abc import Iterable
from operator import attrgetter
from random import Random, SystemRandom
from typing import Any

from companion.cards import Card, Suit
from companion.models import (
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
from companion.play import sql
from companion.play.rows import Rows
from companion.rules.health import HP
from companion.rules.payments import pool_limit
from companion.words import natural


class Table(Rows):
    def __init__(self, campaign_id: int, rng: Random | None = None) -> None:
        with sql.reading():
            super().__init__(campaign_id)
            latest = sql.layout(GameSession).select(
                "campaign_id = %s ORDER BY number DESC LIMIT 1", campaign_id
            )
        self.last_session = self.track(latest[0]) if latest else None
        [self.scene] = self.all(Scene)
        [self.deck] = self.all(TableDeck)
        self.rng = rng or SystemRandom()
        self.said: list[JournalEntry] = []
        self.label = ""  # names the undo, where the first sentence said would not do
        self.go_to_front()

    def reconnect(self) -> None:
        super().reconnect()
        self._suits = {(row.character_id, row.suit): row for row in self.all(SuitHP)}

    @property
    def session(self) -> GameSession | None:
        """The game session that is open."""
        return self.last_session if self.last_session and not self.last_session.ended else None

    # Who is here.

    @property
    def characters(self) -> list[Character]:
        """In turn order while there are turns; otherwise heroes, allies and enemies by name."""
        if self.scene.round:
            return sorted(self.all(Character), key=attrgetter("place", "id"))
        return sorted(self.all(Character), key=_at_rest)

    @property
    def heroes(self) -> list[Character]:
        return [each for each in self.characters if each.is_hero]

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
        return [self._suits[character.pk, suit].hp for suit in Suit]

    def set_health(self, character: Character, health: Iterable[HP]) -> None:
        for suit, hp in zip(Suit, health, strict=True):
            key = character.pk, suit.value
            if key not in self._suits:
                self._suits[key] = self.add(SuitHP, character=character, suit=suit.value)
            row = self._suits[key]
            row.current, row.maximum, row.sheet = hp

    def conditions(self, character: Character) -> list[Condition]:
        held = [each for each in self.all(Condition) if each.character_id == character.pk]
        return sorted(held, key=lambda each: each.kind_id)

    def condition(self, character: Character, kind: ConditionKind) -> Condition | None:
        return next((each for each in self.conditions(character) if each.kind is kind), None)

    def scars(self, hero: Character) -> dict[Card, Scar]:
        return {scar.card: scar for scar in self.all(Scar) if scar.hero_id == hero.pk}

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

    # What is due.

    @property
    def steps(self) -> list[Step]:
        return sorted(self.all(Step), key=lambda step: -step.behind)

    def queue(self, kind: str, who: Character | None = None, **facts: Any) -> Step:
        """Put a step before those that were waiting, and after others set off with it."""
        for step in self.all(Step):
            if step.behind >= self._fresh:
                step.behind += 1
        return self.add(Step, kind=kind, who=who, behind=self._fresh, **facts)

    def go_to_front(self) -> None:
        """What is queued from now on comes before everything queued so far."""
        self._fresh = 0
        for step in reversed(self.steps):
            step.behind = self._fresh
            self._fresh += 1

    # The journal.

    def say(
        self, text: str, *about: Character | None, public: str | None = None, **details: Any
    ) -> JournalEntry:
        """Write in the journal. Name in `about` everyone whom the sentence could give away,
        its subject first. If one is hidden, players get `public` instead, or nothing."""
        named = [each for each in about if each]
        if named and named[0].hidden:
            public = None
        secret = details.pop("secret", False) or any(each.hidden for each in named)
        heroes = [each.pk for each in named if each.is_hero][:2]
        self.said.append(
            self.add(
                JournalEntry,
                text=text,
                public=with_aliases((public or "") if secret else text, named),
                secret=secret,
                session_id=self.session.pk if self.session else None,
                **dict(zip(("hero_id", "other_hero_id"), heroes, strict=False)),
                **details,
            )
        )
        return self.said[-1]

    def unsay(self) -> None:
        """Leave out of the journal what this action has said so far."""
        while self.said:
            self.drop(self.said.pop())


def with_aliases(text: str, characters: Iterable[Character]) -> str:
    """The text with the names that players know."""
    names = {each.name: each.public_name for each in characters if not each.hidden}
    if all(name == alias for name, alias in names.items()):
        return text
    pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(pattern, lambda found: names[found[0]], text)


def _at_rest(character: Character) -> tuple[Any, ...]:
    rank = Character.KINDS.index(character.kind)
    return (rank, character.pk) if character.is_hero else (rank, natural(character.name))
