import pytest
from playwright.sync_api import expect

from plystep.service.examples import GAME_EXAMPLES, TREE_EXAMPLES
from tests.browser.visitor import PHONE

VIEWS = [
    (TREE_EXAMPLES["A first cut"], 18),
    (GAME_EXAMPLES["MCTS finds a block"], 191),
    (GAME_EXAMPLES["Chess: the horizon effect"], 12),
]


@pytest.mark.parametrize(("fields", "step"), VIEWS)
def test_a_phone_shows_the_tree_the_caption_and_the_player_at_once(visit, fields, step):
    user = visit(fields, step, **PHONE)
    assert user.page.evaluate("document.documentElement.scrollWidth") == 390
    for part in (user.page.locator(".node.active"), user.caption, user.button("Next step")):
        expect(part).to_be_in_viewport()


def test_pinching_zooms(visit):
    user = visit(*VIEWS[0], **PHONE)
    before = user.node(0).bounding_box()["width"]
    touches = user.page.context.new_cdp_session(user.page)
    for kind, gap in (("touchStart", 20), ("touchMove", 30), ("touchMove", 40)):
        points = [{"x": 195 + side * gap, "y": 120, "id": side + 1} for side in (-1, 1)]
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    wider = "width => document.querySelector('[data-node=\"0\"]').getBoundingClientRect().width > width"
    assert user.page.wait_for_function(wider, arg=before * 1.5)


def test_the_api_docs_run_an_example_offline(visit):
    user = visit(path="docs")
    user.page.get_by_text("Record A Search").click()
    user.press("Execute")
    expect(user.page.locator(".live-responses-table")).to_contain_text('"leaves_evaluated": 7')
