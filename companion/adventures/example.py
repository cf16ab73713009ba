"""The adventure that comes with Companion, for the example campaign."""

from companion import FIXTURES
from companion.adventures import drafts, importing
from companion.engine.table import Table
from companion.store import actions, undo
from companion.store.transactions import writing as in_one_transaction


def delivery() -> drafts.Delivery:
    """As a single file, since its folder is the app's and not the GM's."""
    return drafts.from_path(FIXTURES / "adventure" / "the-fifty-second-card.md")


def add_to(campaign_id: int) -> None:
    """As part of a new campaign, so with no undo and no line in the journal."""
    only = delivery()

    def bring(table: Table) -> None:
        importing.bring(table, only)
        table.unsay()

    with in_one_transaction():
        actions.perform(campaign_id, bring)
        undo.forget(campaign_id)
