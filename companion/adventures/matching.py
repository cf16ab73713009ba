"""Which stored note each arriving file is."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from companion.adventures import paths, syntax
from companion.adventures.drafts import Delivery, Draft, digest
from companion.models import Adventure
from companion.text.words import fold


def stored(campaign_id: int) -> list[Any]:
    notes = Adventure.objects.filter(campaign=campaign_id).order_by("pk")
    return list(notes.values_list("pk", "path", "title", "digest", "folder", named=True))


def of(delivery: Delivery, notes: list[Any]) -> dict[Draft, int]:
    """By its path; else one that has none, by its title; else one whose file has moved."""
    drafts = delivery.drafts
    if delivery.is_single:
        ways = ([note for note in notes if not note.path], notes)
        return next(filter(None, (_pairs(drafts, each, _as_single, _title) for each in ways)), {})
    by_path = {note.path: note.pk for note in notes}
    found = {draft: by_path[draft.path] for draft in drafts if draft.path in by_path}
    here = {draft.path for draft in drafts} | delivery.left_out.keys()
    pathless = [note for note in notes if not note.path]
    away = [n for n in notes if n.path and n.path not in here and n.folder in ("", delivery.folder)]
    titles = Counter(_as_single(draft) for draft in drafts if pathless and draft not in found)

    def as_before(draft: Draft) -> str:
        """Before notes had paths, those that shared a title went by their files' names."""
        return (
            fold(paths.title_of(draft.path)) if titles[_as_single(draft)] > 1 else _as_single(draft)
        )

    for among, of_draft, of_note in (
        (pathless, as_before, _title),
        ([note for note in away if note.digest != digest("")], _digest, _digest),
        ([note for note in away if note.folder], _file_name, _file_name),
    ):
        taken, left = set(found.values()), [draft for draft in drafts if draft not in found]
        found |= _pairs(left, [n for n in among if n.pk not in taken], of_draft, of_note)
    return found


def single_title(draft: Draft) -> str:
    """Its first heading if that has one `#`, and else its file's name."""
    return draft.read().title or paths.title_of(draft.path)


def _pairs(
    drafts: list[Draft], notes: list[Any], of_draft: Callable[..., str], of_note: Callable[..., str]
) -> dict[Draft, int]:
    """Where one of each has the same value."""
    theirs = _alone(notes, of_note)
    ours = _alone(drafts, of_draft) if theirs else {}
    return {draft: theirs[value].pk for value, draft in ours.items() if value in theirs}


def _alone(things: Iterable[Any], value_of: Callable[..., str]) -> dict[str, Any]:
    alike = defaultdict(list)
    for thing in things:
        alike[value_of(thing)].append(thing)
    return {value: found[0] for value, found in alike.items() if len(found) == 1}


def _as_single(draft: Draft) -> str:
    return fold(syntax.bare(single_title(draft)))


def _title(note: Any) -> str:
    return fold(syntax.bare(note.title))  # an older title may have tags in it


def _digest(thing: Any) -> str:
    return str(thing.digest)


def _file_name(thing: Any) -> str:
    return fold(posixpath.basename(thing.path))
