"""The table's speed: `python -m tests.benchmarks.table`. docs/dev/performance.md says how."""
