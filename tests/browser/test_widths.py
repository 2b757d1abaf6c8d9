"""Every page, from a small phone to a laptop."""

from itertools import pairwise
from pathlib import Path

import pytest

from plystep.service.examples import BANDIT_EXAMPLES, GAME_EXAMPLES, LEARNING_EXAMPLES
from plystep_harness.browser import link
from tests.browser.visitor import PHONE

T = "[[3,12,8],[2,4,6],[14,5,2]]"
ALPHABETA, MCTS = ({"algorithm": algorithm, "tree": T} for algorithm in ("alphabeta", "mcts"))
# The ends of the range, and the narrowest width of each layout.
WIDTHS = (360, 600, 800, 900, 1000, 1100, 1440)
TABLET = {"viewport": {"width": 820, "height": 1180}}
VIEWS = {
    "trees": "",
    "mcts": link("", MCTS),
    "comparison": link("", ALPHABETA) + "&against=minimax",
    "games": "games",
    "connect4": link("games", {"algorithm": "mcts", "game": "connect4", "iterations": 30}),
    "practice": "practice",
    "predict": link("practice", ALPHABETA) + "&mode=predict",
    "bandits": "bandits",
    "learning": "learning",
    "q-learning": link("learning", {"algorithm": "q-learning", "world": "grid", "episodes": 5}),
    "embed": link("embed", MCTS),
}
CLIPPED = Path(__file__).with_name("clipped.js").read_text(encoding="utf-8")
CLIPPED_AT_SOME_STEPS = f"""async () => {{
  await new Promise(requestAnimationFrame);
  const slider = document.querySelector("[aria-label=Step]");
  return [0, 4, 13, 18, 37, slider.max].flatMap((step) => {{
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
    return ({CLIPPED})();
  }});
}}"""


@pytest.mark.parametrize("view", VIEWS)
def test_no_text_is_cut_off(visit, view):
    page = visit(path=VIEWS[view]).page
    page.locator("details, #export-menu").evaluate_all("all => all.forEach(each => each.open = true)")
    clipped = {}
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 720})
        for text in page.evaluate(CLIPPED_AT_SOME_STEPS):
            clipped.setdefault(text, set()).add(width)
    assert not clipped, str(clipped)


def overlap(first, second):
    a, b = first.bounding_box(), second.bounding_box()
    return all(
        a[start] < b[start] + b[size] and b[start] < a[start] + a[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_on_a_phone_the_card_is_in_view_and_covers_nothing(visit):
    user = visit(ALPHABETA, step=18, **PHONE)
    user.node(2).locator(".shape").tap()
    card = user.page.get_by_role("region", name="Selected node")
    assert card.bounding_box()["y"] < PHONE["viewport"]["height"] - 150
    for part in (user.caption, user.page.get_by_role("application"), user.slider):
        assert not overlap(card, part)


def test_in_present_the_card_leaves_the_tree_and_the_remote_alone(visit):
    user = visit(ALPHABETA, step=18)
    user.press("Present")
    user.node(4).click()
    card = user.page.get_by_role("region", name="Selected node")
    assert not overlap(card, user.page.get_by_role("application"))
    before, calls = user.step, []
    user.page.on("request", lambda request: request.method == "POST" and calls.append(request.url))
    user.key(".", "Backspace", "a", "ArrowRight", "PageDown")  # a remote's "blank" button sends a full stop
    assert (user.step, calls) == (before + 2, [])


@pytest.mark.parametrize(
    "request_",
    [MCTS, MCTS | {"tree": "[[1,2,3,4,5,6],[6,5,4,3,2,1]]"}, GAME_EXAMPLES["Minimax near the end"]],
)
def test_on_a_phone_each_score_is_in_line_with_a_node_of_its_own(visit, request_):
    user = visit(request_ | {"algorithm": "mcts", "iterations": 30}, **PHONE)
    strays = user.page.evaluate("""() => {
      const slider = document.querySelector("[aria-label=Step]");
      const middle = (element) => {
        const { x, width } = element.getBoundingClientRect();
        return x + width / 2;
      };
      return Array.from({ length: slider.max }, (_, step) => {
        slider.value = step;
        slider.dispatchEvent(new Event("input"));
        const nodes = [...document.querySelectorAll(".node .shape")].map(middle);
        return [...document.querySelectorAll(".chip.score, .chip.chosen")]
          .map((chip) => Math.min(...nodes.map((x) => Math.abs(x - middle(chip)))));
      }).flat();
    }""")
    assert len(strays) > 20
    assert max(strays) < 3


@pytest.mark.parametrize(
    "path",
    [
        link("learning", LEARNING_EXAMPLES["Q-learning"] | {"episodes": 30}, 100),
        link("bandits", BANDIT_EXAMPLES["UCB1, pull by pull"] | {"arms": "0.5\n" * 10}, 41),
    ],
    ids=["learning", "bandits"],
)
def test_on_a_tablet_values_and_charts_can_be_read(visit, path):
    page = visit(path=path, **TABLET).page
    for width, height in ((820, 1180), (1024, 1366), (900, 720)):
        page.set_viewport_size({"width": width, "height": height})
        sizes = page.locator(".halves text").evaluate_all(
            "all => all.map(text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a)"
        )
        assert min(sizes) >= 8.5, width


@pytest.mark.parametrize("device", [TABLET, PHONE, {}], ids=["tablet", "phone", "laptop"])
def test_in_a_comparison_no_label_runs_into_another(visit, device):
    user = visit(path=link("", ALPHABETA) + "&against=mcts", **device)
    user.press("Last step")
    assert user.page.locator(".rival .leaf").count() == 9
    boxes = user.page.locator(".rival .leaf .note:nth-last-child(2)").evaluate_all(
        "all => all.map(note => note.getBoundingClientRect()).sort((a, b) => a.x - b.x)"
    )
    assert min(second["left"] - first["right"] for first, second in pairwise(boxes)) >= 3
    for tally in user.page.locator(".tally").all():
        assert not any(overlap(tally, shape) for shape in user.page.locator(".inner .shape").all())


def test_on_a_tablet_a_row_of_seven_moves_is_in_view_or_summed_up(visit):
    user = visit(GAME_EXAMPLES["Connect Four: an evaluation"], step=61, **TABLET)
    stage = user.page.locator(".stage").bounding_box()
    boards = [shape.bounding_box() for shape in user.page.locator(".node .shape").all()]
    rows = sorted({round(board["y"]) for board in boards})
    siblings = [board for board in boards if round(board["y"]) == rows[1]]
    rests = [(rest.bounding_box(), rest.text_content()) for rest in user.page.locator(".rest").all()]
    rests = [(box, text) for box, text in rests if abs(box["y"] - rows[1]) < 20]
    assert len(siblings) + sum(int(text.split()[0]) for _, text in rests) == 7
    siblings += [box for box, _ in rests]
    assert all(0 <= board["x"] - stage["x"] <= stage["width"] - board["width"] for board in siblings)


def test_a_scrollbar_does_not_push_computer_plays_to_another_line(visit):
    page = visit(path="games").page
    # A headless browser's scrollbars take no room.
    page.locator(".fields").evaluate("fields => fields.style.borderRight = '17px solid'")
    assert page.locator("#opponent").bounding_box()["y"] == page.locator("[name=game]").bounding_box()["y"]
