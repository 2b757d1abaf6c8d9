"""What a step, a seek and a pan cost in headless Chromium, on a big input against a small one."""

import json
import time
from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import quote

from playwright.sync_api import Browser, sync_playwright

from benchmarks.inputs import DEEP_SEARCHES, nested_list
from benchmarks.timing import Row, seconds
from search import run
from tests.browser.chromium import find_chromium

# The median time that an action takes, with the style and layout work that it causes.
MEASURE = """async (action) => {
  const [slider, drawing] = [document.getElementById("scrubber"), document.getElementById("drawing")];
  const seek = (share) => {
    slider.value = Math.round(slider.max * share);
    slider.dispatchEvent(new Event("input"));
  };
  const act = {
    step: () => document.getElementById("forward").click(),
    seek: (round) => seek((round * 0.618) % 1),
    pan: (round) => drawing.dispatchEvent(new WheelEvent("wheel", { deltaX: round % 20 < 10 ? 30 : -30 })),
  }[action];
  seek(0.1);
  const nextFrame = window.requestAnimationFrame.bind(window);
  let waiting = [];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  const times = [];
  for (let round = 0; round < 60; round++) {
    await new Promise(nextFrame);
    const start = performance.now();
    act(round);
    for (const callback of waiting.splice(0)) callback();
    drawing.firstElementChild.getBBox();
    times.push(performance.now() - start);
  }
  window.requestAnimationFrame = nextFrame;
  return times.sort((a, b) => a - b)[30] / 1000;
}"""


def measure(browser: Browser, url: str, request: dict[str, Any], *actions: str) -> list[float]:
    page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
    start = time.perf_counter()
    page.goto(f"{url}{'games' if 'game' in request else ''}#v=1&request={quote(json.dumps(request))}")
    page.wait_for_selector(".node")
    opening = time.perf_counter() - start
    times = [opening if action == "open" else float(page.evaluate(MEASURE, action)) for action in actions]
    page.close()
    return times


def rows(url: str) -> Iterator[Row]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        small, big = (
            measure(browser, url, {"algorithm": "alphabeta", "tree": nested_list(nodes)}, "step", "pan")
            for nodes in (40, 100_000)
        )
        yield Row("A step on 100,000 nodes", "40 nodes", big[0], small[0])
        yield Row("A pan on 100,000 nodes", "40 nodes", big[1], small[1])
        long = {"algorithm": "mcts", "game": "tictactoe", "iterations": 10_000}
        seek, step = measure(browser, url, long, "seek", "step")
        yield Row("A seek across 10,000 MCTS iterations", "one step", seek, step)
        for title, fields in DEEP_SEARCHES.items():
            request = {"algorithm": "alphabeta", "order": "heuristic", **fields}
            opening, step = measure(browser, url, request, "open", "step")
            alone = seconds(partial(run, **request, events=False, baselines=False))
            yield Row(f"{title}: opening the page", "its result in Python", opening, alone)
            yield Row(f"{title}: a step", "40 nodes", step, small[0])
