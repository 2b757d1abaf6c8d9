"""A game's search can be followed at any depth and width, and its result read off."""

import random
import re

import pytest
from playwright.sync_api import expect

from plystep import run
from plystep_harness.browser import link
from tests.browser.visitor import PHONE

ITALIAN = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3"
MATE_IN_TWO = "r1bq2r1/b4pk1/p1pp1p2/1p2pP2/1P2P1PB/3P4/1PPQ2P1/R3K2R w - - 0 1"
CHESS = {"algorithm": "alphabeta", "game": "chess", "position": ITALIAN, "depth": 2}
ENDING = {
    "algorithm": "alphabeta",
    "game": "connect4",
    "position": "5236173566267355516627534433",
    "depth": 14,
}
FOLDED = {"algorithm": "alphabeta", "game": "connect4", "depth": 8}
END = 10**7
IN_VIEW = """() => {
  const stage = document.querySelector(".drawing").getBoundingClientRect();
  const inside = (box) => box.width && box.left >= stage.left - 1 && box.right <= stage.right + 1
    && box.top >= stage.top && box.bottom <= stage.bottom + 1;
  const shown = [...document.querySelectorAll(".node, .line-end li[data-node]")]
    .filter((each) => inside((each.querySelector(".shape") ?? each).getBoundingClientRect()));
  return Object.fromEntries(shown.map((each) => [each.dataset.node, each.textContent]));
}"""
CROSSED_LABELS = """() => {
  const labels = [...document.querySelectorAll(".node .value, .edge-label, .chip text, .rest text")];
  const origin = document.querySelector(".drawing > svg").getBoundingClientRect();
  const points = [...document.querySelectorAll(".edge path:first-child")].flatMap((path) =>
    Array.from({ length: 40 }, (_, at) => path.getPointAtLength((path.getTotalLength() * at) / 39)));
  return labels.filter((label) => {
    const { left, right, top, bottom } = label.getBoundingClientRect();
    return points.some(({ x, y }) => x + origin.x > left && x + origin.x < right
      && y + origin.y > top + 4 && y + origin.y < bottom - 4);
  }).map((label) => label.textContent);
}"""


def seek(user, step):
    user.slider.fill(str(step))


def up_to(trace, step):
    """The events that a trace has as far as this step of the whole search."""
    return trace.events[: trace.part.steps.index(step) + 1 if trace.part else step]


@pytest.mark.parametrize("asked", [ENDING, CHESS, FOLDED], ids=["deep", "wide", "folded"])
def test_every_ancestor_is_in_view_and_no_edge_crosses_a_label(visit, asked):
    user = visit(asked)
    for step in random.Random(1).sample(range(1, int(user.slider.get_attribute("max"))), 15):
        with user.redrawing():
            user.page.goto(user.server_url + link("games", asked, step, version=2))
        trace = run(**asked, around=step)
        shown, node = user.page.evaluate(IN_VIEW), up_to(trace, step)[-1].node
        while node is not None:
            assert str(node) in shown, step
            node = trace.nodes[node].parent
        assert user.page.evaluate(CROSSED_LABELS) == [], step


def test_an_ancestor_in_words_has_its_window(visit):
    step = 300
    events = up_to(run(**ENDING, around=step), step)
    windows = {each.node: each for each in events if each.type in ("visit", "update")}
    lines = visit(ENDING, step).page.locator(".line-end.above li").all()
    assert len(lines) > 4
    for line in lines:
        event = windows[int(line.get_attribute("data-node"))]
        alpha, beta = (str(end).replace("inf", "∞").replace("-", "−") for end in (event.alpha, event.beta))
        expect(line).to_contain_text(f"α = {alpha}β = {beta}")


def test_a_wide_row_keeps_the_best_so_far_and_counts_the_rest(visit):
    trace = run(**CHESS)
    updates = [
        (at, each) for at, each in enumerate(trace.events, 1) if (each.type, each.node) == ("update", 0)
    ]
    step, latest = updates[20]
    best = max((each for _, each in updates[:21]), key=lambda each: each.returned).child
    user = visit(CHESS, step)
    shown = [node for node in map(int, user.page.evaluate(IN_VIEW)) if trace.nodes[node].parent == 0]
    assert {best, latest.child} <= set(shown)
    rests = [
        each
        for each in user.page.locator(".rest").all()
        if trace.nodes[int(each.get_attribute("data-node"))].parent == 0
    ]
    before, after = (each.text_content() for each in rests)
    assert (before.endswith("none better"), after.endswith("to come")) == (True, True)
    assert len(shown) + int(before.split()[0]) + int(after.split()[0]) == len(updates)
    nearest = rests[0].get_attribute("data-node")
    rests[0].click()
    expect(user.page.locator(f'.node[data-node="{nearest}"] .selection')).to_be_visible()


