"""A picture file made fit for a screen, and found again by its name."""

import hashlib
import io
import re
import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from companion import limits
from companion.errors import Refused
from companion.store import pictures as stored
from companion.text.words import fold, tidy

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

SCREEN, PORTRAIT = 1920, 480  # pixels on the longer side
_FORMATS = ("PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP")
_HEIC = re.compile(rb"(?s).{4}ftyp(?:.{4}){0,12}he[iv][cx]")  # among the brands that a file lists
_IS_NO_PICTURE = "is not a whole picture in PNG, JPEG, WebP, AVIF, GIF or BMP."
_IS_SVG = "is a drawing in SVG, which Companion does not read. Save it as a PNG."
_IS_HEIC = (
    "is a HEIC photo, which Companion cannot read. Save it as a JPEG: with File, Export in a Mac’s "
    "Preview, or Save as in Windows Photos. An iPhone takes JPEGs under Settings, Camera, Formats, "
    "Most Compatible."
)


class Scaled(NamedTuple):
    key: str
    name: str
    data: bytes

    def keep(self, campaign_id: int) -> str:
        stored.keep(campaign_id, *self)
        return self.key


def scale(name: str, data: bytes, side: int = SCREEN) -> Scaled:
    """As WebP in sRGB, upright, and without the place and time that a camera records."""
    from PIL import Image  # only those who bring a picture pay for the import

    name = tidy(name)[-limits.LINE :]
    require_size(name, len(data))
    output = io.BytesIO()
    try:
        with warnings.catch_warnings(action="ignore"):
            picture: Picture = Image.open(io.BytesIO(data), formats=_FORMATS)
            is_fit = picture.format == "WEBP" and _is_plain(picture) and max(picture.size) <= side
            picture = _shrunk(picture, side)
            _turn_upright(picture)
            _in_srgb(picture).save(output, "WEBP", quality=80, method=2)
    except Image.DecompressionBombError:
        most = limits.PIXELS // 10**6
        raise Refused(f"{name} has over {most} million pixels. Scale it down.") from None
    except MemoryError:
        raise Refused(f"There is not enough free memory to read {name}.") from None
    except (OSError, ValueError, SyntaxError, RuntimeError):
        reason = _IS_SVG if name.lower().endswith(".svg") else _IS_NO_PICTURE
        raise Refused(f"{name} {_IS_HEIC if _HEIC.match(data) else reason}") from None
    # One of our own, from a pack, loses nothing more and keeps its key.
    data = data if is_fit and len(data) < 2 * output.tell() else output.getvalue()
    return Scaled(hashlib.sha256(data).hexdigest()[:20], name, data)


def _is_plain(picture: "Picture") -> bool:
    recorded = any(picture.info.get(name) for name in ("exif", "xmp", "icc_profile"))
    return not recorded and not getattr(picture, "is_animated", False)


def _shrunk(picture: "Picture", side: int) -> "Picture":
    from PIL import Image

    # A JPEG can be read at a half, a quarter or an eighth of its size, and then counts as that.
    share = side / max(picture.size)
    picture.draft(None, (ceil(picture.width * share), ceil(picture.height * share)))
    if picture.width * picture.height > limits.PIXELS:
        raise Image.DecompressionBombError
    picture.load()
    if picture.mode == "I;16":
        picture = picture.point(lambda value: value / 256).convert("L")
    elif picture.has_transparency_data and picture.mode != "RGBA":
        picture = picture.convert("RGBA")
    elif picture.mode in ("1", "P"):  # which would be scaled without smoothing
        picture = picture.convert("RGB")
    picture.thumbnail((side, side))
    return picture


def _turn_upright(picture: "Picture") -> None:
    """Pillow turns the picture and then rewrites its EXIF, where an odd tag can raise any error.
    None of the EXIF is kept, so that does no harm."""
    from PIL import ImageOps

    with suppress(Exception):
        ImageOps.exif_transpose(picture, in_place=True)


def _in_srgb(picture: "Picture") -> "Picture":
    """As in a browser, a profile that is broken or does not fit the picture is ignored."""
    from PIL import ImageCms

    if profile := picture.info.get("icc_profile"):
        mode, srgb = "RGBA" if picture.mode == "RGBA" else "RGB", ImageCms.createProfile("sRGB")
        with suppress(ImageCms.PyCMSError):
            converted = ImageCms.profileToProfile(
                picture, io.BytesIO(profile), srgb, outputMode=mode
            )
            return converted or picture
    return picture


def require_size(name: str, size: int) -> None:
    if size > limits.PICTURE_BYTES:
        raise Refused(f"{name} is over {limits.PICTURE_BYTES >> 20} MB, the most for a picture.")


class Library:
    """The pictures that a campaign has when it is first asked."""

    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id

    def keys(self, files: Sequence[str], own: Mapping[str, str]) -> dict[str, str]:
        """By file name: the note's own picture, or else the campaign's newest of that name."""
        found = {file: self._key(file, own.get(file, "")) for file in files if "://" not in file}
        return {file: key for file, key in found.items() if key}

    def _key(self, file: str, own: str) -> str:
        return own if own in self._names else self._by_name.get(fold(file.split("/")[-1]), "")

    @cached_property
    def _names(self) -> dict[str, str]:
        return dict(stored.of(self.campaign_id).order_by("pk").values_list("key", "name"))

    @cached_property
    def _by_name(self) -> dict[str, str]:
        return {fold(name): key for key, name in self._names.items()}
