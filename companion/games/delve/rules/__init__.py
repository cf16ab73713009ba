"""The rules of Delve. No Django, no clock, and no randomness but a game's seed."""
