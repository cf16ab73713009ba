"""Addresses for other devices in the room, and QR codes that carry them."""

from django.conf import settings
from django.utils.safestring import SafeString, mark_safe

from companion.errors import Refused


def lan_url(path: str) -> str | None:
    """This path as a phone would reach it, or None without `--lan`."""
    return settings.LAN_ORIGIN + path if settings.LAN else None


def origins() -> dict[str, str]:
    """This laptop's addresses, the likeliest first, each with its adapter's name."""
    return settings.LAN_ORIGINS if settings.LAN else {}


def choose(origin: str) -> None:
    """Until Companion stops, since the next start may be on another network."""
    if origin not in origins():
        raise Refused("That is not one of this laptop’s addresses.")
    settings.LAN_ORIGIN = origin


def qr_code(url: str) -> SafeString:
    import segno  # only the few pages with a code pay for the import

    code = segno.make(url, error="m")
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code"))
