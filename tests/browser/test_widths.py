"""Every page, from a small phone to a laptop."""

from pathlib import Path

import pytest

from plystep.service.examples import GAME_EXAMPLES
from plystep_harness.browser import link
from tests.browser.visitor import PHONE

T = "[[3,12,8],[2,4,6],[14,5,2]]"
ALPHABETA, MCTS = ({"algorithm": algorithm, "tree": T} for algorithm in ("alphabeta", "mcts"))
# The ends of the range, and the narrowest width of each layout.
WIDTHS = (360, 600, 800, 900, 1000, 1100, 1440)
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
