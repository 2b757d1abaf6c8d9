"""The player, mounted in a page that is not Plystep's."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from plystep import run
from plystep.export.html import import_map, player_css

TEXTBOOK = {"algorithm": "alphabeta", "tree": "[[3,12,8],[2,4,6],[14,5,2]]"}
PLAYOUTS = {"algorithm": "mcts", "game": "connect4", "iterations": 20}
FOLDED = {"algorithm": "minimax", "game": "tictactoe"}
HOST = """<!doctype html><html lang="en"><meta charset="utf-8">
<style>button { color: rgb(1, 2, 3) } .caption { display: none } body { text-transform: uppercase }</style>
<button>Theirs</button><div id="a"></div><div id="b" style="width: 600px"></div>"""
MOUNT = """async ([id, config, script]) => {
  const { mount } = await import(script);
  window[id + "Player"] = mount(document.getElementById(id), config);
}"""
# Keeps a list of the timers, frames and observers that are still to fire.
WATCH = """() => {
  window.pending = new Set();
  const pairs = [["setTimeout", "clearTimeout"], ["requestAnimationFrame", "cancelAnimationFrame"]];
  for (const [start, stop] of pairs) {
    const [realStart, realStop] = [window[start], window[stop]];
    window[start] = (action, ...rest) => {
      const id = realStart((...given) => (pending.delete(start + id), action(...given)), ...rest);
      pending.add(start + id);
      return id;
    };
    window[stop] = (id) => (pending.delete(start + id), realStop(id));
  }
  window.ResizeObserver = class extends ResizeObserver {
    observe(element) { pending.add(this); super.observe(element); }
    disconnect() { pending.delete(this); super.disconnect(); }
  };
}"""


def trace_of(fields):
    return json.loads(run(**fields).to_json())


def caption_at(step, fields):
    return list(run(**fields).captions())[step]


@pytest.fixture
def page(browser, server_url):
    """Someone else's page. The test fails if it throws, or calls the server's API."""
    with browser.new_context(viewport={"width": 1000, "height": 1200}) as context:
        page, problems = context.new_page(), []
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("request", lambda request: "/api/" in request.url and problems.append(request.url))
        page.route("**/theirs", lambda route: route.fulfill(body=HOST, content_type="text/html"))
        page.goto(f"{server_url}theirs")
        yield page
    assert problems == []


def mount(page, name, script="/static/js/player.js", **config):
    page.evaluate(MOUNT, [name, config, script])
    cell = page.locator(f"#{name}")
    expect(cell.get_by_role("slider")).to_be_visible()
    return cell


def steps(page):
    return [int(slider.input_value()) for slider in page.get_by_role("slider").all()]


def test_two_players_step_apart_and_keys_go_to_the_one_in_use(page):
    a = mount(page, "a", trace=trace_of(TEXTBOOK))
    b = mount(page, "b", trace=trace_of(PLAYOUTS), step=5)
    expect(b.locator(".board").first).to_be_visible()
    page.keyboard.press("ArrowRight")
    assert steps(page) == [0, 5]
    a.get_by_role("button", name="Next step").click()
    page.keyboard.press("ArrowRight")
    assert steps(page) == [2, 5]
    b.get_by_role("status").click()
    page.keyboard.press("ArrowLeft")
    assert steps(page) == [2, 4]
    expect(a.get_by_role("status")).to_have_text(caption_at(2, TEXTBOOK))
    expect(b.get_by_role("status")).to_have_text(caption_at(4, PLAYOUTS))
    assert page.locator(":is(#a, #b) [id]").count() == 0


def test_a_second_player_on_the_trees_page_keeps_its_own_keys(visit):
    user = visit(TEXTBOOK)
    user.page.locator(".fields").evaluate("""fields => fields.innerHTML += '<div id="a"></div>'""")
    cell = mount(user.page, "a", trace=trace_of(TEXTBOOK))
    own, other = user.page.locator("main > .player").get_by_role("slider"), cell.get_by_role("slider")
    user.key("PageDown")
    assert (own.input_value(), other.input_value()) == ("1", "0")
    cell.get_by_role("button", name="Next step").focus()
    user.key("Space", "PageDown")
    assert (own.input_value(), other.input_value()) == ("1", "2")


def test_styles_stay_on_their_own_side(page):
    theirs = page.get_by_role("button", name="Theirs")
    before = theirs.bounding_box()
    cell = mount(page, "a", trace=trace_of(TEXTBOOK))
    assert theirs.bounding_box() == before
    expect(cell.get_by_role("status")).to_be_visible()
    expect(cell.get_by_role("status")).to_have_css("text-transform", "none")
    expect(cell.get_by_role("button", name="Fit")).not_to_have_css("color", "rgb(1, 2, 3)")


def test_set_shows_any_kind_of_trace_or_another_step(page):
    cell = mount(page, "a", trace=trace_of(TEXTBOOK))
    cell.get_by_role("button", name="Play").click()
    for fields, part, count in (
        ({"algorithm": "bandit", "arms": [0.2, 0.8], "pulls": 9}, ".arm", 2),
        ({"algorithm": "value-iteration"}, ".cell", 12),
        ({"tree": "[1, [2, 3]]"}, ".node", 5),
    ):
        page.evaluate("trace => aPlayer.set({ trace, step: 3 })", trace_of(fields))
        expect(cell.locator(".arm, .cell, .node")).to_have_count(count)
        expect(cell.locator(part).first).to_be_visible()
        expect(cell.get_by_role("status")).to_have_text(caption_at(3, fields))
    expect(cell.get_by_role("button", name="Play")).to_be_visible()
    page.evaluate("aPlayer.set({ step: 1 })")
    assert steps(page) == [1]


def test_destroy_leaves_nothing(page):
    page.evaluate(WATCH)
    trace = trace_of(PLAYOUTS)
    playout = 1 + next(index for index, event in enumerate(trace["events"]) if event["type"] == "rollout")
    mount(page, "a", trace=trace, step=playout - 1)
    page.evaluate("aPlayer.set({})")
    running, left = page.evaluate(
        """() => {
          aPlayer.transport.buttons.play.click();
          aPlayer.stage.keys["+"].click();
          const running = pending.size;
          aPlayer.destroy();
          window.remains = new WeakRef(aPlayer);
          delete window.aPlayer;
          return [running, pending.size];
        }"""
    )
    assert (running, left) == (4, 0)  # playback, the playout, the zoom's frame, and the observer
    assert page.locator("#a").evaluate("cell => [cell.outerHTML, cell.shadowRoot]") == [
        '<div id="a"></div>',
        None,
    ]
    # A listener left anywhere in the page would keep the player alive.
    page.request_gc()
    assert page.evaluate("remains.deref() === undefined")


def test_the_pages_own_player_gives_the_keys_back(visit):
    user = visit(path="docs")
    is_taken = """async () => {
      const { mount } = await import("./static/js/player.js");
      const main = document.querySelector("main");
      const press = () => !document.body.dispatchEvent(
        new KeyboardEvent("keydown", { key: "End", bubbles: true, cancelable: true }));
      const [before, player] = [main.innerHTML, mount(main, { ownsPage: true })];
      const mounted = press();
      player.destroy();
      return [mounted, press(), main.innerHTML === before];
    }"""
    assert user.page.evaluate(is_taken) == [True, False, True]


@pytest.fixture
def calls(page):
    """Mounts a player whose calls wait in `calls` until the test settles them."""
    page.evaluate(
        """async () => {
          const { mount } = await import("/static/js/player.js");
          window.calls = [];
          const api = (path, request, { signal }) =>
            new Promise((resolve, reject) => calls.push({ path, request, signal, resolve, reject }));
          window.aPlayer = mount(document.getElementById("a"), { api });
        }"""
    )
    return lambda: page.evaluate("calls.map(({ path, request, signal }) => [path, request, signal.aborted])")


def test_any_caller_will_do_and_its_late_replies_and_errors_are_handled(page, calls):
    caption = page.get_by_role("status")
    page.evaluate(
        "requests => { for (const request of requests) aPlayer.set({ request }) }", [PLAYOUTS, TEXTBOOK]
    )
    assert calls() == [
        ["traces", PLAYOUTS | {"events": True, "around": 0}, True],
        ["traces", TEXTBOOK | {"events": True, "around": 0}, False],
    ]
    page.evaluate("trace => calls[1].resolve(trace)", trace_of(TEXTBOOK))
    expect(caption).to_have_text(caption_at(0, TEXTBOOK))
    page.evaluate("trace => calls[0].resolve(trace)", trace_of(PLAYOUTS))
    page.evaluate("request => { aPlayer.set({ request }); calls[2].reject(Error('No memory.')) }", FOLDED)
    expect(caption).to_have_text("No memory.")
    expect(page.locator(".node")).to_have_count(13)
    page.evaluate("request => { aPlayer.set({ request }); aPlayer.destroy() }", FOLDED)
    assert calls()[3][2] is True


def test_a_fold_opens_through_the_caller_and_without_one_says_why_not(page, calls):
    trace = trace_of(TEXTBOOK)
    trace["nodes"][4]["folded"] = True
    page.evaluate("([trace, request]) => aPlayer.set({ trace, request })", [trace, TEXTBOOK])
    alone = mount(page, "b", trace=trace)
    assert calls() == []
    for cell in (page.locator("#a"), alone):
        cell.locator(".pill").click()
    assert calls() == [["traces", TEXTBOOK | {"events": True, "around": 0}, False]]
    expect(alone.get_by_role("status")).to_contain_text("stays closed")


def test_it_needs_no_server_and_may_be_mounted_before_it_is_on_the_page(page):
    page.goto("about:blank")
    page.set_content(f'<script type="importmap">{json.dumps({"imports": import_map("player.js")})}</script>')
    page.evaluate(
        """async ([trace, css]) => {
          const cell = document.createElement("div");
          await (await import("plystep/player.js")).mount(cell, { css }).set({ trace, step: 9 });
          document.body.append(cell);
        }""",
        [trace_of(TEXTBOOK), player_css()],
    )
    expect(page.locator(".node")).to_have_count(13)
    expect(page.locator(".node.active")).to_be_in_viewport()


AT_EVERY_STEP = """async ([trace, selector]) => {
  await aPlayer.set({ trace });
  return trace.events.map((event, index) => {
    aPlayer.stage.jump(index + 1);
    return aPlayer.element.querySelector(selector.replace("NODE", event.node))?.outerHTML ?? "";
  });
}"""


def shown_without_keys(page, fields, selector):
    """Each event's own key, and what its step shows when the keys have been made meaningless."""
    trace = trace_of({"algorithm": "mcts", "iterations": 30} | fields)
    lines, keys = trace["script"]["lines"], [event["line"] for event in trace["events"]]
    for number, event in enumerate(trace["events"]):
        lines[str(number)], event["line"] = lines[event["line"]], str(number)
    mount(page, "a")
    return list(zip(keys, page.evaluate(AT_EVERY_STEP, [trace, selector]), strict=True))


