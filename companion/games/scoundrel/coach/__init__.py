"""A fair coach: it advises from a `View`, which does not hold the order of the unseen cards."""
