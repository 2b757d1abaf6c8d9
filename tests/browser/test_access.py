import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from app.examples import GAME_EXAMPLES, TREE_EXAMPLES
from tests.browser.visitor import link

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
VIEWS = [
    (TREE_EXAMPLES["A first cut"], 18),
    (GAME_EXAMPLES["MCTS finds a block"], 191),
    (GAME_EXAMPLES["Chess: the horizon effect"], 12),
]


@pytest.mark.parametrize("options", [{"color_scheme": "light"}, {"color_scheme": "dark"}, PHONE])
@pytest.mark.parametrize(("fields", "step"), VIEWS)
def test_no_axe_violations(visit, fields, step, options):
    user = visit(fields, step, **options)
    user.page.get_by_text("more options").click()
    user.page.get_by_role("application").press("ArrowDown")
    report = Axe().run(user.page)
    assert report.violations_count == 0, report.generate_report()
    assert user.caption.count() == 1


@pytest.mark.parametrize(("fields", "step"), VIEWS)
def test_a_phone_shows_the_tree_the_caption_and_the_player_at_once(visit, fields, step):
    user = visit(fields, step, **PHONE)
    assert user.page.evaluate("document.documentElement.scrollWidth") == 390
    for part in (user.page.locator(".node.active"), user.caption, user.button("Next step")):
        expect(part).to_be_in_viewport()


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    ("page", "extra"),
    [("practice", ""), ("practice", "&mode=predict"), ("embed", ""), ("", "&against=minimax")],
)
def test_no_axe_violations_when_teaching(visit, page, extra, scheme):
    user = visit(path=link(page, VIEWS[0][0], 4) + extra, color_scheme=scheme)
    user.page.get_by_role("application").press("ArrowDown")
    report = Axe().run(user.page)
    assert report.violations_count == 0, report.generate_report()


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


@pytest.mark.parametrize("options", [{"color_scheme": "light"}, {"color_scheme": "dark"}, PHONE])
@pytest.mark.parametrize("page", ["bandits", "learning"])
def test_no_axe_violations_on_the_chart_pages(visit, page, options):
    user = visit(path=page, **options)
    user.press("Next step", 9)
    report = Axe().run(user.page)
    assert report.violations_count == 0, report.generate_report()
    assert user.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
