"""The laptop's time zone."""

import warnings
from zoneinfo import ZoneInfo

import tzlocal


def local_zone() -> str:
    """Its IANA name. A machine whose zone has none still starts, on UTC."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ZoneInfo(tzlocal.get_localzone_name() or "UTC").key
    except (LookupError, ValueError, OSError):
        return "UTC"
