"""The files that notes arrive in: one, several, a folder, a zip, or a zip of zips."""

import io
import os
import posixpath
import re
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from functools import cache, partial
from itertools import islice
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple

from companion import limits
from companion.adventures import paths, syntax
from companion.errors import Refused
from companion.text.words import tidy

_MARKDOWN = (".md", ".markdown")
_OF_A_TOOL = re.compile(r"(^|/)(\.[^./]|__MACOSX/)")
_OUTSIDE = re.compile(r"^(/|\.\./|Export-[0-9a-f-]{36}[^/]*/)+")  # the last is Notion's
_IN_MEMORY = 32 * 2**20
_BELOW_A_FILE = 5_000  # files, among which a single note's pictures are looked for


class File(NamedTuple):
    path: str  # within the bundle, with forward slashes
    size: int
    stamp: str  # changes when the file does. Empty where that cannot be told
    open: Callable[[], Any]  # a context manager that gives its stream

    def read(self) -> bytes:
        try:
            with self.open() as stream:
                return bytes(stream.read(self.size))
        except OSError as error:
            raise Refused(f"{self.path} cannot be read: {error.strerror}.") from None


class Bundle(NamedTuple):
    texts: list[File]
    picture: Callable[[str, str], File | None]  # by its name, and the path of the note that has it
    is_single: bool = False  # one note that came by itself, and so has no path
    folder: str = ""  # on this computer


def is_adventure(path: str) -> bool:
    return Path(path).is_dir() or path.lower().endswith((*_MARKDOWN, ".zip"))


@contextmanager
def at(path: Path) -> Iterator[Bundle]:
    """A single file's pictures are looked for in its folder and below."""
    with ExitStack() as opened:
        if path.is_dir():
            root = path.resolve()
            yield _bundle(_on_disk(root, _limited(_walk(root))))._replace(folder=str(root))
        elif _is_zip(path.name):
            yield _bundle(_unzipped([_file(path.parent, path)], opened))
        else:
            root = path.parent.resolve()
            below = cache(lambda: _index(_on_disk(root, islice(_walk(root), _BELOW_A_FILE))))

            def picture(name: str, origin: str) -> File | None:
                return next(iter(_on_disk(root, [root / name])), None) or below().find(name, "")

            yield Bundle([_file(path.parent, path)], picture, is_single=True)


@contextmanager
def of(given: Iterable[tuple[str, IO[bytes]]]) -> Iterator[Bundle]:
    """Uploads, by name. A text file may have any name, if it comes alone."""
    found = [File(name, s.seek(0, io.SEEK_END), "", partial(_rewound, s)) for name, s in given]
    zips = [file for file in found if _is_zip(file.path)]
    loose = [file for file in found if not _is_zip(file.path)]
    texts = [file for file in loose if not syntax.PICTURE.search(file.path)]
    if not zips and not texts:
        raise Refused("Choose the adventure’s .md file along with its pictures.")
    with ExitStack() as opened:
        if not zips and len(texts) == 1:
            yield Bundle(texts, _index(loose).find, is_single=True)
        else:
            yield _bundle(_unzipped(zips, opened) + loose)


def _bundle(found: list[File]) -> Bundle:
    texts = _told_apart(file for file in found if file.path.lower().endswith(_MARKDOWN))
    if not texts:
        raise Refused("There is no .md file in this.")
    if len(texts) > limits.ADVENTURES:
        most = limits.ADVENTURES
        raise Refused(f"This has {len(texts):,} .md files, and a campaign takes {most:,}.")
    return Bundle(texts, _index(found).find)


def _told_apart(texts: Iterable[File]) -> list[File]:
    """Two zips may each have a file at one path."""
    kept: dict[str, File] = {}
    for file in texts:
        path = tidy(file.path)[-limits.PATH + 10 :]
        if path in kept and not (file.stamp and file.stamp == kept[path].stamp):
            stem, extension = posixpath.splitext(path)
            path = f"{stem} ({len(kept) + 1}){extension}"
        kept[path] = file._replace(path=path)
    return list(kept.values())


def _index(found: Iterable[File]) -> paths.Index[File]:
    return paths.Index((file.path, file) for file in found)


