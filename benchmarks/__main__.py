"""Prints the benchmark tables. Name groups to run only those: python -m benchmarks searches"""

import sys
from importlib import import_module

from benchmarks.tables import print_tables
from plystep_harness.server import serving

# Each is a module here, whose `rows(url)` yields the rows of its tables.
GROUPS = [
    "parts",
    "searches",
    "classics",
    "own",
    "bandits",
    "features",
    "heaviest",
    "pages",
    "classroom",
    "site",
]

if __name__ == "__main__":
    groups = sys.argv[1:] or GROUPS
    if unknown := set(groups) - set(GROUPS):
        sys.exit(f"There is no group called {unknown.pop()}. The groups are {', '.join(GROUPS)}.")
    with serving(PLYSTEP_CACHE_BYTES="0") as url:
        for group in groups:
            print(f"\n## {group.capitalize()}")
            print_tables(import_module(f"benchmarks.{group}").rows(url))
