"""A game session's journal, told as a story of scenes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from companion.adventures.syntax import unlinked
from companion.models import JournalEntry
from companion.text.words import listed
from companion.web.presenters.recap import comings

TOPICS = ("scene", "fight", "unfolding", "scar", "note", "hero", "clock", "thread", "item")

_FIGHT_ENDS = re.compile(r"The fight ends after (.+)\.")
_BECOMES = re.compile(r"(.+) becomes (.+)\.")
_FALLS = re.compile(r"(.+?) begins to Unfold: .*")
_DEEPENS = re.compile(r"Unfolding, turn .: (.+)’s scar on (\S+) (?:stays|is now) (\w+)\.")
_OUTCOME = re.compile(r"(.+?) (is stabilized in \w+|is Unfolded, for good)\..*")
_STAYS = re.compile(r"The (\w+ Scar on \S+) stays\.")
_TRIGGERS = re.compile(r"(.+ Scar on \S+) triggers(: .*)?\.")
_ATTENDANCE = (" is at the table.", " is absent tonight.")


class Paragraph(NamedTuple):
    text: str
    topic: str
    secret: bool = False


class Chapter(NamedTuple):
    title: str
    paragraphs: list[Paragraph]


@dataclass
class _Fight:
    """Until it begins, only those who have arrived."""

    names: list[str] = field(default_factory=list)
    fallen: list[str] = field(default_factory=list)
    forms: dict[str, str] = field(default_factory=dict)  # what each became
    begun: bool = False
    length: str = ""

    @property
    def paragraph(self) -> Paragraph:
        return Paragraph(self._fight() if self.begun else self._meeting(), "fight")

    def _meeting(self) -> str:
        met = f"The party meets {comings.grouped(self.names)}." if self.names else ""
        return f"{met} {self._losses()}".strip()

    def _fight(self) -> str:
        unannounced = [name for name in self.fallen if name not in self.forms.values()]
        everyone = dict.fromkeys([*self.names, *unannounced])
        fight = f"A fight with {comings.grouped(everyone)}" if everyone else "A fight"
        course = f"{fight} ends after {self.length}." if self.length else f"{fight} breaks out."
        if self.forms:
            course += f" {listed(f'{old} becomes {new}' for old, new in self.forms.items())}."
        if len(set(self.fallen)) == len(everyone) > 1:
            return f"{course} {'Both' if len(everyone) == 2 else 'All'} are defeated."
        return f"{course} {self._losses()}".strip()

    def _losses(self) -> str:
        verb = "are" if len(set(self.fallen)) > 1 else "is"
        return f"{comings.grouped(self.fallen)} {verb} defeated." if self.fallen else ""


@dataclass
class _Unfolding:
    hero: str
    began: bool = False  # and not in an earlier session
    scar: str = ""
    outcome: str = ""

    @property
    def paragraph(self) -> Paragraph:
        scar = f", with a {self.scar}" if self.scar else ""
        fall = f"{self.hero} begins to Unfold" if self.began else ""
        end = f"{self.hero} {self.outcome}" if self.outcome else ""
        told = ". ".join(filter(None, [fall, end])) or f"{self.hero} goes on Unfolding"
        return Paragraph(f"{told}{scar}.", "unfolding")


@dataclass
class _Triggers:
    times: Counter[str] = field(default_factory=Counter)

    @property
    def paragraph(self) -> Paragraph:
        often = {1: "", 2: " twice"}
        told = (f"{scar} triggers{often.get(n, f' {n} times')}." for scar, n in self.times.items())
        return Paragraph(" ".join(told), "scar")


class _Scene:
    """What takes many lines is gathered into one passage, which stands where it began."""

    def __init__(self, title: str = "") -> None:
        self.title = title
        self.passages: list[Paragraph | _Fight | _Unfolding | _Triggers] = []
        self.fight: _Fight | None = None
        self.unfoldings: dict[str, _Unfolding] = {}
        self.triggers = _Triggers()

    @property
    def chapter(self) -> Chapter:
        told = (each if isinstance(each, Paragraph) else each.paragraph for each in self.passages)
        return Chapter(self.title, _run_together(each for each in told if each.text))

    def hear(self, topic: str, text: str, secret: bool) -> None:
        if topic == "fight" and not comings.is_of_allies(text):
            self._of_a_fight(text)
        elif topic == "unfolding" and not text.endswith(" is revived."):
            self._of_an_unfolding(text)
        elif topic == "scar" and (scar := _TRIGGERS.fullmatch(text)):
            if scar[1] not in self.triggers.times:  # never before the scar was got
                self._put_last(self.triggers)
            self.triggers.times[scar[1]] += 1
        elif not (topic == "hero" and text.endswith(_ATTENDANCE)):
            self.passages.append(Paragraph(text, topic, secret))

    def _put_last(self, passage: _Fight | _Triggers) -> None:
        self.passages = [*(each for each in self.passages if each is not passage), passage]

    def _of_a_fight(self, text: str) -> None:
        begins = text == "A fight begins."
        if self.fight is None or (begins and self.fight.begun):
            self.passages.append(new := _Fight())
            self.fight = new
        fight = self.fight
        fight.names += comings.arrived(text)
        fight.fallen += comings.defeated(text)
        if begins:  # what happened since the enemies arrived comes first
            self._put_last(fight)
            fight.begun = True
        elif change := _BECOMES.fullmatch(text):
            fight.forms[change[1]] = change[2]
        elif ends := _FIGHT_ENDS.fullmatch(text):
            fight.begun, fight.length, self.fight = True, ends[1], None

    def _of_an_unfolding(self, text: str) -> None:
        if found := _FALLS.fullmatch(text):
            self.unfoldings.pop(found[1], None)
            self._unfolding(found[1]).began = True
        elif found := _DEEPENS.fullmatch(text):
            self._unfolding(found[1]).scar = f"{found[3]} Scar on {found[2]}"
        elif found := _OUTCOME.fullmatch(text):
            unfolding, stays = self._unfolding(found[1]), _STAYS.search(text)
            unfolding.outcome = found[2]
            unfolding.scar = stays[1] if stays else unfolding.scar
            del self.unfoldings[found[1]]

    def _unfolding(self, hero: str) -> _Unfolding:
        if hero not in self.unfoldings:
            self.unfoldings[hero] = _Unfolding(hero)
            self.passages.append(self.unfoldings[hero])
        return self.unfoldings[hero]


def chapters(entries: Iterable[JournalEntry], for_players: bool) -> list[Chapter]:
    """One for each scene. The players' are told from what they were told, and nothing else."""
    scenes = [_Scene()]
    for entry in entries:
        text = entry.public if for_players else entry.text
        if text and entry.topic == "scene":
            scenes += [_Scene()] * entry.new_scene
            scenes[-1].title = entry.scene or "A new scene"
        elif text and entry.topic in TOPICS:
            scenes[-1].hear(entry.topic, unlinked(text), entry.secret and not for_players)
    return [each for scene in scenes if (each := scene.chapter).title or each.paragraphs]


def _run_together(paragraphs: Iterable[Paragraph]) -> list[Paragraph]:
    """Short sentences of one topic share a paragraph. Fights, scars and notes keep their own."""
    joined: list[Paragraph] = []
    for (topic, secret), alike in groupby(paragraphs, key=lambda each: each[1:]):
        if topic in ("note", "thread", "fight", "scar"):
            joined += alike
        else:
            sentences = [each.text for each in alike]
            text = _loot(sentences) if topic == "item" else " ".join(sentences)
            joined.append(Paragraph(text, topic, secret))
    return joined


def _loot(sentences: Iterable[str]) -> str:
    """One sentence for each hero."""
    things = defaultdict(list)
    for sentence in sentences:
        hero, _, thing = sentence.removesuffix(".").partition(" gets ")
        things[hero].append(thing)
    return " ".join(f"{hero} gets {listed(got)}." for hero, got in things.items())
