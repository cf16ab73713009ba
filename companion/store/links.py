"""What a player's link is made from, and its revoking."""

from datetime import datetime

from companion.models import Revocation
from companion.store import sql

# Every poll from a phone runs this, so it is one query and not three.
_FACTS = """
    SELECT c.created, hero.name, hero.retired,
        (SELECT count(*) FROM companion_revocation WHERE hero_id = %s AND campaign_id = c.id)
    FROM companion_campaign c LEFT JOIN companion_character hero
        ON hero.id = %s AND hero.campaign_id = c.id AND hero.kind = 'hero'
    WHERE c.id = %s
"""


def facts(campaign_id: int, hero_id: int) -> tuple[datetime | None, str | None, bool | None, int]:
    """When the campaign was made, the hero's name, whether they have retired, and how many links
    have been revoked."""
    found = sql.run(_FACTS, hero_id, hero_id, campaign_id)
    return found[0] if found else (None, None, None, 0)


def revoke(campaign_id: int, hero_id: int) -> None:
    Revocation.objects.create(campaign_id=campaign_id, hero_id=hero_id)
