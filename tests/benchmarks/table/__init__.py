"""The table's speed: `python -m tests.benchmarks.table`. docs/performance.md has the method."""
