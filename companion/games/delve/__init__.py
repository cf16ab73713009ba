"""Delve, a deck-building raid for two. Inspired by 100 Swords (Clayton Grey and Samuel Strick)."""
