"""Deck of Adventures as pure functions: no Django, no clock, no global randomness."""