def _limited(found: Iterable[Any]) -> list[Any]:
    kept = list(islice(found, limits.ARCHIVE_FILES + 1))
    if len(kept) > limits.ARCHIVE_FILES:
        raise _too_many()
    return kept


def _too_many() -> Refused:
    return Refused(f"A folder or a zip can hold {limits.ARCHIVE_FILES:,} files at most.")


def _rewound(stream: IO[bytes]) -> Any:
    stream.seek(0)
    return nullcontext(stream)


# Folders.


def _walk(root: Path) -> Iterator[Path]:
    """Folders are among what it gives, so that they count towards a limit."""
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if not _OF_A_TOOL.match(f"{name}/"))
        yield Path(folder)
        yield from (Path(folder, name) for name in sorted(names) if not _OF_A_TOOL.match(name))


def _on_disk(root: Path, found: Iterable[Path]) -> list[File]:
    return [_file(root, path) for path in found if _is_within(root, path)]


def _is_within(root: Path, path: Path) -> bool:
    """So that someone else's notes cannot bring in other files of this computer."""
    is_file = os.path.isfile(path)  # noqa: PTH113 - which takes any name without raising
    return is_file and Path(os.path.realpath(path)).is_relative_to(root)


def _file(root: Path, path: Path) -> File:
    name, facts = Path(os.path.relpath(path, root)).as_posix(), path.stat()
    stamp = f"{facts.st_size}-{facts.st_mtime_ns}"
    return File(name, facts.st_size, stamp, partial(path.open, "rb"))


# Zips. They are read where they are.


def _is_zip(path: str) -> bool:
    return path.lower().endswith(".zip")


def _unzipped(zips: list[File], opened: ExitStack) -> list[File]:
    """Without the folder that all of it is in, so that its paths are those of that folder."""
    found = _members(zips, lambda file: opened.enter_context(file.open()))
    if not any(file.path.lower().endswith(_MARKDOWN) for file in found):  # as Notion wraps them
        found = _members([f for f in found if _is_zip(f.path)], partial(_copied, opened))
    tops = {file.path[: file.path.find("/") + 1] for file in found}
    top = tops.pop() if len(tops) == 1 else ""
    return [file._replace(path=file.path.removeprefix(top)) for file in found]


def _copied(opened: ExitStack, inner: File) -> Any:
    """Going back and forth in a packed file would unpack it again each time."""
    copy = opened.enter_context(SpooledTemporaryFile(_IN_MEMORY))  # noqa: SIM115
    with inner.open() as stream:
        shutil.copyfileobj(stream, copy)
    return copy


def _members(zips: list[File], stream_of: Callable[[File], IO[bytes]]) -> list[File]:
    found: list[File] = []
    for file in zips:
        _require_size("A zip", file.size)
        archive = _archive(file, stream_of(file))
        for member in _limited(archive.infolist()):
            if not member.is_dir() and not _OF_A_TOOL.search(path := _path(member)):
                size, opener = member.file_size, partial(_member, archive, member)
                found.append(File(path, size, f"{size}-{member.CRC:x}", opener))
        _require_size("Unpacked, a zip", sum(each.size for each in _limited(found)))
    return found


def _require_size(what: str, size: int) -> None:
    if size > limits.ARCHIVE_BYTES:
        raise Refused(f"{what} can be {limits.ARCHIVE_BYTES >> 20:,} MB at most.")


def _archive(file: File, stream: IO[bytes]) -> zipfile.ZipFile:
    stream.seek(max(file.size - _IN_MEMORY, 0))
    if stream.read().count(b"PK\x01\x02") > 2 * limits.ARCHIVE_FILES:  # too long a list to read
        raise _too_many()
    try:
        return zipfile.ZipFile(stream)
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Refused(f"{file.path} is not a whole zip file.") from None


def _path(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & 0x800:  # macOS writes UTF-8 without saying so
        meant = name.encode("cp437", "replace").decode(errors="replace")
        name = name if "\ufffd" in meant or "?" in meant else meant
    return _OUTSIDE.sub("", posixpath.normpath(name.replace("\\", "/")))


@contextmanager
def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
    try:
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise NotImplementedError  # the others unpack without a bound
        with archive.open(member) as stream:
            yield stream
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        advice = "Zip it again in the ordinary way, with no password."
        raise Refused(f"{member.filename} cannot be unpacked. {advice}") from None
