import json

from playwright.sync_api import expect

from tests.browser.visitor import PHONE

START = {"algorithm": "alphabeta", "tree": "t = [[3, 12], [2, 4]]  # sheet 2"}
CUT_LEAF = 6


def open_editor(visit, step=0):
    """Unlike a person, a test can type before the editor has been fetched."""
    user = visit(START, step)
    user.page.get_by_role("application").focus()
    return user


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


def test_reshape_by_keyboard(visit):
    user = open_editor(visit)
    user.key("ArrowDown", "ArrowDown", "a", "[", "[")  # quicker than the server answers
    expect(user.tree).to_have_value("# sheet 2\n[[0,3,12],\n [2,4]]")
    with user.redrawing():
        user.key("Delete")
    expect(user.tree).to_have_value("# sheet 2\n[[3,12],\n [2,4]]")
    user.page.wait_for_selector('[data-node="1"] .selection')
    user.key("F2")
    user.page.keyboard.type("left\n")
    expect(user.node(1)).to_contain_text("left")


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
