import json

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

pytestmark = pytest.mark.usefixtures("replies")

T = {"algorithm": "alphabeta", "tree": "[[3,12,8],[2,4,6],[14,5,2]]"}
START = {"algorithm": "alphabeta", "tree": "t = [[3, 12], [2, 4]]  # sheet 2"}
CUT_LEAF = 6


def open_editor(visit, step=0):
    user = visit(START, step)
    user.page.get_by_role("application").focus()
    return user


@pytest.mark.anywhere
def test_change_a_pruned_leaf_then_undo_and_redo(visit):
    user = open_editor(visit, step=99)
    user.node(CUT_LEAF).click()
    with user.redrawing():
        user.page.keyboard.type("-40\n")
    expect(user.tree).to_have_value("t = [[3, 12], [2, -40]]  # sheet 2")
    expect(user.caption).to_contain_text("The value is 3")
    assert user.texts(".node.unread .value") == ["−40"]
    with user.redrawing():
        user.key("Control+z")
    expect(user.tree).to_have_value(START["tree"])
    assert user.texts(".node.unread .value") == ["4"]
    user.press("Redo")
    expect(user.node(CUT_LEAF)).to_contain_text("−40")


def test_clicking_the_next_node_keeps_what_was_typed(visit):
    user = open_editor(visit)
    user.node(3).click()
    user.page.keyboard.type("7")
    user.node(4).click()
    expect(user.tree).to_have_value("t = [[7, 12], [2, 4]]  # sheet 2")
    expect(user.page.get_by_label("Value", exact=True)).to_have_value("12")


def expect_tree(user, tree):
    user.page.wait_for_function(
        "tree => document.getElementById('tree').value.replace(/\\s/g, '') === tree", arg=tree
    )


@pytest.mark.parametrize("end", ["\n", ""])
def test_type_into_each_leaf_in_turn(visit, end):
    user = visit(T)
    for node in range(4, 13):
        user.node(node).click()
        user.page.keyboard.type(f"{17 + node}{end}", delay=70)
    user.key("Enter")
    expect_tree(user, "[[21,22,23],[24,25,26],[27,28,29]]")


def test_draw_a_tree_from_a_blank_one(visit):
    user = visit()
    user.page.get_by_label("Example").select_option("A blank tree to draw on")
    for value in ("7", "0,5", "-3"):
        user.press("Add child")
        user.page.keyboard.type(f"{value}\n")
    user.page.keyboard.type("a15\n", delay=70)
    user.node(0).click()
    user.button("Add child").click(click_count=3, delay=100)
    user.key("Control+z")
    expect_tree(user, "[7,0.5,-3,15,0,0]")


def test_shortcuts_leave_a_selected_leaf_alone(visit):
    user = visit(START)
    for node, keys in ((3, ["0"]), (4, ["Backspace"]), (5, ["0", "Enter"]), (6, ["0", ".", "5", "Enter"])):
        user.node(node).click()
        user.key(*keys)
    expect(user.tree).to_have_value("t = [[3, 12], [0, 0.5]]  # sheet 2")


def test_typed_probabilities_stay(visit):
    user = visit({"algorithm": "minimax", "tree": "chance(100, 10, 1)"})
    for shares, mean in ((("0.5", "0.3", "0.2"), "53.2"), (("0.1", "0.2", "0.7"), "12.7")):
        for node, share in enumerate(shares, 1):
            user.node(node).click()
            user.page.get_by_label("Probability").fill(share)
            user.key("Enter")
        expect(user.caption).to_contain_text(f"The value is {mean}")
    expect(user.error).to_have_count(0)


def test_undo_leaves_later_choices_alone(visit):
    user = visit(START)
    user.node(3).click()
    user.page.keyboard.type("7\n")
    user.page.get_by_label("Convention").select_option("cs188")
    expect(user.tree).not_to_have_value(START["tree"])
    user.press("Undo")
    expect(user.tree).to_have_value(START["tree"])
    expect(user.page.get_by_label("Convention")).to_have_value("cs188")


def test_each_pasted_text_has_its_own_settings_but_a_correction_does_not(visit):
    user, settings = visit(START), "cutoff = >\nupdate_first = false\n"
    convention = user.page.get_by_label("Convention")
    for tree in ("[4, [4, 1]]", "[5, [5, 2]]"):
        user.paste(settings + tree)
        expect(convention).to_have_value("cs188")
        with user.redrawing():
            convention.select_option("aima4")
    with user.redrawing():
        user.tree.press("Space")
    expect(convention).to_have_value("aima4")


