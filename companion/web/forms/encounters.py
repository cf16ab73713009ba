"""An encounter: who is in it, its zones, and where everyone starts."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from companion import limits
from companion.engine.fight import zones
from companion.errors import Refused
from companion.models import BestiaryEntry, Encounter
from companion.text.words import tidy
from companion.web.forms.base import EditForm, Name, Text, model_field, number


class ZoneNames(Text):
    def clean(self, value: Any) -> str:
        """As text, which is how a form remembers what it was opened with."""
        try:
            return _joined(zones.checked(_split(super().clean(value))))
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


class EnemyFields(NamedTuple):
    entry: BestiaryEntry
    copies: forms.BoundField
    place: forms.BoundField


class EncounterForm(EditForm):
    """Every entry has fields, `beast_ID` and `zone_ID`, but only those in it are shown."""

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
        super().__init__(data, stored)

    def arrange(self) -> None:
        for entry in self.bestiary:
            self.fields[f"beast_{entry.pk}"] = number(most=limits.ENEMIES, label=entry.name)
            place = forms.IntegerField(min_value=0, max_value=limits.ZONES - 1, required=False)
            self.fields[f"zone_{entry.pk}"] = place

    def layout(self) -> list[Any]:
        return ["name"]

    def clean(self) -> None:
        """What sends no zones, as the form once did, leaves them as they are."""
        super().clean()
        unsent = [name for name in self.changes if "zone" in name and name not in self.data]
        for name in unsent:
            del self.changes[name]

    def adjust(self, less: str, more: str) -> None:
        """Take one of an entry out, and put one in, by their ids. A newcomer takes its place."""
        data: Any = self.data
        for pk, by in ((less, -1), (more, 1)):
            if (name := f"beast_{pk}") in self.fields:
                data[name] = str(min(max((self.read(name) or 0) + by, 0), limits.ENEMIES))
        if less and more and f"zone_{more}" not in data:
            data[f"zone_{more}"] = data.get(f"zone_{less}", "")

    def read(self, name: str) -> Any:
        """A field as it is now, before the rest are filled in. None if it is wrong."""
        try:
            return self.fields[name].clean(self[name].value())
        except forms.ValidationError:
            return None

    @property
    def lines(self) -> list[EnemyFields]:
        return [
            EnemyFields(entry, self[f"beast_{entry.pk}"], self[f"zone_{entry.pk}"])
            for entry in self.bestiary
            if self.read(f"beast_{entry.pk}") != 0
        ]

    @property
    def zone_names(self) -> list[str]:
        return _split(self.read("zones") or "")

    @property
    def counts(self) -> dict[int, int]:
        return self._by_entry("beast")

    @property
    def places(self) -> dict[int, int | None]:
        return self._by_entry("zone")

    @property
    def values(self) -> dict[str, Any]:
        values = {name: value for name, value in self.changes.items() if name in self.base_fields}
        return values | ({"zones": self.zone_names} if "zones" in values else {})

    def _by_entry(self, prefix: str) -> dict[int, Any]:
        names = {entry.pk: f"{prefix}_{entry.pk}" for entry in self.bestiary}
        return {pk: self.changes[name] for pk, name in names.items() if name in self.changes}


def _split(text: str) -> list[str]:
    """A name with a comma in it stands in quotes."""
    found = re.findall(r'\s*(?:["“]([^"”]*)["”]\s*(?=,|$)|([^,]+))', text)
    return [name for quoted, bare in found if (name := tidy(quoted or bare))]


def _joined(names: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' if "," in name else name for name in names)
