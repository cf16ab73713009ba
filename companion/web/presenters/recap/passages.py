"""What takes many lines of the journal, told in a sentence or two."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.engine.journal.phrases import crowd
from companion.text.words import counted, listed


class Paragraph(NamedTuple):
    text: str
    topic: str
    secret: bool = False


@dataclass(eq=False)
class Actor:
    """One character in one form, under the latest name that the audience has heard."""

    name: str = ""
    stem: str = ""

    def __str__(self) -> str:
        return self.name


@dataclass
class Fight:
    """Until it begins, it holds only those who have arrived."""

    arrived: list[Actor] = field(default_factory=list)
    fallen: list[Actor] = field(default_factory=list)
    fled: list[Actor] = field(default_factory=list)
    forms: dict[Actor, Actor] = field(default_factory=dict)  # what each became
    begun: bool = False
    rounds: int | None = None

    @property
    def paragraph(self) -> Paragraph:
        return Paragraph(self._fight() if self.begun else self._meeting(), "fight")

    def _meeting(self) -> str:
        met = f"The party meets {_counted(self.arrived)}." if self.arrived else ""
        return f"{met} {self._losses()}".strip()

    def _fight(self) -> str:
        unannounced = [who for who in self.fallen + self.fled if who not in self.forms.values()]
        everyone = list(dict.fromkeys([*self.arrived, *unannounced]))
        fight = f"A fight with {_counted(everyone)}" if everyone else "A fight"
        end = f"ends after {counted(self.rounds, 'round')}" if self.rounds else "breaks out"
        course = f"{fight} {end}."
        if self.forms:
            course += f" {listed(f'{old} becomes {new}' for old, new in self.forms.items())}."
        if len(set(self.fallen)) == len(everyone) > 1:
            return f"{course} {'Both' if len(everyone) == 2 else 'All'} are defeated."
        return f"{course} {self._losses()}".strip()

    def _losses(self) -> str:
        verb = "are" if len(set(self.fallen)) > 1 else "is"
        fallen = f"{_counted(self.fallen)} {verb} defeated." if self.fallen else ""
        verb = "flee" if len(set(self.fled)) > 1 else "flees"
        return f"{fallen} {_counted(self.fled)} {verb}.".strip() if self.fled else fallen


@dataclass
class Unfolding:
    hero: Actor
    began: bool = False  # in this session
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
class Triggers:
    times: Counter[tuple[Actor, str]] = field(default_factory=Counter)  # by hero and scar

    @property
    def paragraph(self) -> Paragraph:
        often = {1: "", 2: " twice"}
        told = (
            f"{hero}’s {scar} triggers{often.get(n, f' {n} times')}."
            for (hero, scar), n in self.times.items()
        )
        return Paragraph(" ".join(told), "scar")


@dataclass
class Loot:
    things: list[tuple[Actor, str]]

    @property
    def paragraph(self) -> Paragraph:
        """It has one sentence for each hero, or for those who get the same."""
        by_hero: dict[Actor, list[str]] = {}
        for hero, thing in self.things:
            by_hero.setdefault(hero, []).append(thing)
        alike: dict[str, list[str]] = {}
        for hero, things in by_hero.items():
            alike.setdefault(listed(things), []).append(str(hero))
        told = (
            f"{listed(heroes)} {'each get' if heroes[1:] else 'gets'} {things}."
            for things, heroes in alike.items()
        )
        return Paragraph(" ".join(told), "item")


@dataclass
class Sentence:
    """One entry, told in its own words."""

    paragraph: Paragraph


Passage = Fight | Unfolding | Triggers | Loot | Sentence


def _counted(actors: list[Actor]) -> str:
    return crowd(dict.fromkeys(actors), least=2)
