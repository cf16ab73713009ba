"""What an old text's headings and buttons are in a new one, so that the table keeps its place."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby, product

from companion.adventures import syntax
from companion.adventures.documents import Document, Part

_ALIKE = 0.5  # the share of their words that two sections have in common, to be the same one
_MOST_PAIRS = 40_000


def headings(old: Document, old_text: str, new: Document, new_text: str) -> dict[str, str]:
    """From old anchors to new, for those that differ: by the words under them, then by place."""
    gone = [part for part in old.parts if not new.part(part.anchor)]
    added = [part for part in new.parts if not old.part(part.anchor)]
    found: dict[str, str] = {}
    if 0 < len(gone) * len(added) <= _MOST_PAIRS:
        before, after = _words(old.parts, old_text), _words(new.parts, new_text)
        pairs = product((part.anchor for part in gone), (part.anchor for part in added))
        rated = ((_likeness(before[was], after[now]), was, now) for was, now in pairs)
        for _, was, now in sorted((r for r in rated if r[0] >= _ALIKE), key=lambda r: -r[0]):
            if was not in found and now not in found.values():
                found[was] = now
    return found | _by_place(old, new, found)


def buttons(
    old: Document, new: Document, used: Collection[str], renamed: Mapping[str, str]
) -> dict[str, str]:
    """From the keys of used buttons to their new keys. Those that are gone are left out."""
    fresh = defaultdict(list)
    for button in new.buttons.values():
        if button.key not in old.buttons:
            fresh[button.what].append(button)
    found = {key: key for key in new.buttons}
    for button in old.buttons.values():
        if button.key not in new.buttons and (alike := fresh[button.what]):
            anchor = renamed.get(button.anchor, button.anchor)
            same = next((each for each in alike if each.anchor == anchor), alike[0])
            alike.remove(same)
            found[button.key] = same.key
    return {key: found[key] for key in used if key in found}


def _words(parts: Sequence[Part], text: str) -> dict[str, set[str]]:
    lines = syntax.lines(text)
    ends = [*(part.line for part in parts[1:]), len(lines)]
    return {
        part.anchor: set(" ".join(lines[part.line + 1 : end]).split())
        for part, end in zip(parts, ends, strict=True)
    }


def _likeness(one: set[str], other: set[str]) -> float:
    return len(one & other) / (len(one | other) or 1)


def _by_place(old: Document, new: Document, found: Mapping[str, str]) -> dict[str, str]:
    """Where as many have gone as have come between two headings that are known."""
    before = [found.get(part.anchor, part.anchor) for part in old.parts]
    after = [part.anchor for part in new.parts]
    known = set(before) & set(after)
    gaps, renamed = _gaps(after, known), dict[str, str]()
    for previous, gone in _gaps(before, known).items():
        if len(gone) == len(added := gaps.get(previous, [])):
            renamed |= dict(zip(gone, added, strict=True))
    return renamed


def _gaps(anchors: Sequence[str], known: Collection[str]) -> dict[str, list[str]]:
    """The runs of those that are not known, by the one that each follows."""
    gaps, previous = {}, ""
    for is_known, run in groupby(anchors, known.__contains__):
        if is_known:
            *_, previous = run
        else:
            gaps[previous] = list(run)
    return gaps
