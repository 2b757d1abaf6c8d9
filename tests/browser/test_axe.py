"""A tour of every page's states, each checked by axe in light and dark, on a laptop or a phone."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from plystep.service.examples import GAME_EXAMPLES, LEARNING_EXAMPLES, TREE_EXAMPLES
from plystep_harness.browser import link
from tests.browser.visitor import PHONE

FIRST_CUT = TREE_EXAMPLES["A first cut"]
EVERY_RULE = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice", "experimental"]
# The two schemes differ only in colour.
RULES = {"light": EVERY_RULE, "dark": ["cat.color"]}
VIOLATIONS = """async (tags) => {
  const rules = { "color-contrast-enhanced": { enabled: false } };  // level AAA
  const { violations } = await axe.run({ runOnly: tags, rules, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => [id, node.html, node.failureSummary]));
}"""


def check(user):
    if not user.page.evaluate("'axe' in window"):
        user.page.evaluate(AXE_SCRIPT)
    for scheme, tags in RULES.items():
        user.page.emulate_media(color_scheme=scheme)
        assert user.page.evaluate(VIOLATIONS, tags) == []
    assert user.page.locator("[role=status]").count() == 1
    assert user.page.evaluate("document.documentElement.scrollWidth") == user.page.viewport_size["width"]


def select_a_node(user):
    user.page.get_by_role("application").press("ArrowDown")


@pytest.mark.parametrize("options", [{}, PHONE], ids=["laptop", "phone"])
def test_trees(visit, options):
    user = visit(FIRST_CUT, 18, **options)
    user.page.get_by_text("more options").click()
    select_a_node(user)
    expect(user.button("Add child")).to_be_visible()
    check(user)
    user.press("Close details")
    user.tree.fill("[1,,2]")
    expect(user.error).to_be_visible()
    user.press("Export")
    user.press("Beamer slides: every step")
    expect(user.error).to_have_count(2)
    check(user)


def test_a_comparison_with_the_menus_and_presenting(visit):
    user = visit(path=link("", FIRST_CUT, 999) + "&against=mcts")
    user.press("Share")
    user.press("Copy the link")
    expect(user.page.get_by_label("What was copied")).to_be_visible()
    check(user)
    user.press("Help")
    check(user)
    user.key("Escape")
    user.press("Present")
    expect(user.tree).to_be_hidden()
    check(user)


@pytest.mark.parametrize(
    ("fields", "step", "options"),
    [
        (GAME_EXAMPLES["MCTS finds a block"], 191, {}),
        (GAME_EXAMPLES["Connect Four: deepening"], 4, PHONE),
        ({"game": "nim", "position": "1 7", "table": True}, 40, {}),
        (GAME_EXAMPLES["Chess: the horizon effect"], 9_999, {}),
    ],
)
def test_games(visit, fields, step, options):
    user = visit(fields, step, **options)
    user.page.wait_for_selector("#board button")
    check(user)


def test_practice(visit):
    user = visit(path=link("practice", FIRST_CUT) + "&ask=windows")
    user.press("Check")
    expect(user.page.get_by_text("Not yet")).to_be_visible()
    select_a_node(user)
    check(user)
    user.page.get_by_label("Task").select_option("Predict")
    user.press("Next question")
    check(user)


@pytest.mark.parametrize(
    ("path", "options"),
    [
        ("bandits", PHONE),
        ("learning", PHONE),
        (link("learning", LEARNING_EXAMPLES["Linear TD moves every state"]), {}),
        (link("embed", GAME_EXAMPLES["Alpha-beta finds a fork"]), {}),
    ],
    ids=["bandits-phone", "learning-phone", "learning", "embed"],
)
def test_the_other_pages(visit, path, options):
    user = visit(path=path, **options)
    user.slider.fill("9")
    check(user)


def test_charts_that_are_out_of_date(visit):
    user = visit(path="bandits")
    user.page.get_by_role("textbox", name="Arms").fill("many")
    expect(user.error).to_be_visible()
    check(user)


def test_the_exported_file(visit, tmp_path):
    user = visit(TREE_EXAMPLES["MCTS sees through a trap"])
    user.export("One HTML file, with the player").save_as(tmp_path / "search.html")
    user.page.goto((tmp_path / "search.html").as_uri())
    user.page.wait_for_selector(".node")
    user.slider.fill("99")
    check(user)


def test_the_api_page(visit):
    user = visit(path="docs")
    user.page.locator(".opblock-summary-control").first.click()
    user.press("Execute")
    expect(user.page.locator(".live-responses-table")).to_be_visible()
    user.page.locator(".opblock-summary-control", has_text="exports").click()
    expect(user.page.get_by_label("Parameter").first).to_be_visible()
    user.page.evaluate(AXE_SCRIPT)
    assert user.page.evaluate(VIOLATIONS, EVERY_RULE) == []
