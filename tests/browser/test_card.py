"""What is typed on a node's card is kept, or else stays there with the reason."""

import pytest
from playwright.sync_api import expect

from plystep import run
from tests.browser.test_editing import T, expect_tree

pytestmark = pytest.mark.usefixtures("replies")

WRITTEN = {"algorithm": "minimax", "tree": "chance(0.5: 100, 0.3: 10, 0.2: 1)"}


def value_box(user):
    return user.page.get_by_label("Value", exact=True)


def type_on(user, node, text):
    user.node(node).click()
    user.page.keyboard.type(text)


def set_probability(user, node, text):
    user.node(node).click()
    user.page.get_by_label("Probability").fill(text)
    user.key("Enter")


def odds(user):
    return [node.probability for node in run(tree=user.tree.input_value()).nodes[1:]]


def test_a_zero_in_the_box_is_kept(visit):
    user = visit(T)
    for node, text in ((4, "21"), (5, "0"), (6, "23"), (7, "0")):
        type_on(user, node, text)
    user.key("Tab")
    expect_tree(user, "[[21,0,23],[0,4,6],[14,5,2]]")


def test_a_zero_that_fits_the_tree_is_not_in_the_box(visit):
    user = visit(T)
    type_on(user, 5, "0")
    expect(value_box(user)).to_have_value("12")
    expect(user.page.get_by_text("Enter makes 0 the value")).to_be_visible()
    type_on(user, 6, "7\n")
    expect_tree(user, "[[3,12,7],[2,4,6],[14,5,2]]")


def test_written_probabilities_wait_for_each_other_across_a_reload(visit):
    user = visit(WRITTEN)
    set_probability(user, 1, "0.6")
    expect(user.error).to_contain_text("add up to 1.1")
    user.page.reload()
    expect(user.error).to_contain_text("add up to 1.1")
    set_probability(user, 2, "0.2")
    expect(user.caption).to_contain_text("The value is 62.2")
    assert odds(user) == [0.6, 0.2, 0.2]
    expect(user.error).to_have_count(0)


def test_adding_and_deleting_leave_written_probabilities_alone(visit):
    user = visit(WRITTEN)
    user.node(0).click()
    with user.redrawing():
        user.press("Add child")
    assert odds(user) == [0.5, 0.3, 0.2, 0]
    with user.redrawing():
        type_on(user, 3, "")
        user.press("Delete")
    assert odds(user) == [0.5, 0.3, 0.2]  # the new outcome's was not typed, so it takes the rest
    user.paste(WRITTEN["tree"])
    user.node(3).click()
    user.press("Delete")
    expect(user.error).to_contain_text("add up to 0.8")
    set_probability(user, 1, "0.7")
    with user.redrawing():
        user.node(3).click()
        user.press("Delete")
    assert odds(user) == [0.7, 0.3]


def test_a_reload_keeps_what_is_being_typed_and_what_is_on_its_way(visit):
    user = visit(T)
    user.page.route("**/trees/edit", lambda route: None)  # never answered
    type_on(user, 4, "21")
    type_on(user, 5, "4")
    user.page.reload()
    user.page.unroute_all()
    user.page.reload()
    expect(value_box(user)).to_have_value("4")
    user.page.keyboard.type("2\n")
    expect_tree(user, "[[21,42,8],[2,4,6],[14,5,2]]")


def test_a_refused_value_stays_with_its_leaf(visit):
    user = visit(T)
    type_on(user, 5, "1..5")
    user.node(6).click()
    expect(user.error).to_contain_text("The leaf 12")
    expect(user.page.locator("#edit-error")).to_be_hidden()
    with user.redrawing():
        user.page.keyboard.type("9\n")
    expect(user.error).to_contain_text("The leaf 12")
    user.node(5).click()
    expect(value_box(user)).to_have_value("1..5")
    expect(user.page.locator("#edit-error")).to_contain_text("1..5")
    user.page.keyboard.type("1.5\n")
    expect_tree(user, "[[3,1.5,9],[2,4,6],[14,5,2]]")
    expect(user.error).to_have_count(0)
