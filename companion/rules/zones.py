"""Which zone is which, once a line of zones has been edited."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from companion.text.words import loose


def followed(zone: int, old: Sequence[str], new: Sequence[str]) -> int | None:
    """Its place among the new: by its name, or else where a new name has taken its place."""
    before, after = list(map(loose, old)), list(map(loose, new))
    if before[zone] in after:
        return after.index(before[zone])
    for _, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if start <= zone < end:
            gone = [n for n in range(start, end) if before[n] not in after]
            fresh = [n for n in range(new_start, new_end) if after[n] not in before]
            if len(gone) == len(fresh):
                return fresh[gone.index(zone)]
            likeness = {n: SequenceMatcher(None, before[zone], after[n]).ratio() for n in fresh}
            return max(likeness, key=likeness.__getitem__, default=None)
    return None
