"""Actions: the only code that changes a table. Each runs through `door.perform`."""
