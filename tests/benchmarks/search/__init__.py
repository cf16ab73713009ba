"""How long a search takes on an old campaign: `python -m tests.benchmarks.search`."""
