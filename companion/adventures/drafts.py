"""A bundle's notes, read and with their pictures scaled. This is the slow part of an import,
so it is done before the write lock is taken, and not at all for what has not changed."""

import hashlib
import io
import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import IO, Any, NamedTuple

from companion import limits
from companion.adventures import bundles, documents, paths, pictures
from companion.adventures.bundles import Bundle, File
from companion.adventures.pictures import Scaled
from companion.engine.campaign.adventures import key
from companion.errors import Refused
from companion.models import Adventure
from companion.store import pictures as stored
from companion.text import files as text_files
from companion.text.words import tidy

Progress = Callable[[int, int], object]  # told how many notes are read, and of how many

_MOST_BYTES = 4 * limits.ADVENTURE + 4  # of one text, in any encoding
_FIRST_HEADING = re.compile(r"(?s)(?:---\r?\n.*?\n---\r?\n)?\s*# +([^\r\n]+)")
_ABOUT_THE_FOLDER = re.compile(r"(?i)(licen[cs]e|changelog|contributing)\.|Preparation for ")
_PREP = re.compile(r"(?i)(```|~~~)\s*prep")


class _TooLong(Refused):
    """It stops a whole import, where a note with any other fault is left out."""


@dataclass(eq=False)
class Draft:
    path: str
    text: str
    is_unicode: bool = True
    headed: bool | None = None  # as `documents.read` takes it
    pictures: dict[str, Scaled] = field(default_factory=dict)  # by their names in it
    left_out: dict[str, str] = field(default_factory=dict)  # why, for other pictures
    stamps: dict[str, str] = field(default_factory=dict)
    document: documents.Document | None = None

    @cached_property
    def digest(self) -> str:
        return digest(self.text)

    @property
    def has_prep(self) -> bool:
        return bool(_PREP.search(self.text))

    def read(self, headed: bool | None = None) -> documents.Document:
        """As it was read before, unless that is not as `headed` says."""
        known = self.document
        if not known or (known.title and headed not in (None, known.headed)):
            headed = self.headed if headed is None else headed
            known = self.document = documents.read_new(self.text, headed).without_tokens()
        return known


class Delivery(NamedTuple):
    drafts: list[Draft]
    left_out: dict[str, str]  # why, by path
    is_single: bool
    folder: str


def digest(text: str) -> str:
    """Line ends make no difference, since a browser sends its own."""
    data = text.replace("\r\n", "\n").replace("\r", "\n").encode(errors="replace")
    return hashlib.sha256(data).hexdigest()[:16]


def from_path(
    path: Path, campaign_id: int = 0, progress: Progress | None = None, apart: bool = False
) -> Delivery:
    """With `apart`, a folder that would replace notes of another is filed under its own name."""
    with bundles.at(path) as bundle:
        top = _top(bundle, campaign_id, apart) if bundle.folder else ""
        texts = [file._replace(path=top + file.path) for file in bundle.texts]

        def picture(name: str, origin: str) -> File | None:
            return bundle.picture(name, origin.removeprefix(top))

        return _read(bundle._replace(texts=texts, picture=picture), campaign_id, progress)


def _top(bundle: Bundle, campaign_id: int, apart: bool) -> str:
    top, here = f"{tidy(Path(bundle.folder).name)}/", {file.path for file in bundle.texts}
    homes = (
        dict(Adventure.objects.filter(campaign=campaign_id).values_list("path", "folder"))
        if campaign_id
        else {}
    )
    if own := [path for path, home in homes.items() if home == bundle.folder]:
        return top if all(path.startswith(top) and path not in here for path in own) else ""
    others = {homes[path] for path in here if homes.get(path)}
    return top if apart and any(Path(other).is_dir() for other in others) else ""


def from_files(
    given: Iterable[tuple[str, bytes | IO[bytes]]],
    campaign_id: int = 0,
    progress: Progress | None = None,
) -> Delivery:
    streams = ((name, io.BytesIO(it) if isinstance(it, bytes) else it) for name, it in given)
    with bundles.of(streams) as bundle:
        return _read(bundle, campaign_id, progress)


def first_heading(text: str) -> str:
    """Of a text that opens with one `#`, found without parsing."""
    return found[1].strip(" #") if (found := _FIRST_HEADING.match(text)) else ""


def _read(bundle: Bundle, campaign_id: int, progress: Progress | None) -> Delivery:
    delivery = Delivery([], {}, bundle.is_single, bundle.folder)
    drafts = _texts(bundle, delivery.left_out)
    if not any(draft.text.strip() for draft in drafts):
        every = "This file is" if bundle.is_single else "Every .md file in this is"
        raise Refused("\n".join(delivery.left_out.values()) or f"{every} empty.")
    _choose_headings(drafts, bundle.is_single)
    known = {} if bundle.is_single else _known(campaign_id)
    album = _Album(bundle, campaign_id)
    for done, draft in enumerate(drafts):
        if progress:
            progress(done, len(drafts))
        try:
            _prepare(draft, known.get(draft.path), album)
            delivery.drafts.append(draft)
        except Refused as refusal:
            _leave_out(bundle, draft.path, refusal, delivery.left_out)
    if not delivery.drafts:
        raise Refused("\n".join(list(delivery.left_out.values())[:20]))
    return delivery


