"""A campaign's pictures. They are kept outside undo, and only the GM's word deletes one."""

from collections.abc import Collection

from django.db.models import QuerySet, Sum
from django.db.models.functions import Length

from companion import limits
from companion.errors import Refused
from companion.models import BestiaryEntry, Bookmark, Character, Picture
from companion.store import versions
from companion.store.transactions import writing


def of(campaign_id: int) -> QuerySet[Picture]:
    return Picture.objects.filter(campaign_id=campaign_id)


def total_bytes(campaign_id: int) -> int:
    return of(campaign_id).aggregate(total=Sum(Length("data")))["total"] or 0


def no_room() -> str:
    return (
        f"A campaign has room for {limits.PICTURES:,} pictures, of "
        f"{limits.PICTURES_BYTES >> 20} MB in all. Delete some under Adventures, Pictures."
    )


def keep(campaign_id: int, key: str, name: str, data: bytes) -> None:
    with writing():
        if of(campaign_id).filter(key=key).exists():
            return
        full = total_bytes(campaign_id) + len(data) > limits.PICTURES_BYTES
        if full or of(campaign_id).count() >= limits.PICTURES:
            raise Refused(no_room())
        Picture.objects.create(campaign_id=campaign_id, key=key, name=name, data=data)


def delete(campaign_id: int, keys: Collection[str]) -> None:
    """They go for good. Whatever names one of them goes without, until it is brought in again."""
    with writing():
        of(campaign_id).filter(key__in=keys).only("pk").delete()
        for model in (Character, BestiaryEntry):
            model.objects.filter(campaign=campaign_id, portrait__in=keys).update(portrait="")
        marks = Bookmark.objects.filter(campaign=campaign_id)
        marks.filter(shown__picture__in=keys).update(shown=None)
        marks.update(version=versions.advance(campaign_id))
