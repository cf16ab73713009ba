"""Adventures as they arrive: a file, several, a folder or a zip. Nothing is unpacked to disk."""

import io
import os
import posixpath
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from companion import limits
from companion.adventures import documents, pictures, syntax
from companion.errors import Refused
from companion.text import files as text_files
from companion.text.words import fold, tidy

_MARKDOWN = (".md", ".markdown")
_MOST_BYTES = 4 * limits.ADVENTURE + 4  # of one text, in any encoding


class File(NamedTuple):
    path: str  # within the bundle, with forward slashes
    size: int
    read: Callable[[], bytes]


class Draft(NamedTuple):
    """One adventure, with the pictures that came with it, by the names that its text gives."""

    title: str
    text: str
    pictures: dict[str, pictures.Scaled]
    unreadable: dict[str, str]  # why, for the pictures that are none
    file: str = ""  # to name in a problem, where several came together
    is_unicode: bool = True


class _Empty(Refused):
    """Alone it is a mistake, but any vault has a few notes that were never written."""


def is_adventure(path: str) -> bool:
    return Path(path).is_dir() or path.lower().endswith((*_MARKDOWN, ".zip"))


def from_path(path: Path) -> list[Draft]:
    """A single file's pictures are looked for in its folder and below."""
    if path.is_dir():
        return _drafts(_limited(_walk(path)))
    file = _on_disk(path.parent, path)
    if path.suffix.lower() == ".zip":
        return _drafts(_unzipped(file))
    below = cache(lambda: _index(list(islice(_walk(path.parent), limits.ARCHIVE_FILES))))
    return [_draft(file, lambda _, name: _beside(path.parent, name) or _find(below(), "", name))]


def from_files(given: Iterable[tuple[str, bytes]]) -> list[Draft]:
    """Uploads, by name. A text file may have any name, if it comes alone."""
    found = [File(name, len(data), partial(bytes, data)) for name, data in given]
    if len(found) == 1 and not found[0].path.lower().endswith(".zip"):
        if syntax.PICTURE.search(found[0].path):
            raise Refused("Choose the adventure’s .md file along with its pictures.")
        return [_draft(found[0], lambda *_: None)]
    return _drafts(_limited(each for file in found for each in _opened(file)))


def _drafts(found: list[File]) -> list[Draft]:
    texts = [file for file in found if file.path.lower().endswith(_MARKDOWN)]
    texts.sort(key=lambda file: (-file.path.count("/"), file.size))  # the main one last, to be open
    if not texts:
        raise Refused("There is no .md file in this.")
    if len(texts) > limits.ADVENTURES:
        raise Refused(f"This has {len(texts)} .md files, and a campaign takes {limits.ADVENTURES}.")
    if sum(text.size for text in texts) > 4 * limits.ADVENTURES_TEXT:
        raise Refused(f"A campaign’s adventures can be {limits.ADVENTURES_TEXT:,} characters.")
    find, scaled, drafts = partial(_find, _index(found)), dict[str, pictures.Scaled](), []
    for text in texts:
        with suppress(_Empty):
            drafts.append(_draft(text, find, scaled, several=len(texts) > 1))
    if not drafts:
        raise Refused("Every .md file in this is empty.")
    return _told_apart(drafts)


def _told_apart(drafts: list[Draft]) -> list[Draft]:
    """Notes made from one template all begin with its heading, so they go by their files."""
    titles = Counter(fold(draft.title) for draft in drafts)
    return [
        d._replace(title=_file_title(d.file)) if titles[fold(d.title)] > 1 else d for d in drafts
    ]


def _file_title(path: str) -> str:
    return tidy(syntax.note_name(path))[: limits.LINE] or "Untitled"


def _index(found: list[File]) -> dict[str, File]:
    """Obsidian names a picture by its file alone, wherever in the vault it is."""
    index = {fold(posixpath.basename(file.path)): file for file in found}
    return index | {fold(file.path): file for file in found}


def _find(index: dict[str, File], folder: str, name: str) -> File | None:
    paths = (posixpath.normpath(posixpath.join(folder, name)), name, posixpath.basename(name))
    return next((index[path] for path in map(fold, paths) if path in index), None)


