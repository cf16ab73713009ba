"""Companion: an unofficial game master's screen for Deck of Adventures."""
