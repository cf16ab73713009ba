"""What a new level brings."""

from collections.abc import Mapping, Sequence
from typing import Any

from crispy_forms.layout import Fieldset
from django import forms
from django.http import QueryDict

from companion import limits
from companion.cards import Suit
from companion.engine.campaign import levels
from companion.engine.campaign.levels import Gain
from companion.models import Character, SavedPower
from companion.rules.sheets import ATTRIBUTES, SKILLS, SUITS
from companion.web.forms.base import Amount, EditForm, Text, row


class LevelForm(EditForm):
    was = forms.IntegerField(widget=forms.HiddenInput, required=False)
    new_power = Text(label="or a new power, called", max_length=limits.NAME, required=False)
    other = Text(label="Anything else", max_length=limits.LINE, required=False)

    def __init__(
        self,
        data: QueryDict | None,
        hero: Character,
        powers: Sequence[SavedPower],
        stored: Mapping[str, Any] | None = None,
    ) -> None:
        """`powers` are those of the library that the hero could learn."""
        self.hero, self.powers = hero, {str(power.pk): power for power in powers}
        super().__init__(data, stored)

    def arrange(self) -> None:
        self.fields["was"].initial = self.hero.level
        for suit in Suit:
            self.fields[suit.word] = Amount(label=f"{suit} {suit.word.title()}", required=False)
        self.fields["attribute"] = self._one_more("An attribute", ATTRIBUTES)
        self.fields["skill"] = self._one_more("A skill", list(SKILLS))
        groups: dict[str, list[tuple[str, str]]] = {self.hero.role: []}
        for key, power in self.powers.items():
            groups.setdefault(power.group.title() or "Other", []).append((key, power.name))
        choices = [("", "None"), *(group for group in groups.items() if group[1])]
        self.fields["power"] = forms.ChoiceField(
            label="A power from the library", choices=choices, required=False
        )

    def _one_more(self, label: str, names: Sequence[str]) -> forms.ChoiceField:
        now = {name: self.without_the_level(name) for name in names}
        choices = [(name, f"{name.title()} {n} → {n + 1}") for name, n in now.items()]
        return forms.ChoiceField(label=label, choices=[("", "None"), *choices], required=False)

    def without_the_level(self, name: str) -> int:
        return self.hero.modifier(name)

    @property
    def title(self) -> str:
        return f"What does level {self.hero.level + 1} bring?"

    def id_prefix(self) -> str:
        return "gain"

    def layout(self) -> list[Any]:
        hp = Fieldset("More maximum HP", row(*SUITS), css_class="minor")
        pairs = row("attribute", "skill", "power", "new_power", style="fields pairs")
        return [*self.fields.keys() & {"was"}, Fieldset(self.title, hp, pairs, "other")]

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("was") not in (None, self.hero.level):
            self.data["was"] = self.hero.level  # type: ignore[index]
            raise forms.ValidationError(
                f"Since you opened this, the level was changed to {self.hero.level}. "
                "Save again to add one more."
            )

    @property
    def gain(self) -> Gain:
        typed = self.stored | self.changes
        return Gain(
            tuple(typed[suit] for suit in SUITS),
            tuple(filter(None, (typed["attribute"], typed["skill"]))),
            self.powers.get(typed["power"]),
            typed["new_power"],
            typed["other"],
        )


class ChoiceForm(LevelForm):
    """A player's, for a level that the hero has reached."""

    def arrange(self) -> None:
        super().arrange()
        del self.fields["was"]

    @property
    def title(self) -> str:
        return f"What would you like level {levels.owed(self.hero)} to bring?"


class CorrectionForm(LevelForm):
    """It opens with what an earlier level brought."""

    def __init__(
        self,
        data: QueryDict | None,
        hero: Character,
        powers: Sequence[SavedPower],
        level: int,
        old: Gain,
    ) -> None:
        self.level, self.old = level, old
        stored = dict(zip(SUITS, old.hp, strict=True)) | {
            "attribute": next((name for name in old.numbers if name in ATTRIBUTES), ""),
            "skill": next((name for name in old.numbers if name in SKILLS), ""),
            "power": str(old.power.pk) if old.power else "",
            "new_power": old.new_power,
            "other": old.other,
        }
        super().__init__(data, hero, [*filter(None, [old.power]), *powers], stored)

    def arrange(self) -> None:
        super().arrange()
        del self.fields["was"]
        self.fields["other"].help_text = "Words here change nothing else on the sheet."

    def without_the_level(self, name: str) -> int:
        return max(self.hero.modifier(name) - (name in self.old.numbers), 0)

    @property
    def title(self) -> str:
        return f"What should level {self.level} have brought?"
