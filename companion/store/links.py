"""What a player's link is made from, and its revoking."""

from datetime import datetime

from companion.models import Revocation
from companion.store import sql

# Every poll from a phone runs this, so it is one query and not three.
_FACTS = """
    SELECT created,
        (SELECT name FROM companion_character
            WHERE id = %s AND campaign_id = c.id AND kind = 'hero'),
        (SELECT count(*) FROM companion_revocation WHERE hero_id = %s AND campaign_id = c.id)
    FROM companion_campaign c WHERE id = %s
"""


def facts(campaign_id: int, hero_id: int) -> tuple[datetime | None, str | None, int]:
    """When the campaign was made, the hero's name, and how many links have been revoked."""
    found = sql.run(_FACTS, hero_id, hero_id, campaign_id)
    return found[0] if found else (None, None, 0)


def revoke(campaign_id: int, hero_id: int) -> None:
    Revocation.objects.create(campaign_id=campaign_id, hero_id=hero_id)
