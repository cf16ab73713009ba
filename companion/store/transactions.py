"""Reading one consistent view of the data, and writing under one lock."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError, connection, transaction

from companion.errors import Refused
from companion.store import disk_errors
from companion.store.sql import run

# SQLite's own waiting is by sleep and retry; among this process's threads a lock is fairer.
write_lock = threading.RLock()


@contextmanager
def writing() -> Iterator[None]:
    try:
        with write_lock, transaction.atomic():
            yield
    except DatabaseError as error:
        if advice := disk_errors.explain(error):
            raise Refused(advice) from error
        raise


@contextmanager
def reading() -> Iterator[None]:
    """One consistent view of the data, without the write lock that `atomic` would take."""
    connection.ensure_connection()
    if connection.connection.in_transaction:
        yield
        return
    run("BEGIN DEFERRED")
    try:
        yield
    finally:
        connection.connection.rollback()
