"""The campaign that most tests start from. It is imported once, and after that only copied."""

from functools import cache

from django.db import connection, transaction
from django.utils import timezone

from companion.models import Campaign
from companion.store import sql
from tests.support import Game


def new_game():
    # Every copy has the same ids, so it must be the only campaign, and be rolled back afterwards.
    if not connection.in_atomic_block or Campaign.objects.exists():
        return Game.with_party()
    first, tables = _imported()
    with connection.cursor() as cursor:
        for table, rows in tables.items():
            marks = ", ".join(["%s"] * len(rows[0]))
            cursor.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
    Campaign.objects.update(created=timezone.now())  # Caches tell campaigns apart by it.
    game = Game(first.pk)
    game.rng.setstate(first.rng.getstate())
    return game


@cache
def _imported():
    names = [model._meta.db_table for model in Campaign._meta.app_config.get_models()]
    with transaction.atomic():
        game = Game.with_party()
        tables = {name: rows for name in names if (rows := sql.run(f"SELECT * FROM {name}"))}
        transaction.set_rollback(True)
    return game, tables