def _draft(
    file: File,
    find: Callable[[str, str], File | None],
    scaled: dict[str, pictures.Scaled] | None = None,
    several: bool = False,
) -> Draft:
    name = posixpath.basename(file.path) if several else ""
    try:
        text, is_unicode = _text(file)
        document = documents.read_new(text)
    except Refused as refusal:
        kind = _Empty if isinstance(refusal, _Empty) else Refused
        raise kind(f"{name}: {refusal}" if name else str(refusal)) from None
    draft = Draft(document.title or _file_title(file.path), text, {}, {}, name, is_unicode)
    for wanted in document.files:
        if picture := find(posixpath.dirname(file.path), wanted.replace("\\", "/")):
            try:
                draft.pictures[wanted] = _scale(picture, {} if scaled is None else scaled)
            except pictures.TooLarge:
                raise
            except Refused as refusal:
                draft.unreadable[wanted] = str(refusal)
    return draft


def _text(file: File) -> text_files.Decoded:
    if file.size > _MOST_BYTES:
        raise Refused(f"An adventure can be {limits.ADVENTURE:,} characters at most.")
    if (data := file.read()).startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise Refused("This is a word processor’s own format. Save it as Markdown or plain text.")
    if not (decoded := text_files.read(data)).text.strip():
        raise _Empty("This file is empty.")
    return decoded


def _scale(file: File, done: dict[str, pictures.Scaled]) -> pictures.Scaled:
    if file.path not in done:
        name = posixpath.basename(file.path)
        pictures.require_size(name, file.size)
        done[file.path] = pictures.scale(name, file.read())
        if sum(len(each.data) for each in done.values()) > limits.PICTURES_BYTES:
            most = limits.PICTURES_BYTES >> 20
            raise pictures.TooLarge(f"Scaled down, a campaign’s pictures can be {most} MB in all.")
    return done[file.path]


def _limited(found: Iterable[File]) -> list[File]:
    """Without what an editor or a system keeps for itself."""
    kept = []
    for count, file in enumerate(found, 1):
        if count > limits.ARCHIVE_FILES:
            raise Refused(f"A folder or a zip can hold {limits.ARCHIVE_FILES:,} files at most.")
        if not re.search(r"(^|/)(\.[^./]|__MACOSX/)", file.path):
            kept.append(file)
    return kept


def _walk(root: Path) -> Iterator[File]:
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = (Path(folder, name) for name in sorted(names))
        yield from (_on_disk(root, path) for path in paths if _is_within(root, path))


def _beside(root: Path, name: str) -> File | None:
    path = root / name
    return _on_disk(root, path) if _is_within(root, path) else None


def _is_within(root: Path, path: Path) -> bool:
    """So that someone else's adventure cannot bring in other files of this computer."""
    inside = Path(os.path.realpath(path)).is_relative_to(root.resolve())
    return inside and os.path.isfile(path)  # noqa: PTH113 - which takes any name without raising


def _on_disk(root: Path, path: Path) -> File:
    return File(path.relative_to(root).as_posix(), path.stat().st_size, path.read_bytes)


def _opened(file: File) -> list[File]:
    return _unzipped(file) if file.path.lower().endswith(".zip") else [file]


def _unzipped(file: File, inner: bool = False) -> list[File]:
    if file.size > limits.UPLOAD_BYTES:
        raise Refused(f"A file can be {limits.UPLOAD_BYTES >> 20} MB at most.")
    data = file.read()
    if data.count(b"PK\x01\x02") > 2 * limits.ARCHIVE_FILES:  # listing them would take long
        raise Refused(f"A folder or a zip can hold {limits.ARCHIVE_FILES:,} files at most.")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Refused(f"{file.path} is not a whole zip file.") from None
    members = [member for member in archive.infolist() if not member.is_dir()]
    if sum(member.file_size for member in members) > limits.ARCHIVE_BYTES:
        raise Refused(f"Unpacked, a zip can be {limits.ARCHIVE_BYTES >> 20} MB at most.")
    found = _limited(File(_path(m), m.file_size, partial(_member, archive, m)) for m in members)
    if len(found) == 1 and found[0].path.lower().endswith(".zip") and not inner:
        return _unzipped(found[0], inner=True)  # as Notion wraps its exports
    return found


def _path(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & 0x800:  # macOS writes UTF-8 without saying so
        meant = name.encode("cp437", "replace").decode(errors="replace")
        name = name if "\ufffd" in meant or "?" in meant else meant
    return posixpath.normpath(name.replace("\\", "/"))


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise NotImplementedError  # the others unpack without a bound
        with archive.open(member) as stream:
            return stream.read(member.file_size)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        advice = "Zip it again in the ordinary way, with no password."
        raise Refused(f"{member.filename} cannot be unpacked. {advice}") from None
