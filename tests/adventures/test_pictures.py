"""Pictures as cameras and other programs make them."""

import io
import struct

import pytest
from PIL import Image, ImageCms

from companion import limits
from companion.adventures import pictures
from companion.errors import Refused
from tests.adventures.support import bring, picture


def scaled(data):
    return Image.open(io.BytesIO(pictures.scale("a", data).data))


def exif(*entries):
    """Each is a tag, the number of its type, a count and up to four bytes."""
    packed = b"".join(struct.pack("<HHI4s", *entry) for entry in entries)
    return b"Exif\0\0II*\0\x08\0\0\0" + struct.pack("<H", len(entries)) + packed + bytes(4)


def swapped_profile():
    """sRGB with its red and green exchanged."""
    data = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return data.replace(b"rXYZ", b"?XYZ").replace(b"gXYZ", b"rXYZ").replace(b"?XYZ", b"gXYZ")


def invisible_ink_profile():
    """A CMYK profile in which no mix of inks leaves a mark."""
    unit = struct.pack(">9i", *(65536 * (n % 4 == 0) for n in range(9)))
    ramp = bytes(range(256))
    white = b"\xff\x80\x80"
    table = b"mft1" + bytes(4) + bytes([4, 3, 2, 0]) + unit + ramp * 4 + white * 16 + ramp * 3
    header = struct.pack(">I4xI12s12x4s88x", 144 + len(table), 2 << 24, b"prtrCMYKLab ", b"acsp")
    return header + struct.pack(">I4sII", 1, b"A2B0", 144, len(table)) + table


ON_ITS_SIDE = (0x0112, 3, 1, b"\x06")


def test_a_photograph_is_scaled_turned_upright_and_loses_its_details():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Camera maker"
    scaled = pictures.scale("a.jpg", picture((4000, 1000), kind="JPEG", exif=exif))
    assert Image.open(io.BytesIO(scaled.data)).size == (480, 1920)
    assert b"Camera" not in scaled.data


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("1", "PNG"), ("P", "GIF"), ("LA", "PNG"), ("I;16", "PNG"), ("CMYK", "JPEG"), ("RGB", "BMP")],
)
def test_every_kind_of_picture(mode, kind):
    scaled = pictures.scale("a", picture((2000, 100), 1, kind, mode))
    assert Image.open(io.BytesIO(scaled.data)).size == (1920, 96)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    ("data", "size"),
    [
        (exif(ON_ITS_SIDE, (0x011A, 2, 3, b"72")), (40, 60)),  # a resolution as text
        (exif(ON_ITS_SIDE, (0x0128, 2, 3, b"in")), (40, 60)),  # and its unit
        (exif(ON_ITS_SIDE, (0x8825, 4, 1, b"\xff\xff")), (40, 60)),  # a place that is not there
        (exif((0x0112, 3, 1, b"\x09")), (60, 40)),
        (b"Exif\0\0II*\0\x08", (60, 40)),
        (b"Exif\0\0not a table of tags", (60, 40)),
    ],
    ids=range(6),
)
def test_odd_exif_is_taken_and_upright_if_that_can_be_told(data, size, kind):
    assert scaled(picture(kind=kind, exif=data)).size == size


@pytest.mark.parametrize(
    ("mode", "kind", "colour", "profile", "expected"),
    [
        ("RGB", "JPEG", "red", swapped_profile(), (0, 255, 0)),
        ("RGB", "AVIF", "red", swapped_profile(), (0, 255, 0)),
        ("P", "PNG", (255, 0, 0), swapped_profile(), (0, 255, 0)),
        ("RGBA", "PNG", (255, 0, 0, 99), swapped_profile(), (0, 255, 0, 99)),
        ("CMYK", "JPEG", (0, 255, 255, 0), invisible_ink_profile(), (255, 255, 255)),
        (
            "RGB",
            "JPEG",
            "red",
            invisible_ink_profile(),
            (255, 0, 0),
        ),  # left over from another picture
        ("RGB", "JPEG", "red", b"no profile", (255, 0, 0)),
    ],
    ids=range(7),
)
def test_colours_are_converted_to_srgb(mode, kind, colour, profile, expected):
    shown = scaled(picture((16, 16), colour, kind, mode, icc_profile=profile))
    assert shown.getpixel((8, 8)) == pytest.approx(expected, abs=6)


def test_a_phones_fifty_megapixels_are_taken():
    assert scaled(picture((8160, 6144), 99, "JPEG", "L")).size == (1920, 1446)


def test_a_jpeg_counts_at_the_size_that_it_is_read(monkeypatch):
    monkeypatch.setattr(limits, "PIXELS", 100_000)
    assert scaled(picture((4000, 50), kind="JPEG")).size == (1920, 24)
    with pytest.raises(Refused):
        scaled(picture((4000, 50)))


def test_half_an_avif_is_refused():
    with pytest.raises(Refused, match="not a whole picture"):
        scaled(picture(kind="AVIF")[:-9])


@pytest.mark.parametrize("brands", [b"heic\0\0\0\0mif1heic", b"mif1\0\0\0\0mif1heix"])
def test_heic_says_how_to_get_a_jpeg(game, brands):
    [warning] = bring(game, "![](race.png)", race=b"\0\0\0\x18ftyp" + brands + bytes(99))
    assert "race.png is a HEIC photo" in warning
    assert "JPEG" in warning
