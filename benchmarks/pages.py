"""What pages cost in headless Chromium: their weight, opening a big trace, and a step or a pan."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from benchmarks.timing import Row
from plystep_harness.browser import PAGE_BUDGET, bytes_to_open, find_chromium, link
from plystep_harness.inputs import DEEP_SEARCHES, nested_list

# Sets `drawnAt` to the time at which the first drawing is on the page.
NOTE_FIRST_DRAWING = """
new MutationObserver((_, observer) => {
  if (!document.querySelector(".node")) return;
  observer.disconnect();
  document.body.getBoundingClientRect();
  window.drawnAt = performance.now();
}).observe(document, { childList: true, subtree: true });
"""
# From the trace's first byte to the first drawing; and what any page would spend to fetch and parse it.
TIME_OPENING = """async () => {
  const [trace] = performance.getEntriesByName(new URL("api/v1/traces", location).href);
  const opening = drawnAt - trace.responseStart;
  const request = JSON.parse(new URLSearchParams(location.hash.slice(1)).get("request"));
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify({ ...request, around: 0 });
  const reply = await fetch("api/v1/traces", { method: "POST", headers, body });
  const start = performance.now();
  await reply.json();
  return [opening / 1000, (performance.now() - start) / 1000];
}"""
# The median time that an action takes, with the style and layout work that it causes.
TIME_ACTION = """async (action) => {
  const [slider, drawing] = [".scrubber input", ".drawing"].map((part) => document.querySelector(part));
  const seek = (share) => {
    slider.value = Math.round(slider.max * share);
    slider.dispatchEvent(new Event("input"));
  };
  const press = (key) => drawing.dispatchEvent(new KeyboardEvent("keydown", { key }));
  if (action === "cut") ["ArrowDown", "ArrowDown"].forEach(press);
  else seek(0.1);
  while (document.querySelector(".scrubber progress:not([hidden])")) await new Promise(requestAnimationFrame);
  const act = {
    step: () => document.querySelector("[aria-label='Next step']").click(),
    pan: (round) => drawing.dispatchEvent(new WheelEvent("wheel", { deltaX: round % 20 < 10 ? 30 : -30 })),
    cut: () => press("x"),
  }[action];
  const nextFrame = window.requestAnimationFrame.bind(window);
  let waiting = [];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  const times = [];
  for (let round = 0; round < 41; round++) {
    await new Promise(nextFrame);
    const start = performance.now();
    act(round);
    for (const callback of waiting.splice(0)) callback();
    document.body.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  window.requestAnimationFrame = nextFrame;
  return times.sort((a, b) => a - b)[20] / 1000;
}"""
PARSING = "receiving and parsing its trace"


def measure(browser: Browser, url: str, name: str, request: dict[str, Any], *actions: str) -> list[float]:
    """The time of each action on that page. "open" gives two: the page's, and its baseline."""
    page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
    page.add_init_script(NOTE_FIRST_DRAWING)
    page.goto(url + link(name, request))
    page.wait_for_selector(".node, .arm, .cell")
    times: list[float] = []
    for action in actions:
        times += page.evaluate(TIME_OPENING) if action == "open" else [page.evaluate(TIME_ACTION, action)]
    page.context.close()
    return times


def tree(nodes: int) -> dict[str, Any]:
    return {"algorithm": "alphabeta", "tree": str(nested_list(nodes))}


def bandit(arms: int) -> dict[str, Any]:
    return {"algorithm": "bandit", "arms": [arm / arms for arm in range(arms)], "pulls": 500 * arms}


def grid(columns: int, rows: int) -> dict[str, Any]:
    cells = [[1 if x == y == 0 else "_" for x in range(columns)] for y in range(rows)]
    return {"algorithm": "q-learning", "grid": cells, "starts": "anywhere"}


def rows(url: str) -> Iterator[Row]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        weight = sum(bytes_to_open(browser, url).values())
        yield Row(
            "Loading the Trees page, headers included",
            "its budget",
            weight / 1000,
            PAGE_BUDGET / 1000,
            1,
            "kB",
        )

        times = partial(measure, browser, url)
        small_step, small_pan = times("", tree(40), "step", "pan")
        opening, parsing, step, pan = times("", tree(100_000), "open", "step", "pan")
        yield Row("A step on 100,000 nodes", "40 nodes", step, small_step, 0.5)
        yield Row("A pan on 100,000 nodes", "40 nodes", pan, small_pan, 0.5)
        yield Row("Opening 100,000 nodes", PARSING, opening, parsing)

        long = {"algorithm": "mcts", "game": "tictactoe", "iterations": 10_000}
        opening, parsing, step = times("games", long, "open", "step")
        yield Row("10,000 MCTS iterations: opening", PARSING, opening, parsing)
        yield Row("10,000 MCTS iterations: a step", "40 nodes", step, small_step)
        for title, fields in DEEP_SEARCHES.items():
            request = {"algorithm": "alphabeta", "order": "heuristic", **fields}
            opening, parsing, step = times("games", request, "open", "step")
            yield Row(f"{title}: opening", PARSING, opening, parsing)
            yield Row(f"{title}: a step", "40 nodes", step, small_step)

        for title, usual, name, action, requests in (
            ("Bandits: a step with 20 arms", "2 arms", "bandits", "step", [bandit(20), bandit(2)]),
            ("Learning: a step on 120 cells", "12 cells", "learning", "step", [grid(12, 10), grid(4, 3)]),
            ("Practice: marking a cut on 400 nodes", "40 nodes", "practice", "cut", [tree(400), tree(40)]),
        ):
            (big,), (small,) = (times(name, request, action) for request in requests)
            yield Row(title, usual, big, small)
