"""What the engine says: its kinds, its words, and how much of it players are told."""
