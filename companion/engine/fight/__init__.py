"""Who is in a fight, whose turn it is, where they stand, and what they can do."""
