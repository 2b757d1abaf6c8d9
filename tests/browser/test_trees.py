import json
import random

import pytest
from playwright.sync_api import expect

from plystep import run
from plystep.service.examples import TREE_EXAMPLES

TEXTBOOK = {"algorithm": "alphabeta", "tree": "[[3,12,8],[2,4,6],[14,5,2]]"}

OVERLAPS = """() => {
  const boxes = [...document.querySelectorAll('.stage > .drawing text')].filter(text => text.textContent)
    .map(text => [text.textContent, text.getBoundingClientRect()]);
  // A text's box includes the blank space above and below its digits.
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top + 6 < b.bottom && b.top + 6 < a.bottom;
  return boxes.flatMap(([a, box], i) =>
    boxes.slice(0, i).filter(([, other]) => meet(box, other)).map(([b]) => [a, b]));
}"""


def uniform_tree(widths, rng):
    return [uniform_tree(widths[1:], rng) for _ in range(widths[0])] if widths else rng.randint(-99, 99)


@pytest.mark.anywhere
def test_paste_see_the_cut_and_step_back_through_the_same_states(visit):
    user = visit()
    expect(user.page.get_by_role("radio", name="Alpha-beta")).to_be_checked()
    user.paste(TEXTBOOK["tree"])
    states = [user.everything_shown()]
    while "The value is" not in user.caption.inner_text():
        user.press("Next step")
        states.append(user.everything_shown())
    assert user.texts(".node.unread .value") == ["4", "6"]
    assert user.page.locator(".cut-mark").count() == 2
    assert user.texts(".node.min .value") == ["3", "≤2", "2"]
    expect(user.node(0).locator(".value")).to_have_text("3")
    expect(user.caption).to_contain_text("The value is 3, and MAX’s best move is B")
    for state in reversed(states[:-1]):
        user.press("Previous step")
        assert user.everything_shown() == state


def test_a_cut_points_to_the_source_of_its_bound(visit):
    user = visit(TEXTBOOK)
    user.press("Next cut")
    expect(user.caption).to_contain_text("MIN can force 2 or less at C, but MAX is already sure of 3 at A")
    assert user.texts(".from-max .value") == ["3", "≥3"]
    expect(user.page.get_by_role("img", name="α = 3, β = 2: no overlap")).to_be_visible()
    expect(user.page.locator("#pseudocode [aria-current]")).to_have_text("if α ≥ β: break")
    user.page.get_by_label("Convention").select_option("Berkeley CS188 projects")
    expect(user.page.locator("#pseudocode")).to_contain_text("if v < α: break")


@pytest.mark.parametrize(
    "fields",
    [
        TREE_EXAMPLES["A chance node"] | {"algorithm": "alphabeta", "returns": "fail-hard"},
        {
            "algorithm": "alphabeta",
            "tree": '[["1/3", 0.125], [1e-9, "-inf"], [1e20, 2.0005], "inf", 1234.56789]',
        },
        TREE_EXAMPLES["A chance node"] | {"algorithm": "mcts", "iterations": 25},
        TREE_EXAMPLES["Shared nodes and a table"],
        {"algorithm": "alphabeta", "game": "nim", "position": "2 3", "table": True},
    ],
)
def test_the_page_and_python_write_the_same_captions(visit, fields):
    shown = visit(fields).page.evaluate(
        """() => Array.from({length: Number(document.querySelector(".scrubber input").max) + 1}, () => {
          const text = document.querySelector("[role=status]").textContent;
          document.querySelector("[aria-label='Next step']").click();
          return text;
        })"""
    )
    assert shown == list(run(**fields).captions())


@pytest.mark.anywhere
def test_a_bad_edit_keeps_the_text_and_the_last_drawing(visit):
    user = visit(TEXTBOOK)
    user.tree.fill("[[1,2],\n [3,,4]]")
    expect(user.error).to_contain_text("Line 2, column 5")
    expect(user.page.get_by_text("Out of date")).to_be_visible()
    assert user.page.locator(".node").count() == 13
    user.page.reload()
    expect(user.tree).to_have_value("[[1,2],\n [3,,4]]")
    user.tree.fill("[[1,2],[3,4]]")
    expect(user.page.locator(".node")).to_have_count(7)
    expect(user.error).to_be_hidden()


def test_a_slow_reply_shows_progress_can_be_cancelled_and_never_wins(visit):
    user, held = visit(TEXTBOOK), []
    user.page.route(
        "**/traces", lambda route: held.append(route) if "77" in route.request.post_data else route.fallback()
    )
    user.tree.fill("[77]")
    user.press("Cancel")
    expect(user.page.get_by_text("Out of date")).to_be_visible()
    user.tree.fill("[77, 1]")
    expect(user.page.get_by_role("progressbar")).to_be_visible()
    user.paste("[5, [6, 7]]")
    for route in held:
        route.fallback()
    user.key("PageDown")
    assert len(held) == 2
    assert user.texts(".node.leaf .value") == ["5", "6", "7"]


