"""The static site: what Python weighs, and how long a visitor waits for an example and for a pasted tree."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.pages import NOTE_FIRST_DRAWING
from benchmarks.timing import Row
from plystep_harness.browser import find_chromium, link
from plystep_harness.site import build_site, serving_site

PASTED = link("", {"algorithm": "alphabeta", "tree": "[[4,7,1],[8,2,6],[5,9,3]]"})


def to_first_drawing(page: Page, url: str) -> float:
    page.goto("about:blank")
    page.goto(url)
    return float(page.wait_for_function("window.drawnAt", timeout=120_000).json_value()) / 1000


def rows(url: str) -> Iterator[Row]:
    with TemporaryDirectory() as host:
        (runtime,) = (build_site(Path(host)) / "runtime").iterdir()
        sizes = {file.name: file.stat().st_size / 1e6 for file in runtime.iterdir()}
        at_start = sum(size for name, size in sizes.items() if not name.endswith(".zip"))
        yield Row("Python, as a first visit fetches it", "its budget", at_start, 8, 1, "MB")
        yield Row(
            "With numpy, chess, jinja2 and the whole library", "the same", sum(sizes.values()), 8, None, "MB"
        )
        with serving_site(Path(host)) as site, sync_playwright() as playwright:
            # With a profile on disk, as a visitor has: the cache of one in memory takes no large files.
            browser = playwright.chromium.launch_persistent_context(
                Path(host, "profile"), executable_path=find_chromium()
            )
            page = browser.new_page()
            page.add_init_script(NOTE_FIRST_DRAWING)
            cold = to_first_drawing(page, site + PASTED)
            warm, example, served = (
                min(to_first_drawing(page, each) for _ in range(3)) for each in (site + PASTED, site, url)
            )
            browser.close()
    yield Row("Drawing a pasted tree, on a first visit", "two seconds", cold, 2)
    yield Row("Drawing a pasted tree, from a warm cache", "two seconds", warm, 2, 1)
    yield Row("Drawing the first example", "from the server", example, served)