@pytest.mark.parametrize("root", ["max", "min", "chance"])
def test_rewards_have_the_colour_of_the_player_who_chose_the_node(page, root):
    dice = {"type": "chance", "children": [{"children": [3, 0]}, 2]}
    tree = {"type": root, "children": [dice, {"children": [dice, 1]}]}
    shown = shown_without_keys(page, {"tree": tree}, '[data-node="NODE"] .note')
    backups = [(key.removesuffix(".backup"), note) for key, note in shown if key.endswith(".backup")]
    assert {player for player, _ in backups} == {"max", "min"}
    assert all(f"note {player}" in note for player, note in backups)


@pytest.mark.parametrize(
    ("fields", "outcomes"),
    [
        ({"game": "tictactoe"}, {"X wins", "O wins", "a draw"}),
        ({"game": "tictactoe", "depth": 4}, {"estimated"}),
    ],
)
def test_a_playout_is_called_won_or_drawn_only_if_it_ended(page, fields, outcomes):
    shown = shown_without_keys(page, fields, ".playout b")
    said = {re.search(r">(. wins|a draw|\w+)", html)[1] for key, html in shown if key.startswith("rollout")}
    assert said == outcomes


@pytest.mark.parametrize("name", ["bandit", "learning"])
def test_a_stored_lesson_plays_to_its_end(page, name):
    trace = json.loads((Path(__file__).parents[1] / "stored" / "traces" / f"{name}.json").read_bytes())
    cell = mount(page, "a", trace=trace)
    for _ in range(len(trace["events"]) + 1):
        cell.get_by_role("button", name="Next step").click()
        assert not re.search(r"undefined|NaN|[{}]", cell.get_by_role("status").text_content())
    expect(cell.locator("[data-phase=Result]")).to_be_visible()
