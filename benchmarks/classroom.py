"""A class of 300 at once, small requests behind heavy ones, and the server's memory."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from random import Random
from select import select
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.memory import peak_megabytes
from benchmarks.timing import Row, seconds
from plystep_harness.browser import find_chromium
from plystep_harness.server import server_process

STUDENTS = 300
REQUESTS = 10_000
STALLED = 40
Fields = dict[str, object]


def exam(seed: int) -> Fields:
    leaves = Random(seed)
    tree = [[[leaves.randrange(100) for _ in range(3)] for _ in range(3)] for _ in range(3)]
    return {"algorithm": "alphabeta", "tree": str(tree), "baselines": True}


def lecture(seed: int, iterations: int = 1_000) -> Fields:
    return {"algorithm": "mcts", "game": "tictactoe", "iterations": iterations, "seed": seed}


def heavy(seed: int) -> Fields:
    """As many iterations as are allowed, with a tiny request and reply."""
    return {"algorithm": "mcts", "game": "connect4", "iterations": 200_000, "events": False, "seed": seed}


def ask(url: str, fields: Fields, encoding: str = "gzip") -> HTTPConnection:
    """Returns without the reply. httpx would take more of the machine than the server does."""
    connection = HTTPConnection(urlsplit(url).netloc, timeout=120)
    connection.request("POST", "/api/v1/traces", json.dumps(fields).encode(), {"Accept-Encoding": encoding})
    return connection


def serve_all(url: str, requests: list[Fields]) -> float:
    """Sends them together, and returns the seconds until the last is served."""
    start = time.perf_counter()
    for connection in [ask(url, fields) for fields in requests]:
        with closing(connection):
            reply = connection.getresponse()
            content = reply.read()
        if reply.status != 200:
            raise RuntimeError(f"A request was not served: {content!r}")
    return time.perf_counter() - start


@contextmanager
def heavy_searches(url: str, count: int) -> Iterator[None]:
    with ExitStack() as stack:
        searches = [stack.enter_context(closing(ask(url, heavy(seed)))) for seed in range(count)]
        yield
        if select([search.sock for search in searches], [], [], 0)[0]:
            raise RuntimeError("A heavy search ended before what was measured beside it.")


def class_rows(url: str) -> Iterator[Row]:
    first, second, third = ([exam(STUDENTS * turn + seed) for seed in range(STUDENTS)] for turn in range(3))
    alone = serve_all(url, first)
    with heavy_searches(url, 2):
        crowded = serve_all(url, second)
    yield Row(
        f"{STUDENTS} different exam trees at once, during two heaviest searches",
        "Without them",
        crowded,
        alone,
    )

    with sync_playwright() as playwright, ThreadPoolExecutor(1) as students:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        browser.new_page().goto(url)  # so that the browser's start-up is not timed
        with browser.new_context() as context, heavy_searches(url, 2):
            page = context.new_page()
            served = students.submit(serve_all, url, third)
            loading = seconds(lambda: page.goto(url))
            served.result()
    yield Row("Meanwhile, a first visit to the Trees page", "One second", loading, 1, target=1)

    for title, request in (("An exam tree", exam), ("1,000 iterations of MCTS", lecture)):
        alone = serve_all(url, [request(1_000)])
        with heavy_searches(url, 30):
            behind = serve_all(url, [request(1_001)])
        yield Row(f"{title}, sent right behind 30 heaviest searches", "Alone", behind, alone)


def memory_rows() -> Iterator[Row]:
    # The cache is small enough to be full from the start, so that any growth is a leak.
    with server_process({"PLYSTEP_CACHE_BYTES": "1000000"}) as (server, url):
        processes = {"The server’s": [psutil.Process(server.pid)]}
        processes["The workers’"] = psutil.Process(server.pid).children(recursive=True)

        def megabytes_after(seeds: range) -> list[float]:
            for start in seeds[::20]:
                serve_all(url, [lecture(start, 100), *map(exam, range(start + 1, start + 20))])
            return [sum(each.memory_info().rss for each in group) / 1e6 for group in processes.values()]

        before, after = megabytes_after(range(1_000)), megabytes_after(range(1_000, 1_000 + REQUESTS))
    for whose, early, late in zip(processes, before, after, strict=True):
        yield Row(f"{whose} memory after {REQUESTS:,} more requests", "After 1,000", late, early, 0.95, "MB")


def stalled_rows() -> Iterator[Row]:
    with server_process({}) as (server, url), ExitStack() as stack:
        readers = [ask(url, lecture(seed, 10_000), "identity") for seed in range(STALLED)]
        for reader in readers:
            stack.enter_context(closing(reader))
            select([reader.sock], [], [], reader.timeout)
        serve_all(url, [exam(0), lecture(STALLED, 10_000)])
        peak = peak_megabytes(server.pid)
    title = f"The server’s peak memory, with {STALLED} clients that never read their large traces"
    yield Row(title, "500 MB", peak, 500, 1, "MB")


def rows(url: str) -> Iterator[Row]:
    yield from class_rows(url)
    yield from memory_rows()
    yield from stalled_rows()
