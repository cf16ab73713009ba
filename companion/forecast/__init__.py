"""Playing a fight many times in memory, to say how it is likely to go."""
