"""The table's rows, and what changes in play: cards, HP, conditions and scars."""