@pytest.mark.anywhere
def test_the_last_step_has_all_of_best_play_though_the_trace_is_folded(visit):
    moves, user = run(**FOLDED, events=False).result.principal_variation, visit(FOLDED, END)
    buttons = user.page.get_by_role("button", name=re.compile("^Best play, ply"))
    expect(buttons).to_have_text(moves)
    drawn = user.page.locator(".node.best").count() - 1
    expect(user.page.locator(".line-end.below li")).to_have_text(moves[drawn:])
    discs = user.page.locator(".large-board .disc")
    buttons.nth(6).click()
    expect(discs).to_have_count(7)
    user.press("Run through best play")
    expect(discs).to_have_count(2)
    expect(discs).to_have_count(8, timeout=15_000)
    expect(user.page.get_by_role("region", name="Blue’s moves").get_by_role("row")).to_have_count(1 + 7)
    user.press("Zoom in")
    expect(user.page.locator(".line-end.below")).to_be_hidden()
    user.press("Fit")
    expect(user.page.locator(".line-end.below li")).to_have_text(moves[drawn:])


def test_a_pasted_mate_in_two_is_found_at_the_pages_own_depth(visit):
    user = visit({"algorithm": "alphabeta", "game": "tictactoe", "position": "XO./.X./..O"}, END)
    with user.redrawing():
        user.page.get_by_role("combobox", name="Game").select_option("chess")
    with user.redrawing():
        user.page.get_by_role("textbox", name="Position").fill(MATE_IN_TWO)
    expect(user.caption).to_contain_text("(White mates in 2), and White’s best move is Qh6+")
    expect(user.page.get_by_role("row", name="Qh6+")).to_contain_text("White mates in 2")
    expect(user.button("Look deeper")).to_have_count(0)


def test_a_link_keeps_the_apis_depth_and_offers_to_look_deeper(visit):
    user = visit({"algorithm": "alphabeta", "game": "chess", "position": MATE_IN_TWO}, END)
    expect(user.caption).to_contain_text("To depth 2")
    user.press("Look deeper")
    expect(user.caption).to_contain_text("White mates in 2")


def test_mcts_on_the_page_runs_long_enough_to_block(visit):
    user = visit({"algorithm": "alphabeta", "game": "connect4", "position": "17273"}, END)
    user.page.get_by_role("radio", name="MCTS").check(force=True)
    expect(user.caption).to_contain_text("After 1,000 iterations, Orange’s move is column 4")


def test_the_scrubber_has_few_marks_however_many_cuts(visit):
    assert sum(event.type == "prune" for event in run(**ENDING).events) > 200
    marks = visit(ENDING).page.locator(".scrubber path").get_attribute("d")
    heights = re.findall(r"v(\S+?)(?=M|$)", marks)
    assert 10 < len(heights) < 50
    assert len(set(heights)) > 1


def test_on_a_phone_the_root_and_the_current_node_are_in_view(visit):
    trace, user = run(**ENDING, around=300), visit(ENDING, 300, **PHONE)
    assert {"0", str(up_to(trace, 300)[-1].node)} <= set(user.page.evaluate(IN_VIEW))


def test_the_rest_of_best_play_hangs_only_under_best_play(visit):
    asked = {"algorithm": "alphabeta", "game": "connect4", "position": "4453", "depth": 4}
    trace, user = run(**asked), visit(asked, END)
    tail = user.page.locator(".line-end.below")
    expect(tail).to_be_visible()
    lowest = user.page.locator(".node:not(.best):has(.pill)").last
    opened = int(lowest.get_attribute("data-node"))
    lowest.locator(".pill").click()
    expect(tail).to_be_hidden()
    assert opened in {trace.nodes[int(node)].parent for node in user.page.evaluate(IN_VIEW)}