def test_reshape_by_keyboard(visit):
    user = open_editor(visit)
    user.key("ArrowDown", "ArrowDown", "a", "]", "ArrowDown", "Delete", "F2")
    user.page.keyboard.type("left\n")
    expect(user.node(2)).to_contain_text("left")
    assert user.texts(".node.leaf .value") == ["2", "4", "12", "0"]


def test_change_a_type_by_touch_and_see_a_bad_value_refused(visit):
    user = visit(START, **PHONE)
    user.node(1).locator(".shape").tap()
    user.page.get_by_label("Type").select_option("chance")
    expect(user.caption).to_contain_text("The value is 7.5")
    user.node(3).tap()
    user.page.get_by_label("Value", exact=True).fill("many")
    user.key("Enter")
    expect(user.error).to_contain_text("“many” is not a number")


def test_choose_an_alternative(visit):
    user = visit(START)
    user.paste("3 5 2 9 1 4 7 0")
    expect(user.page.get_by_text("One node and its leaves · 8 leaves")).to_be_visible()
    user.press("A binary tree of depth 3")
    expect(user.page.locator(".node")).to_have_count(15)
    expect(user.page.get_by_role("group", name="Other readings")).to_be_hidden()
    user.press("Undo")
    expect(user.tree).to_have_value("3 5 2 9 1 4 7 0")


def test_pasted_settings_win_until_the_user_chooses_again(visit):
    user = visit(START | {"cutoff": ">="})
    user.paste("cutoff = >\nupdate_first = false\n[4, [4, 1]]")
    convention = user.page.get_by_label("Convention")
    expect(convention).to_have_value("cs188")
    expect(user.button("Next cut")).to_be_hidden()
    convention.select_option("Russell & Norvig, 3rd edition")
    expect(user.button("Next cut")).to_be_visible()


def test_a_preset_in_a_link_fills_the_controls_and_gives_way_to_pasted_settings(visit):
    user = visit(START | {"preset": "aima3"})
    convention, pseudocode = user.page.get_by_label("Convention"), user.page.locator("#pseudocode")
    expect(convention).to_have_value("aima3")
    expect(user.page.locator("[name=update_first]")).to_have_value("false")
    for preset, test in (("default", "if α ≥ β"), ("aima4", "if v ≥ β")):
        convention.select_option(preset)
        expect(pseudocode).to_contain_text(test)
        expect(convention).to_have_value(preset)
    user.paste("cutoff = >\nupdate_first = false\n[4, [4, 1]]")
    expect(pseudocode).to_contain_text("if v > β")
    expect(convention).to_have_value("cs188")


@pytest.mark.anywhere
def test_random_trees_repeat_with_their_seed(visit):
    user = visit(START)
    with user.redrawing():
        user.press("Random")
    first = user.tree.input_value()
    assert user.page.locator(".node.leaf").count() == 27
    user.press("Random")
    expect(user.tree).not_to_have_value(first)
    user.page.get_by_label("Tree seed").fill("1")
    user.key("Tab")
    expect(user.tree).to_have_value(first)


@pytest.mark.anywhere
def test_save_open_and_drop(visit):
    user = visit(START | {"returns": "fail-hard"})
    with user.page.expect_download() as download:
        user.press("Save")
    assert json.loads(download.value.path().read_text()) == START | {"returns": "fail-hard"}
    other = visit()
    other.page.get_by_label("File to open").set_input_files(download.value.path())
    expect(other.tree).to_have_value(START["tree"])
    expect(other.page.get_by_label("Convention")).to_have_value("fail-hard")
    dropped = other.page.evaluate_handle(
        """() => {
          const transfer = new DataTransfer();
          transfer.items.add(new File(["\\ufeffA\\r\\n\\tb: 1\\r\\n\\tc: 8"], "tree.txt"));
          return transfer;
        }"""
    )
    other.page.dispatch_event(".stage > .drawing", "drop", {"dataTransfer": dropped})
    expect(other.page.get_by_text("Outline · 2 leaves")).to_be_visible()
