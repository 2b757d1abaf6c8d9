import pytest
from playwright.sync_api import expect, sync_playwright

from plystep_harness.browser import find_chromium
from tests.browser.replies import REPLIES, disturb
from tests.browser.visitor import Visitor

# Only a failing test waits this long. On the static site, a reply may have to wait for Python to start.
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())


@pytest.fixture(params=REPLIES)
def replies(request):
    """A test that asks for this runs once for each way in which replies may come."""
    return request.param


def pytest_collection_modifyitems(items):
    """Replies can be held up or lost only on their way from a server."""
    ways = [getattr(getattr(item, "callspec", None), "params", {}) for item in items]
    items[:] = [
        item
        for item, way in zip(items, ways, strict=True)
        if way.get("base_url") != "site" or way.get("replies", "prompt") == "prompt"
    ]


def pytest_generate_tests(metafunc):
    """A test that is marked `anywhere` runs against the static site too."""
    if metafunc.definition.get_closest_marker("anywhere"):
        metafunc.parametrize("base_url", ["server", "site"], indirect=True)


@pytest.fixture
def base_url(request):
    return request.getfixturevalue(f"{getattr(request, 'param', 'server')}_url")


@pytest.fixture
def visit(browser, base_url, request):
    """Opens a page. The test fails if it throws, or asks another host for anything."""
    visitors = []
    kind = request.getfixturevalue("replies") if "replies" in request.fixturenames else "prompt"

    def open_page(request=None, step=0, path=None, wait=True, **options):
        options = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"} | options
        visitors.append(Visitor(browser.new_page(**options), base_url))
        disturb(visitors[-1].page, kind)
        visitors[-1].open(request, step, path, wait)
        return visitors[-1]

    yield open_page
    for visitor in visitors:
        visitor.page.context.close()
        assert visitor.problems == []