def _texts(bundle: Bundle, left_out: dict[str, str]) -> list[Draft]:
    """The largest at the top of the folder comes last, to be the one that is opened."""
    drafts, room = [], limits.ADVENTURES_TEXT
    for file in sorted(bundle.texts, key=_prominence):
        try:
            drafts.append(Draft(file.path, *_text(file)))
            room -= len(drafts[-1].text)
        except Refused as refusal:
            _leave_out(bundle, file.path, refusal, left_out)
        if room < 0:
            raise Refused(f"A campaign’s notes can be {limits.ADVENTURES_TEXT:,} characters.")
    return drafts


def _prominence(file: File) -> tuple[bool, int, int]:
    return not _ABOUT_THE_FOLDER.match(file.path), -file.path.count("/"), file.size


def _text(file: File) -> text_files.Decoded:
    too_long = _TooLong(f"A note can be {limits.ADVENTURE:,} characters at most.")
    if file.size > _MOST_BYTES:
        raise too_long
    if (data := file.read()).startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise Refused("This is a PDF, or a word processor’s own format. Save it as Markdown.")
    if len((decoded := text_files.read(data)).text) > limits.ADVENTURE:
        raise too_long
    return decoded


def _leave_out(bundle: Bundle, path: str, refusal: Refused, left_out: dict[str, str]) -> None:
    if len(bundle.texts) == 1:
        raise refusal
    if isinstance(refusal, _TooLong):
        raise Refused(f"{path}: {refusal}")
    left_out[path] = f"{path} is left out. {refusal}"


def _choose_headings(drafts: list[Draft], is_single: bool) -> None:
    """Notes made from one template all open with its heading, so that is no title of theirs."""
    headings = [key(first_heading(draft.text)) for draft in drafts]
    shared = Counter(filter(None, headings))
    for draft, heading in zip(drafts, headings, strict=True):
        if is_single:
            draft.headed = True
        elif shared[heading] > 1 and heading != key(paths.title_of(draft.path)):
            draft.headed = False


def _known(campaign_id: int) -> dict[str, Any]:
    if not campaign_id:
        return {}
    notes = Adventure.objects.filter(campaign=campaign_id).exclude(path="")
    rows = notes.values_list("path", "digest", "stamps", "pictures", named=True)
    return {row.path: row for row in rows}


def _prepare(draft: Draft, known: Any, album: "_Album") -> None:
    unchanged = known and known.digest == draft.digest
    names = list(known.stamps) if unchanged else draft.read().files
    for name in names:
        file = album.find(name, draft.path)
        draft.stamps[name] = file.stamp if file else ""
        if file and not (known and album.has(file, name, known.stamps, known.pictures)):
            try:
                draft.pictures[name] = album.scale(file)
            except Refused as refusal:
                draft.left_out[name] = str(refusal)


class _Album:
    """A bundle's pictures, each scaled once, for as long as the campaign has room."""

    def __init__(self, bundle: Bundle, campaign_id: int) -> None:
        self.bundle, self.scaled = bundle, dict[str, Scaled]()
        kept = stored.of(campaign_id).values_list("key", flat=True) if campaign_id else ()
        self.keys, self.size = set(kept), stored.total_bytes(campaign_id) if campaign_id else 0
        self.full = False

    def find(self, name: str, origin: str) -> File | None:
        return None if "://" in name else self.bundle.picture(name.replace("\\", "/"), origin)

    def has(
        self, file: File, name: str, stamps: Mapping[str, str], keys: Mapping[str, str]
    ) -> bool:
        return bool(file.stamp) and stamps.get(name) == file.stamp and keys.get(name) in self.keys

    def scale(self, file: File) -> Scaled:
        name = posixpath.basename(file.path)
        if file.path not in self.scaled and not self.full:
            pictures.require_size(name, file.size)
            self._take(file.path, pictures.scale(name, file.read()))
        if file.path not in self.scaled:
            raise Refused(f"{name} is left out. {stored.no_room()}")
        return self.scaled[file.path]

    def _take(self, path: str, picture: Scaled) -> None:
        if picture.key not in self.keys:
            self.size += len(picture.data)
            self.full = self.size > limits.PICTURES_BYTES or len(self.keys) >= limits.PICTURES
        if not self.full:
            self.keys.add(picture.key)
            self.scaled[path] = picture
