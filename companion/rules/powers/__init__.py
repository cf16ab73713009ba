"""A power's rule: its parts, reading it from a line, and saying it in English."""
