"""Prints the benchmark table. Name groups to run only those: python -m benchmarks searches"""

import sys

from benchmarks import bandits, pages, parsing, searches
from benchmarks.timing import HEADER
from tests.live_server import serving

GROUPS = {"searches": searches.rows, "parsing": parsing.rows, "bandits": bandits.rows, "pages": pages.rows}

if __name__ == "__main__":
    with serving() as url:
        print(HEADER)
        for group in sys.argv[1:] or GROUPS:
            for row in GROUPS[group](url):
                print(row, flush=True)
