"""What players are shown. It was made public as it was shown, so there is nothing to filter."""

from typing import NamedTuple

from django.urls import reverse

from companion.engine.campaign import showing
from companion.engine.table import Table
from companion.models import Showing


class Shown(NamedTuple):
    text: str
    picture: str  # its address
    scene: str

    @property
    def length(self) -> str:
        """The more words, the smaller the type."""
        room = len(self.text) + 45 * self.text.count("\n")
        sizes = (("short", 160), ("medium", 450), ("long", 1100), ("longer", 2400))
        return next((name for name, most in sizes if room <= most), "longest")


def now(table: Table) -> Shown | None:
    shown = showing.now(table)
    return of(shown) if shown else None


def any_before(campaign_id: int) -> bool:
    """Whether there is anything to look back at."""
    return Showing.objects.filter(campaign=campaign_id).exists()


def of(shown: Showing) -> Shown:
    address = reverse("picture", args=[shown.campaign_id, shown.picture]) if shown.picture else ""
    return Shown(shown.text, address, shown.scene)