@pytest.mark.anywhere
def test_links_reload_and_back_restore_the_view(visit):
    user = visit(TEXTBOOK)
    user.press("Next step", 9)
    view = user.everything_shown()
    assert visit(path=user.page.url.removeprefix(user.server_url)).everything_shown() == view
    with user.redrawing():
        user.page.get_by_label("Example").select_option("A deep cut")
    with user.redrawing():
        user.page.go_back()
    assert user.everything_shown() == view
    expect(user.tree).to_have_value(TEXTBOOK["tree"])
    expect(visit(path="#v=1&step=3&request=%7B%22tree").error).to_contain_text("cut short")


def test_the_keyboard_alone(visit):
    user = visit(TEXTBOOK)
    user.key("ArrowRight", "PageDown", "ArrowRight", "PageUp")
    assert user.step == 2
    user.key("o")
    expect(user.caption).to_contain_text("at B: it is worth exactly 3")
    user.key("End")
    expect(user.caption).to_contain_text("The value is 3")
    user.key("Home", "Space")
    expect(user.button("Pause")).to_be_visible()
    user.key("Space", "?")
    expect(user.page.get_by_role("dialog")).to_be_visible()
    user.key("Escape")
    user.page.get_by_role("application").focus()
    user.key("ArrowDown", "ArrowDown", "Shift+ArrowRight", "Enter")
    expect(user.caption).to_contain_text("MIN moves at C")


def test_a_click_shows_details_and_a_button_goes_to_the_visit(visit):
    user = visit(TEXTBOOK)
    user.node(3).locator(".shape").click()
    expect(user.page.get_by_role("region", name="Selected node")).to_contain_text("Not reached yet")
    assert user.step == 0
    user.press("Go to its visit")
    expect(user.caption).to_contain_text("MIN moves at D, with α = 3")
    expect(user.page.get_by_role("region", name="Selected node")).to_contain_text("α = 3, β = ∞")


@pytest.mark.parametrize("widths", [(3, 3, 3), (2, 2, 2, 3), (2, 2, 2, 2), (5, 5)])
def test_exam_trees_are_legible(visit, widths):
    user = visit({"algorithm": "alphabeta", "tree": json.dumps(uniform_tree(widths, random.Random(1)))})
    for _ in range(5):
        user.slider.fill(str(user.step + 13))
        assert user.page.evaluate(OVERLAPS) == []
    sizes = user.page.locator(".value").evaluate_all("all => all.map(text => 16 * text.getScreenCTM().d)")
    assert len(sizes) > 27
    assert min(sizes) >= 15.99


def test_a_big_tree_draws_only_what_is_in_view_and_pans_and_zooms(visit):
    user = visit({"algorithm": "alphabeta", "tree": uniform_tree((5,) * 6, random.Random(2))}, step=900)
    assert user.page.locator(".node").count() < 40
    active = user.page.locator(".node.active .shape")
    expect(active).to_be_in_viewport()
    before = active.bounding_box()
    user.page.mouse.move(330, 400)
    user.page.mouse.down()
    user.page.mouse.move(370, 380, steps=3)
    user.page.mouse.up()
    user.press("Zoom in")
    user.page.wait_for_function(
        "width => document.querySelector('.active .shape').getBoundingClientRect().width > width",
        arg=before["width"],
    )
    assert active.bounding_box()["x"] > before["x"] + 15
    user.press("Unfold all")
    expect(user.page.locator(".overview .wedges")).to_be_visible()


def test_values_travel_unless_motion_is_reduced(visit):
    for motion, travelling in (("no-preference", ["3"]), ("reduce", [])):
        user = visit(TEXTBOOK, step=4, reduced_motion=motion)
        script = """next => {
          next.click();
          return [...document.querySelectorAll('.traveller')].map(chip => chip.textContent);
        }"""
        assert user.button("Next step").evaluate(script) == travelling


def test_names_stay_text(visit):
    name = "<img src=x>{value}"
    user = visit({"tree": {"children": [{"name": name, "move": "<b>", "children": [1]}]}}, step=2)
    expect(user.caption).to_contain_text(name)
    assert user.page.locator("main img").count() == 0


def test_what_was_ignored_is_listed_under_the_box(visit):
    user = visit({"tree": "1. [[3,5],\n[2,9]]  # <b>4</b> marks"})
    user.page.get_by_text("Ignored: “1.”, “# <b>4</b> marks”").click()
    user.press("Line 2:")
    assert (
        user.tree.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")
        == "# <b>4</b> marks"
    )
    user.paste("[[3,5],[2,9]]")
    assert user.page.locator(".ignored").count() == 0
