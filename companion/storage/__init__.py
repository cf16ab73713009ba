"""The database as a file: opening it safely, backing it up and restoring it."""
