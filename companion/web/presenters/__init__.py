"""What the live screens show, worked out from a table."""
