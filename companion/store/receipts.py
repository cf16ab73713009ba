"""The ids of requests that have been carried out, so that a double click acts once."""

from companion.models import Receipt
from companion.store import sql

KEPT = 5_000


def is_repeat(request_id: str) -> bool:
    """Whether this request has been carried out before. From now on it has."""
    if not request_id:
        return False
    if sql.run("SELECT 1 FROM companion_receipt WHERE key = %s", request_id):
        return True
    sql.insert("companion_receipt", {"key": request_id})
    return False


def forget_old() -> None:
    recent = Receipt.objects.order_by("-pk")[:KEPT].values("pk")
    Receipt.objects.exclude(pk__in=recent).delete()
