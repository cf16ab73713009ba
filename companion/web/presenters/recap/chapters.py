"""A game session's journal, told as a story of scenes."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q

from companion.engine.journal import reading
from companion.engine.journal.kinds import Kind
from companion.models import Character, JournalEntry, Person
from companion.text.links import unlinked
from companion.web.presenters.recap.passages import (
    Actor,
    Fight,
    Loot,
    Paragraph,
    Passage,
    Sentence,
    Triggers,
    Unfolding,
)

_TOPICS = ("scene", "fight", "unfolding", "scar", "note", "hero", "clock", "thread", "item")
_APART = ("note", "thread", "fight", "scar")  # each line of these topics is a paragraph
_UNTOLD = (Kind.SHEET_EDIT, Kind.SESSION_START)  # they can give a hero or the scene a new name
NEEDED = Q(topic__in=_TOPICS) | Q(kind__in=_UNTOLD)


class Chapter(NamedTuple):
    title: str
    paragraphs: list[Paragraph]


def chapters(entries: Iterable[JournalEntry], for_players: bool) -> list[Chapter]:
    """One for each scene. The players' are told from the entries that they were told of."""
    scenes = [_Scene(for_players)]
    for entry in entries:
        if entry.kind == Kind.SESSION_START:
            scenes[-1].title = entry.scene
        elif entry.topic != "scene":
            scenes[-1].hear(entry)
        elif entry.public or not for_players:
            scenes += [_Scene(for_players)] * entry.new_scene
            scenes[-1].title, scenes[-1].announced = entry.scene or "A new scene", True
    return [each for scene in scenes if (each := scene.chapter).paragraphs or scene.stands_empty]


class _Scene:
    """What takes many lines is gathered into one passage, which stands where it began."""

    def __init__(self, for_players: bool) -> None:
        self.for_players, self.title = for_players, ""
        self.announced = self.has_secrets = False
        self.actors: dict[int | str, Actor] = {}
        self.passages: list[Passage] = []
        self.fight: Fight | None = None
        self.unfoldings: dict[Actor, Unfolding] = {}
        self.triggers = Triggers()

    @property
    def chapter(self) -> Chapter:
        told = _run_together(each for each in self.passages if each.paragraph.text)
        words = unlinked if self.for_players else str
        return Chapter(self.title, [each._replace(text=words(each.text)) for each in told])

    @property
    def stands_empty(self) -> bool:
        """A heading alone says where the party went, unless all under it has been kept back."""
        return self.announced and not self.has_secrets

    def hear(self, entry: JournalEntry) -> None:
        who, text = self._cast(entry.those("who")), entry.public if self.for_players else entry.text
        if entry.kind in (Kind.SHEET_EDIT, Kind.ATTENDANCE):
            return
        if not text:
            self.has_secrets = True
        elif entry.topic == "fight" and not _is_of_allies(entry):
            self._of_a_fight(entry, who)
        elif entry.topic == "unfolding" and entry.kind != Kind.REVIVAL:
            for hero in who:
                self._of_an_unfolding(entry, hero)
        elif entry.kind == Kind.SCAR_TRIGGER and who:
            if (who[0], _scar(entry)) not in self.triggers.times:  # never before the scar was got
                self._put_last(self.triggers)
            self.triggers.times[who[0], _scar(entry)] += 1
        elif entry.kind == Kind.ITEM_GAIN:
            self.passages.append(Loot([(hero, _thing(entry)) for hero in who]))
        else:
            secret = entry.secret and not self.for_players
            self.passages.append(Sentence(Paragraph(text, entry.topic, secret)))

    def _cast(self, people: list[Person]) -> list[Actor]:
        """Those whom the audience knows. One whose id was never kept goes by their name."""
        found = []
        for person in people:
            if name := person.public_name if self.for_players else person.name:
                actor = self.actors.setdefault(person.character or name, Actor())
                actor.name, actor.stem = name, person.stem
                found.append(actor)
        return found

    def _put_last(self, passage: Fight | Triggers) -> None:
        self.passages = [*(each for each in self.passages if each is not passage), passage]

    def _of_a_fight(self, entry: JournalEntry, who: list[Actor]) -> None:
        if self.fight is None or (entry.kind == Kind.FIGHT_START and self.fight.begun):
            self.fight = Fight()
            self.passages.append(self.fight)
        fight = self.fight
        match entry.kind:
            case Kind.ARRIVAL | Kind.REVEAL:
                fight.arrived += who
            case Kind.DEFEAT:
                fight.fallen += who
            case Kind.FLIGHT:
                fight.fled += who
            case Kind.FIGHT_START:  # what has happened since the enemies arrived comes first
                self._put_last(fight)
                fight.begun = True
            case Kind.NEW_FORM:  # the old form keeps its name
                self.actors = {key: each for key, each in self.actors.items() if each not in who}
                fight.forms.update(zip(who, self._cast(entry.those("form")), strict=False))
            case Kind.FIGHT_END:
                fight.begun, fight.rounds, self.fight = True, entry.facts.get("rounds"), None

    def _of_an_unfolding(self, entry: JournalEntry, hero: Actor) -> None:
        match entry.kind:
            case Kind.UNFOLDING:
                self.unfoldings.pop(hero, None)
                self._unfolding(hero).began = True
            case Kind.DEEPENING:
                self._unfolding(hero).scar = _scar(entry)
            case Kind.STABILIZED | Kind.UNFOLDED:
                passage, suit = self._unfolding(hero), entry.facts.get("suit")
                passage.outcome = f"is stabilized in {suit}" if suit else "is Unfolded, for good"
                passage.scar = _scar(entry) or passage.scar
                del self.unfoldings[hero]

    def _unfolding(self, hero: Actor) -> Unfolding:
        if hero not in self.unfoldings:
            self.unfoldings[hero] = Unfolding(hero)
            self.passages.append(self.unfoldings[hero])
        return self.unfoldings[hero]


def _is_of_allies(entry: JournalEntry) -> bool:
    """They are not among those fought."""
    comes_or_falls = entry.kind in (Kind.ARRIVAL, Kind.REVEAL, Kind.DEFEAT, Kind.FLIGHT)
    return comes_or_falls and any(who.side == Character.ALLY for who in entry.people)


def _scar(entry: JournalEntry) -> str:
    card, severity = reading.card(entry), reading.severity(entry)
    return f"{severity} Scar on {card}" if card and severity else ""


def _thing(entry: JournalEntry) -> str:
    item, count = entry.facts.get("item"), entry.facts.get("count")
    return f"{item} ×{count}" if count else str(item)


def _run_together(passages: Iterable[Passage]) -> list[Paragraph]:
    """Neighbours of one topic share a paragraph."""
    joined: list[Passage] = []
    for passage in passages:
        last, new = joined[-1] if joined else None, passage.paragraph
        if isinstance(last, Loot) and isinstance(passage, Loot):
            joined[-1] = Loot(last.things + passage.things)
        elif last and new.topic not in _APART and last.paragraph[1:] == new[1:]:
            joined[-1] = Sentence(new._replace(text=f"{last.paragraph.text} {new.text}"))
        else:
            joined.append(passage)
    return [each.paragraph for each in joined]
