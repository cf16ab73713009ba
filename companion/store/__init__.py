"""The database: loading a table, saving its difference, undo, backups and upgrades."""
