"""Finding a file as Obsidian does: by its name or the end of its path, the nearest first."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

from companion import limits
from companion.adventures import syntax
from companion.text.words import loose, tidy

Thing = TypeVar("Thing")


class Index(Generic[Thing]):
    def __init__(self, things: Iterable[tuple[str, Thing]]) -> None:
        self._by_name: dict[str, dict[str, Thing]] = defaultdict(dict)
        for path, thing in things:
            path = loose(path)
            self._by_name[path.rpartition("/")[2]][path] = thing

    def find(self, name: str, origin: str) -> Thing | None:
        """As the file at `origin` means it. If no path ends so, the file's name is enough."""
        name, folder = loose(name).replace("\\", "/"), posixpath.dirname(loose(origin))
        if not (alike := self._by_name.get(name.rpartition("/")[2])):
            return None
        beside = posixpath.normpath(posixpath.join(folder, name))
        for path in (beside, name.lstrip("/") * ("/" in name)):
            if path in alike:
                return alike[path]
        ending = [path for path in alike if f"/{path}".endswith(f"/{name.lstrip('./')}")]
        return alike[min(ending or alike, key=lambda path: _distance(folder, path))]

    def count(self, path: str) -> int:
        """How many files have this one's name."""
        return len(self._by_name.get(loose(path).rpartition("/")[2], ()))


def title_of(path: str) -> str:
    return tidy(syntax.note_name(path))[: limits.LINE] or "Untitled"


def _distance(folder: str, path: str) -> tuple[int, int, str]:
    shared = posixpath.commonprefix([f"{folder}/", path]).count("/")
    return -shared, path.count("/"), path
