"""The adventure that comes with Companion, for the example campaign."""

from companion import FIXTURES
from companion.adventures import bundles, writing
from companion.engine.table import Table
from companion.store import actions, undo
from companion.store.transactions import writing as in_one_transaction


def draft() -> bundles.Draft:
    [only] = bundles.from_path(FIXTURES / "adventure")
    return only


def add_to(campaign_id: int) -> None:
    """As part of a new campaign, so with no undo and no line in the journal."""
    only = draft()

    def bring(table: Table) -> None:
        writing.bring(table, [only])
        table.unsay()

    with in_one_transaction():
        actions.perform(campaign_id, bring)
        undo.forget(campaign_id)
