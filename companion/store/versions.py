"""A campaign's version, by which open screens know that there is something new."""

from datetime import datetime

from companion.models import Campaign
from companion.store import sql


def advance(campaign_id: int) -> int:
    sql.run("UPDATE companion_campaign SET version = version + 1 WHERE id = %s", campaign_id)
    return current(campaign_id)


def current(campaign_id: int) -> int:
    return cache_key(campaign_id)[0]


def cache_key(campaign_id: int) -> tuple[int, datetime]:
    """Differs for any two tables that could differ."""
    found = sql.run("SELECT version, created FROM companion_campaign WHERE id = %s", campaign_id)
    if not found:
        raise Campaign.DoesNotExist
    return found[0]  # type: ignore[no-any-return]
