"""A picture file made fit for a screen, and found again by its name."""

import hashlib
import io
import warnings
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion import limits
from companion.errors import Refused
from companion.store import pictures as stored
from companion.text.words import fold, tidy

SCREEN, PORTRAIT = 1920, 480  # pixels on the longer side
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")


class TooLarge(Refused):
    """Past a limit, which stops an import. A file that is no picture is only a warning."""


class Scaled(NamedTuple):
    key: str
    name: str
    data: bytes

    def keep(self, campaign_id: int) -> str:
        stored.keep(campaign_id, *self)
        return self.key


def scale(name: str, data: bytes, side: int = SCREEN) -> Scaled:
    """As WebP, upright, and without the place and time that a camera records."""
    from PIL import Image, ImageOps  # only those who bring a picture pay for the import

    name = tidy(name)[-limits.LINE :]
    require_size(name, len(data))
    too_many = TooLarge(f"{name} has over {limits.PIXELS // 10**6} million pixels. Scale it down.")
    output = io.BytesIO()
    try:
        with warnings.catch_warnings(action="ignore"):
            picture: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if picture.width * picture.height > limits.PIXELS:
                raise too_many
            if picture.mode == "I;16":
                picture = picture.point(lambda value: value / 256).convert("L")
            elif picture.mode in ("1", "P"):  # which would be scaled without smoothing
                picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
            picture.thumbnail((side, side))
            ImageOps.exif_transpose(picture).save(output, "WEBP", quality=80, method=2)
    except Image.DecompressionBombError:
        raise too_many from None
    except MemoryError:
        raise TooLarge(f"There is not enough free memory to read {name}.") from None
    except (OSError, ValueError, SyntaxError):
        raise Refused(f"{name} is not a whole picture in PNG, JPEG, WebP, GIF or BMP.") from None
    return Scaled(hashlib.sha256(output.getvalue()).hexdigest()[:20], name, output.getvalue())


def require_size(name: str, size: int) -> None:
    if size > limits.PICTURE_BYTES:
        raise TooLarge(f"{name} is over {limits.PICTURE_BYTES >> 20} MB, the most for a picture.")


def keys(campaign_id: int, files: Sequence[str], own: Mapping[str, str]) -> dict[str, str]:
    """By file name: the adventure's own picture, or else the campaign's newest of that name."""
    library = (
        list(stored.of(campaign_id).order_by("pk").values_list("name", "key")) if files else []
    )
    by_name, kept = {fold(name): key for name, key in library}, {key for _, key in library}
    found = {
        file: own[file] if own.get(file) in kept else by_name.get(fold(file.split("/")[-1]), "")
        for file in files
        if "://" not in file
    }
    return {file: key for file, key in found.items() if key}
