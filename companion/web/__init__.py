"""What every page shares, the table's and the games' alike."""
