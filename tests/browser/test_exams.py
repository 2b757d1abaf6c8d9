"""Each kind of exam question on the page: its text brings up its controls, and its drawing says why."""

import pytest
from playwright.sync_api import expect

from plystep_harness.browser import link

COUNTS = "Root: 9/21\n  A: 7/10\n  B: 5/8\n  C: 0/3"


def test_the_first_screen_has_none_of_their_controls(visit):
    user = visit()
    for name in ("bounds", "utility_sum", "playouts", "counts_for", "rewards", "window", "form", "arrange"):
        expect(user.page.locator(f"[name={name}]")).to_be_hidden()
    expect(user.page.get_by_text("Maxⁿ")).to_be_hidden()


@pytest.mark.anywhere
def test_chance_brings_up_bounds_and_its_interval_narrows(visit):
    user = visit()
    user.paste("max(chance(min(2,2), min(1,2)), chance(min(0,2), min(-1,0)))")
    with user.redrawing():
        user.page.get_by_label("Every leaf lies between").fill("−2, 2")
    user.press("Next cut", 2)
    expect(user.caption).to_contain_text("Even if the rest is 2, this is at most 1, and MAX already has 1.5")
    expect(user.node(2).locator(".value")).to_have_text("−2…1")


def test_pasted_tuples_offer_maxn(visit):
    user = visit()
    user.paste("[[(1,2,6),(4,3,3)],[(6,1,2),(2,4,1)]]")
    with user.redrawing():
        user.page.get_by_role("button", name="use maxⁿ").click()
    user.key("End")
    expect(user.caption).to_contain_text("The utilities are (4, 3, 3)")
    assert [user.node(node).locator(".decides").text_content() for node in (0, 1, 2)] == ["4", "3", "4"]
    shapes = {user.node(node).locator(".shape").get_attribute("d") for node in (0, 1)}
    assert len(shapes) == 2
    with user.redrawing():
        user.page.get_by_label("Utilities add up to at most").fill("10")
    user.node(3).click()
    expect(user.page.locator("#editor")).to_be_hidden()


def test_dragging_an_unknown_redraws_the_search(visit, replies):
    user = visit()
    user.paste("[[5,8],[4,x],[y,7]]")
    lines = user.page.get_by_role("region", name="Unknown leaves")
    expect(lines).to_contain_text("The leaf 7 is cut when y ≤ 5.")
    box = user.page.get_by_role("slider", name="Value of y").bounding_box()
    user.page.mouse.move(box["x"] + 10, box["y"] + box["height"] / 2)
    user.page.mouse.down()
    expect(user.caption).to_contain_text("The value is 5, and MAX’s best move is B")
    user.page.mouse.move(box["x"] + box["width"], box["y"] + box["height"] / 2, steps=5)
    expect(user.caption).to_contain_text("The value is 7, and MAX’s best move is D")
    user.page.mouse.up()
    user.key("Home")
    expect(user.caption).to_contain_text("best move is B")
    user.paste("[[5,8],[4,x]]")
    expect(lines.get_by_role("slider")).to_have_count(1)
    user.paste("[[5,8],[4,1]]")
    expect(lines).to_be_hidden()


def test_counts_ask_for_the_playout_that_is_missing(visit, replies):
    user = visit()
    user.paste(COUNTS)
    with user.redrawing():
        user.page.get_by_role("button", name="They are MCTS counts").click()
    assert sorted(user.texts(".note")) == ["0 / 3", "5 / 8", "7 / 10", "9 / 21"]
    user.key("End")
    expect(user.caption).to_contain_text("What does the playout from D give MAX?")
    user.press("A draw: ½")
    expect(user.node(2).locator(".note")).to_have_text("5.5 / 9")
    expect(user.page.get_by_label("Playouts: MAX’s reward")).to_have_value("0.5")


def test_a_tree_can_be_drawn_in_the_order_that_reads_the_fewest(visit):
    user = visit({"algorithm": "alphabeta", "tree": "[[[1,2,3],5],[7,8]]"}, step=99)
    user.page.get_by_text("more options").click()
    with user.redrawing():
        user.page.get_by_label("Move order").select_option(label="Fewest leaves")
    expect(user.caption).to_contain_text("read 3 leaves")
    with user.redrawing():
        user.page.get_by_label("Draw the children").select_option("searched")
    assert user.texts(".leaf.done .value") == ["7", "8", "5"]


def test_negamax_in_a_window(visit):
    user = visit({"algorithm": "alphabeta", "tree": "[[3,5],[2,9]]", "form": "negamax"}, step=2)
    expect(user.page.locator("#pseudocode")).to_contain_text("−negamax(child, −β, −α)")
    user.page.get_by_text("more options").click()
    with user.redrawing():
        user.page.get_by_label("Starting window: α, β").fill("0 to 1")
    user.press("Next step", 2)
    expect(user.caption).to_contain_text("MIN moves at B, with α = −1 and β = 0")
    user.press("Next cut")
    expect(user.caption).to_contain_text("the starting window asks nothing about values past 1")


def write(user, answers):
    for node, text in answers.items():
        user.node(node).locator(".shape").click(force=True)
        user.page.locator("#answer-value").fill(text)
        user.press("Close details")
    user.press("Check")


def practice(visit, request):
    return visit(path=link("practice", request, 0))


def test_tuples_are_solved_on_the_drawing(visit):
    user = practice(visit, {"algorithm": "maxn", "tree": "[[(1,2),(4,3)],[(6,1),(2,4)]]"})
    write(user, {1: "4,3", 2: "(6, 1)", 0: "6 1"})
    expect(user.caption).to_contain_text("C is (2, 4), not (6, 1). Player 2 moves there")
    write(user, {2: "2,4", 0: "4,3"})
    expect(user.caption).to_contain_text("right")


def test_counts_are_solved_on_the_drawing(visit):
    user = practice(visit, {"algorithm": "mcts", "tree": COUNTS, "playouts": [1]})
    expect(user.page.locator(".node")).to_have_count(4)
    write(user, {1: "8/11", 0: "9/22"})
    expect(user.caption).to_contain_text("A is not visited, and stays 7/10. MAX tries B")
    write(user, {1: "", 2: "6/9"})
    expect(user.caption).to_contain_text("right")


def test_every_kind_of_exercise_can_be_made(visit):
    user = visit(path="practice")
    user.page.get_by_text("Constraints").click()
    kinds = user.page.get_by_label("Kind of question")
    signs = [
        "MIN first",
        "Click each inner node",
        "every leaf is from 0 to 20",
        "tuple of utilities",
        "Run MCTS",
    ]
    for index, sign in enumerate(signs, 1):
        with user.redrawing():
            kinds.select_option(index=index)
        expect(user.page.locator("main")).to_contain_text(sign)
    with user.redrawing():
        kinds.select_option(index=0)
    expect(user.error).to_be_hidden()
