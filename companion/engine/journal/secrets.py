"""The one place that says what players may know of an entry, a phrase or a value."""

from hashlib import blake2b
from typing import Any, NamedTuple

from companion.engine.journal.kinds import Kind
from companion.engine.journal.phrases import Clue, Phrase, fill
from companion.models import Campaign, Character, Clock, Effect, Power, PowerCard, Use
from companion.text.links import unlinked

UNSEEN_POWER = "Unseen Power"

_GM_ONLY = {
    *(Kind.NOTE, Kind.THREAD, Kind.THREAD_DONE, Kind.SHEET_EDIT, Kind.HIDDEN_ORDER),
    *(Kind.PREP, Kind.REMARK, Kind.REDO_LOST, Kind.BACKUP_FAILED),
    *(Kind.DEALT, Kind.BINDING, Kind.BOUND_CARD),
}
_NUMBERS = {Kind.NUMBER_SET, Kind.LEVEL, Kind.TERMS}  # of anyone but a hero, they are the GM's
_HP = {Kind.DAMAGE, Kind.CORRECTION, Kind.HEALING, Kind.WEAR}  # they add up to an enemy's HP


class _Alias(NamedTuple):
    """An enemy whom players know by another number."""

    name: str
    stem: str

    def __str__(self) -> str:
        return self.name


def told(campaign: Campaign, kind: Kind, said: Phrase) -> str:
    """What players are told of an entry, if anything. It is about the values called `who` and
    `effect`, so it is withheld with either, even where its words do not name them."""
    who: Any = said.values.get("who")
    subjects = filter(None, [who, said.values.get("effect")])
    if kind in _GM_ONLY or any(known(each) is None for each in subjects):
        return ""
    if kind in _NUMBERS and not who.is_hero:
        return ""
    if kind in _HP and who.is_enemy and campaign.enemy_hp != Campaign.EnemyHP.EXACT:
        return ""
    return unlinked(for_players(said)) if kind is Kind.PUBLIC_NOTE else for_players(said)


def for_players(value: object) -> str:
    """A phrase or a name in their words. Empty if it is a secret."""
    return str(known(value) or "")


def known(value: Any) -> Any:
    """A value as players know it, or None. It is the very same object if nothing is kept back."""
    match value:
        case Character():
            if value.hidden or value.alias:
                return None if value.hidden else _Alias(value.alias, value.stem)
            return value
        case Phrase():
            whole = all(known(each) is each for each in value.values.values())
            return value if whole else fill(value.template, value.values, known)
        case list():
            seen = [each for each in map(known, value) if each is not None]
            return value if seen == value else seen or None
        case Clue():
            shown = None if any(map(is_secret, value.to)) else known(value.value)
            return value if shown is value.value else shown
        case Effect() if value.unseen and is_in_sight(value):
            return UNSEEN_POWER
    return None if is_secret(value) else value


def is_secret(value: Any) -> bool:
    """Whether players are kept from it, or from any part of it."""
    match value:
        case Phrase():
            return any(map(is_secret, value.values.values()))
        case str() | int() | None:
            return False
        case list():
            return any(map(is_secret, value))
        case Clue():
            return any(map(is_secret, [value.value, *value.to]))
        case Character() | Clock():
            return value.hidden
        case Use():
            return value.user.hidden
        case Power():  # on a sheet. Its use is seen by all
            return not value.owner.is_hero
        case Effect():
            return value.unseen or not is_in_sight(value)
        case PowerCard():
            return value.face_down
    return False


def handle(campaign: Campaign, thing: Character | PowerCard | str) -> int:
    """What a phone's buttons call a row or a name. Gaps in ids would count the hidden."""
    seed = f"{campaign.created} {thing if isinstance(thing, str) else thing.pk}"
    return int.from_bytes(blake2b(seed.encode(), digest_size=5).digest())


def is_in_sight(effect: Effect) -> bool:
    """Players know of what is on their side, and of what their side has done."""
    theirs = not effect.holder.is_enemy or bool(effect.user and not effect.user.is_enemy)
    return theirs and not effect.holder.hidden
