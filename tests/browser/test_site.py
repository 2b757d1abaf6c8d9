"""What is particular to the static site. The pages' own tests that are marked `anywhere` run on it too."""

import hashlib
import json
import re

import httpx
import pytest
from playwright.sync_api import expect

from plystep.export.formats import KINDS
from plystep.service.endpoints import ENDPOINTS, EXPORTS
from plystep.service.examples import API_EXAMPLES
from plystep_app.pages import PAGES
from plystep_harness.browser import link

T = "[[3,12,8],[2,4,6],[14,5,2]]"
ENDLESS = {"game": "chess", "algorithm": "mcts", "iterations": 10_000}
# The digest of each reply, from the page's own worker.
ASK_PYTHON = """async (calls) => {
  const { Python } = await import("./static/js/site/python.js");
  const python = new Python(JSON.parse(document.getElementById("site").textContent), () => {});
  const replies = [];
  for (const [path, body] of calls) {
    const { status, content } = await python.call(path, body, new AbortController().signal);
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
    replies.push([status, [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("")]);
  }
  return replies;
}"""


@pytest.fixture
def base_url(site_url):
    return site_url


def fetched(user):
    """The names of the runtime's files that are asked for from now on."""
    names = []
    user.page.context.on("request", lambda request: names.append(request.url.rpartition("/")[2]))
    return names


def wait_for_python(user):
    user.page.locator("#runtime").wait_for(state="visible")
    user.page.locator("#runtime").wait_for(state="hidden", timeout=90_000)


def calls_to_compare():
    for path, endpoint in ENDPOINTS.items():
        if path != EXPORTS:
            yield from (
                (path[1:], body) for model in endpoint.requests for body in API_EXAMPLES[model].values()
            )
            yield path[1:], {"text": "[[1", "game": "go"}
    for page in PAGES.values():
        yield from (("traces", example) for example in page.examples.values())
    search = {"algorithm": "alphabeta", "tree": f"# é\n{T}"}
    yield from ((f"exports/{format}", search) for format in KINDS)
    yield from (
        (f"exports/{query}", search) for query in ("forest?view=blank", "dot?step=7", "csv?view=blank")
    )
    yield "traces", {"algorithm": "mcts", "game": "connect4", "iterations": 3_000, "c": "1/√2"}
    yield "traces", {"algorithm": "mcts", "tree": T, "iterations": 10_001}
    yield (
        "traces",
        {
            "tree": "[" * 200 + "1" + "]" * 200,
            "algorithm": "alphabeta",
            "table": True,
            "returns": "fail-hard",
        },
    )
    yield "traces", {"tree": "[" * 201 + "1" + "]" * 201}
    yield "traces", {"tree": "import math\nt = [[3, 5], [2, math.inf]]\nprint(t)"}
    yield "traces", {"tree": " " * 4_000_000}


def test_every_endpoint_gives_the_servers_bytes(visit, server_url):
    calls = [(path, json.dumps(body)) for path, body in calls_to_compare()]
    from_site = visit(path="embed.html", wait=False).page.evaluate(ASK_PYTHON, calls)
    with httpx.Client(base_url=f"{server_url}api/v1/", trust_env=False, timeout=90) as api:
        replies = [api.post(path, content=body) for path, body in calls]
    from_server = [[reply.status_code, hashlib.sha256(reply.content).hexdigest()] for reply in replies]
    assert [
        (path, body[:150])
        for (path, body), one, other in zip(calls, from_site, from_server, strict=True)
        if one != other
    ] == []
    assert {200, 413, 422} == {reply.status_code for reply in replies}


@pytest.mark.parametrize("path", [path for path, page in PAGES.items() if page.examples])
def test_every_example_plays_although_python_never_comes(visit, path):
    user = visit(path=path[1:])
    user.page.context.route("**/runtime/**", lambda route: route.abort())
    user.page.reload()
    menu, asked = user.page.get_by_label("Example"), fetched(user)
    for title in menu.locator("option:not([hidden])").all_text_contents()[::-1]:
        with user.page.expect_response(re.compile("/replies/")):
            menu.select_option(label=title)
        expect(user.page.locator("#busy")).to_be_hidden()
        expect(user.page.locator(".stage")).not_to_have_class(re.compile("stale"))
        expect(user.page.get_by_text("Python could not be loaded")).to_have_count(0)
    assert any(name.endswith(".json") for name in asked)


def test_a_courses_examples_are_in_the_menus(visit):
    user = visit()
    with user.redrawing():
        user.page.get_by_label("Example").select_option(label="Week 4 <b>")
    expect(user.tree).to_have_value("[[41, 5], [2, 9]]")
    for path, title in (("games", "Nim"), ("practice", "Quiz")):
        assert title in visit(path=path).page.locator("#example option").all_text_contents()


def test_what_is_typed_while_python_fails_to_load_is_kept_and_tried_again(visit):
    user = visit()
    user.page.context.route("**/python.bin", lambda route: route.abort())
    user.page.reload()
    user.page.wait_for_selector(".node")
    user.tree.fill("[[7, 8], [1, 2]]")
    expect(user.error).to_contain_text("Python could not be loaded")
    user.page.context.unroute("**/python.bin")
    with user.redrawing():
        user.press("Try again")
    expect(user.tree).to_have_value("[[7, 8], [1, 2]]")
    assert user.texts(".node.leaf") == ["7", "8", "1", "2"]


def test_a_package_comes_only_when_it_is_needed(visit):
    user = visit({"game": "nim", "position": "1 2"})
    asked = fetched(user)
    user.page.reload()
    wait_for_python(user)
    assert "python.bin" in asked
    assert not [name for name in asked if name.endswith(".zip")]
    user.page.context.route("**/chess.zip", lambda route: route.abort())
    user.page.locator("[name=game]").select_option("chess")
    expect(user.error).to_contain_text("could not be loaded")
    user.page.context.unroute("**/chess.zip")
    with user.redrawing():
        user.press("Try again")
    assert "numpy.zip" not in asked


def test_cancel_stops_a_long_search_and_the_next_one_runs(visit):
    user = visit({"game": "chess", "depth": 1})
    with user.page.expect_event("worker"):  # the one that takes the place of the stopped one
        user.page.evaluate("hash => { location.hash = hash; }", link("", ENDLESS))
        user.press("Cancel")
    with user.redrawing():
        user.page.evaluate("hash => { location.hash = hash; }", link("", {"game": "nim", "position": "1 1"}))


def test_a_worker_that_runs_out_of_memory_is_replaced(visit):
    user = visit({"tree": "[1, 2]"})
    # Its memory may grow no more, as on a phone that has none to spare.
    user.page.workers[0].evaluate("WebAssembly.Memory.prototype.grow = () => { throw new RangeError(); }; 0")
    user.tree.fill(str([[leaf] * 300 for leaf in range(300)]))
    expect(user.error).to_contain_text("ran out of this browser’s memory", timeout=60_000)
    user.paste(T)
    assert len(user.texts(".node.leaf")) == 9


def test_the_api_page_says_that_it_needs_the_server(visit):
    user = visit()
    user.page.get_by_role("link", name="API").click()
    expect(user.page.get_by_role("heading")).to_have_text("The REST API needs the server")
