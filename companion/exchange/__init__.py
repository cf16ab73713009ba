"""Files in and out: rosters, exported campaigns and heroes, and the example."""
