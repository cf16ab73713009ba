"""Actions and steps on a Table in memory. No query, file, clock or global randomness."""
