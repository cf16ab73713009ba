"""Seeds the cards that the app deals for itself, so that a test plays alike on every run."""

from random import Random

from companion.store.tables import Stored


def seed():
    """By the table's version, so that the polls of open screens change nothing."""
    load = Stored.table

    def table(stored, rng=None):
        loaded = load(stored, rng)
        loaded.rng = rng or Random(loaded.campaign.version)
        return loaded

    Stored.table = table
