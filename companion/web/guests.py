"""The invitation to make a hero, and the guests whom it has let in.

An invitation lives only in memory, for as long as the GM's page keeps asking for it. A guest holds
a signed cookie, which is good for that evening or until the GM revokes.
"""

import secrets
import threading
import time
from dataclasses import dataclass, field
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare

from companion import limits
from companion.errors import Refused
from companion.models import Applicant
from companion.store import links

COOKIE = "companion_guest"
LAPSE = 20.0  # seconds without the GM's page
_EVENING = 12 * 60 * 60
_GUESTS = -1  # in place of a hero's id, among the revocations


class Guest(NamedTuple):
    campaign_id: int
    name: str


@dataclass
class Invitation:
    key: str = field(default_factory=lambda: secrets.token_hex(16))
    seen: float = field(default_factory=time.monotonic)
    guests: int = 0

    @property
    def is_open(self) -> bool:
        return time.monotonic() - self.seen < LAPSE


_invitations: dict[int, Invitation] = {}
_lock = threading.Lock()


def keep_open(campaign_id: int) -> Invitation:
    """One that has lapsed gives way to another, so a picture of its code stays useless."""
    with _lock:
        invitation = _invitations.get(campaign_id)
        if not (invitation and invitation.is_open):
            invitation = _invitations[campaign_id] = Invitation()
        invitation.seen = time.monotonic()
        return invitation


def revoke(campaign_id: int) -> None:
    _invitations.pop(campaign_id, None)
    links.revoke(campaign_id, _GUESTS)


def let_in(key: str, known: Guest | None) -> Guest:
    """Scanning the code again does not make a second guest."""
    with _lock:
        for campaign_id, invitation in _invitations.items():
            if invitation.is_open and constant_time_compare(key, invitation.key):
                if known and known.campaign_id == campaign_id:
                    return known
                if invitation.guests >= limits.GUESTS:
                    raise Refused(f"That code has let in its {limits.GUESTS} guests. Ask your GM.")
                invitation.guests += 1
                return Guest(campaign_id, f"guest:{secrets.token_hex(8)}")
    raise Refused("That code is no longer open. Ask your GM to show it again.")


def remember(response: HttpResponse, guest: Guest) -> None:
    value = f"{guest.campaign_id}/{guest.name}/{_stamp(guest.campaign_id)}"
    response.set_signed_cookie(COOKIE, value, max_age=_EVENING, httponly=True, samesite="Lax")


def of(request: HttpRequest) -> Guest | None:
    if not (value := request.get_signed_cookie(COOKIE, None, max_age=_EVENING)):
        return None
    campaign_id, name, stamp = value.split("/")
    guest = Guest(int(campaign_id), name)
    return guest if stamp == _stamp(guest.campaign_id) or is_accepted(guest) else None


def is_accepted(guest: Guest) -> bool:
    """Revoking the invitation leaves them in, since their phone may have yet to fetch its link."""
    theirs = Applicant.objects.filter(campaign=guest.campaign_id, maker=guest.name)
    return theirs.filter(hero__gt=0).exists()


def _stamp(campaign_id: int) -> str:
    created, *_, revoked = links.facts(campaign_id, _GUESTS)
    return f"{created.timestamp() if created else ''}-{revoked}"
