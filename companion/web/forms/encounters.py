"""An encounter: who is in it, its zones, and where everyone starts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from companion import limits
from companion.engine.fight import zones
from companion.errors import Refused
from companion.forecast.figures import WORDS
from companion.models import BestiaryEntry, Encounter
from companion.rules.amounts import Amounts
from companion.rules.tuning import LEAST_HP, Tuning
from companion.rules.zones import followed
from companion.text.words import tidy
from companion.web.forms.base import EditForm, Name, Text, model_field, number


class ZoneNames(Text):
    def clean(self, value: Any) -> str:
        """As text, which is how a form remembers what it was opened with."""
        try:
            return _joined(zones.checked(_split(super().clean(value))))
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


@dataclass(frozen=True)
class Spot:
    """A zone, among the zones as they were when it was chosen. The page carries it along, so
    that no half-typed name loses anyone their place."""

    zone: int
    among: list[str]

    def __str__(self) -> str:
        return f"{self.zone} {_joined(self.among)}"

    @classmethod
    def read(cls, text: str) -> "Spot | None":
        found = re.fullmatch(r"([0-9]) (.+)", text)
        among = _split(found[2])[: limits.ZONES] if found else []
        return cls(int(found[1]), among) if found and int(found[1]) < len(among) else None

    def within(self, names: Sequence[str]) -> int | None:
        return followed(self.zone, self.among, names)


class EnemyFields(NamedTuple):
    entry: BestiaryEntry
    copies: forms.BoundField
    place: forms.BoundField
    tuning: Tuning
    hp: Amounts  # as tuned


class EncounterForm(EditForm):
    """Every entry has fields, `beast_ID`, `zone_ID`, `hp_ID` and `attack_ID`, but only those in
    it are shown."""

    RATINGS = WORDS

    name = Name()
    notes = model_field(Encounter, "notes", rows=2)
    zones = ZoneNames(required=False, help_text="Optional. In a line, such as Gate, Yard, Wall.")
    party_zone = number(most=limits.ZONES - 1)

    def __init__(
        self, data: QueryDict | None, bestiary: Sequence[BestiaryEntry], encounter: Encounter | None
    ) -> None:
        self.bestiary, stored = bestiary, None
        if encounter:
            stored = vars(encounter) | {"zones": _joined(encounter.zones)}
            stored |= {f"beast_{entry.pk}": 0 for entry in bestiary}
            for line in encounter.lines.all():
                stored |= {f"beast_{line.entry_id}": line.count, f"zone_{line.entry_id}": line.zone}
                stored |= dict(zip(_tuning_fields(line.entry_id), line.tuning, strict=True))
        super().__init__(data, stored)
        self.spots: dict[str, Spot] = {}
        if data is None:
            for name in self._place_fields:
                self._pin(name, self.zone_names)
        elif "zones_shown" in data:
            self._follow_zones(_split(str(data["zones_shown"])))

    @property
    def _place_fields(self) -> list[str]:
        return ["party_zone", *(line.place.name for line in self.lines)]

    def _pin(self, name: str, names: list[str]) -> None:
        """Tie someone to the zone that their field has among these."""
        if names:
            self.spots[name] = Spot(_or_usual(name, self.read(name), names), names)

    def _follow_zones(self, shown: list[str]) -> None:
        """The fields count among the zones that were `shown`, and the text may have changed."""
        data: Any = self.data
        names = self.zone_names
        for name in self._place_fields:
            if spot := Spot.read(data.get(f"was_{name}", "")):
                self.spots[name] = spot
            offered = _or_usual(name, spot.within(shown) if spot else None, shown)
            if name in data and _or_usual(name, self.read(name), shown) != offered:
                self._pin(name, shown)
            if name in self.spots:
                zone = _or_usual(name, self.spots[name].within(names), names)
                data[name] = "" if zone == _or_usual(name, None, names) else str(zone)

    def arrange(self) -> None:
        for entry in self.bestiary:
            self.fields[f"beast_{entry.pk}"] = number(most=limits.ENEMIES, label=entry.name)
            place = forms.IntegerField(min_value=0, max_value=limits.ZONES - 1, required=False)
            self.fields[f"zone_{entry.pk}"] = place
            hp, attack = _tuning_fields(entry.pk)
            self.fields[hp] = number(100, LEAST_HP, limits.HP_PERCENT)
            self.fields[attack] = number(least=-limits.SHEET_NUMBER)

    def layout(self) -> list[Any]:
        return ["name"]

    def clean(self) -> None:
        """What sends no zones or tuning, as the form once did, leaves them as they are."""
        super().clean()
        for name in self.changes.keys() - self.data.keys():
            if re.search("zone|hp_|attack_", name):
                del self.changes[name]

    def adjust(self, less: str, more: str) -> None:
        """Take one of an entry out, and put one in, by their ids. A newcomer takes its place."""
        data: Any = self.data
        for pk, by in ((less, -1), (more, 1)):
            if (name := f"beast_{pk}") in self.fields:
                data[name] = str(min(max((self.read(name) or 0) + by, 0), limits.ENEMIES))
        if less and more and f"zone_{more}" not in data:
            data[f"zone_{more}"] = data.get(f"zone_{less}", "")
        if f"zone_{more}" in self.fields.keys() - self.spots.keys():
            self._pin(f"zone_{more}", self.zone_names)

    def read(self, name: str) -> Any:
        """A field as it is now, before the rest are filled in. None if it is wrong."""
        try:
            return self.fields[name].clean(self[name].value())
        except forms.ValidationError:
            return None

    @property
    def lines(self) -> list[EnemyFields]:
        return [self._line(each) for each in self.bestiary if self.read(f"beast_{each.pk}") != 0]

    def _line(self, entry: BestiaryEntry) -> EnemyFields:
        pk, tuning = entry.pk, self._tuning(entry.pk)
        hp = entry.tuned(tuning).hp
        return EnemyFields(entry, self[f"beast_{pk}"], self[f"zone_{pk}"], tuning, hp)

    def _tuning(self, pk: int) -> Tuning:
        hp, attack = map(self.read, _tuning_fields(pk))
        return Tuning(hp or 100, attack or 0)

    @property
    def zone_names(self) -> list[str]:
        return _split(self.read("zones") or "")

    @property
    def carried(self) -> dict[str, str]:
        """The hidden fields that say where everyone was put."""
        spots = {f"was_{name}": str(spot) for name, spot in self.spots.items()}
        return spots | {"zones_shown": _joined(self.zone_names)}

    @property
    def counts(self) -> dict[int, int]:
        return self._by_entry("beast")

    @property
    def places(self) -> dict[int, int | None]:
        return self._by_entry("zone")

    @property
    def tunings(self) -> dict[int, Tuning]:
        return {pk: self._tuning(pk) for pk in self._by_entry("hp") | self._by_entry("attack")}

    @property
    def values(self) -> dict[str, Any]:
        values = {name: value for name, value in self.changes.items() if name in self.base_fields}
        return values | ({"zones": self.zone_names} if "zones" in values else {})

    def _by_entry(self, prefix: str) -> dict[int, Any]:
        names = {entry.pk: f"{prefix}_{entry.pk}" for entry in self.bestiary}
        return {pk: self.changes[name] for pk, name in names.items() if name in self.changes}


def _tuning_fields(pk: int) -> tuple[str, str]:
    return f"hp_{pk}", f"attack_{pk}"


def _or_usual(field: str, zone: int | None, names: Sequence[str]) -> int:
    """Unless they are put elsewhere, the party starts in the first zone and enemies in the last."""
    if zone is not None and zone < len(names):
        return zone
    return 0 if field == "party_zone" else len(names) - 1


def _split(text: str) -> list[str]:
    """A name with a comma in it stands in quotes."""
    found = re.findall(r'\s*(?:["“]([^"”]*)["”]\s*(?=,|$)|([^,]+))', text)
    return [name for quoted, bare in found if (name := tidy(quoted or bare))]


def _joined(names: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' if "," in name else name for name in names)
