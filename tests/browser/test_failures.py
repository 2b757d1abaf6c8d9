"""What every page does when a call gets no answer, and when an example replaces what was typed."""

import pytest
from playwright.sync_api import expect

TYPED = {
    "": ("tree", "[41, 42]"),
    "practice": ("tree", "[41, 42]"),
    "games": ("position", ""),
    "bandits": ("arms", "0.25, 0.75"),
    "learning": ("grid", "S _ +7"),
}


@pytest.mark.parametrize("path", TYPED)
def test_a_failed_search_keeps_the_input_and_can_be_tried_again(visit, path):
    user, (field, text) = visit(path=path), TYPED[path]
    box = user.page.locator(f"textarea[name={field}]")
    with user.unanswered("traces"):
        box.fill(f"{text} ")
        expect(user.error).to_contain_text("did not answer")
        expect(user.button("Try again")).to_be_in_viewport()
    user.press("Try again")
    expect(user.error).to_have_count(0)
    expect(user.page.locator(".stage.stale")).to_have_count(0)
    expect(box).to_have_value(f"{text} ")


@pytest.mark.parametrize("path", ["", "practice", "bandits", "learning"])
def test_an_example_over_typed_text_can_be_undone(visit, replies, path):
    user, (field, text) = visit(path=path), TYPED[path]
    box = user.page.locator(f"textarea[name={field}]")
    box.fill(text)
    user.page.get_by_label("Example").select_option(index=1)
    expect(box).not_to_have_value(text)
    user.press("Bring back what I had" if path else "Undo")
    expect(box).to_have_value(text)
    expect(user.page.locator(".stage.stale")).to_have_count(0)


def test_a_failed_edit_and_those_behind_it_can_be_sent_again(visit):
    user = visit({"algorithm": "minimax", "tree": "[1, 2]"})
    with user.unanswered("trees/edit"):
        for node in (1, 2):
            user.node(node).click()
            user.page.keyboard.type(f"{node}5\n")
        expect(user.error).to_contain_text("did not answer")
    user.press("Try again")
    expect(user.tree).to_have_value("[15, 25]")


def test_undo_gives_up_only_the_newest_of_the_edits_that_wait(visit):
    user = visit({"algorithm": "minimax", "tree": "[1,2]"})
    user.page.route("**/trees/edit", lambda route: route.abort())
    user.node(0).click()
    user.button("Add child").click(click_count=3, delay=100)
    expect(user.button("Try again")).to_be_visible()
    user.key("Control+z")
    user.page.unroute("**/trees/edit")
    expect(user.button("Try again")).to_be_visible()
    user.press("Try again")
    expect(user.page.locator(".node.leaf")).to_have_count(4)
    user.page.wait_for_load_state("networkidle")
    assert user.tree.input_value().replace(" ", "") == "[1,2,0,0]"
