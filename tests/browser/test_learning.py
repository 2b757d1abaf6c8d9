import pytest
from playwright.sync_api import expect

from plystep import run
from plystep.service.examples import LEARNING_EXAMPLES
from plystep_harness.browser import link


def open_example(visit, title, step=0):
    return visit(path=link("learning", LEARNING_EXAMPLES[title], step))


@pytest.mark.parametrize("title", LEARNING_EXAMPLES)
def test_every_example_has_the_captions_that_python_writes(visit, title):
    user, captions = open_example(visit, title, step=1), list(run(**LEARNING_EXAMPLES[title]).captions())
    expect(user.caption).to_have_text(captions[1])
    expect(user.page.locator("#pseudocode [aria-current]").first).to_be_in_viewport()
    user.press("Last step")
    expect(user.caption).to_have_text(captions[-1])


def test_value_iteration_and_editing_the_grid(visit):
    user = open_example(visit, "Value iteration")
    expect(user.page.locator(".cell:has(.start)")).to_have_attribute("data-cell", "8")
    user.press("Step over")
    assert user.texts(".worth").count("−0.040") == 9
    user.press("Last step")
    expect(user.page.locator('[data-cell="2"]')).to_have_text("0.918→")
    user.page.locator('[data-cell="2"]').click()
    expect(user.page.get_by_role("textbox", name="Grid")).to_have_value("_ _ # +1\n_ # _ -1\nS _ _ _")
    expect(user.page.locator(".cell.wall")).to_have_count(2)


def test_a_click_edits_a_grid_in_any_form(visit):
    user = visit(path="learning")
    box = user.page.get_by_role("textbox", name="Grid")
    for text, assumed, clicked in [
        ("SFF\nFHG", "FrozenLake", "S # _\n_ +0 +1"),
        ("world = [['S', ' ', 2], [' ', None, -2]]", "a wall", "S # +2\n_ # -2"),
        ("S;0;0,5", "an open cell", "S # +0.5"),
    ]:
        box.fill(text)
        expect(user.page.locator("#assumptions")).to_contain_text(assumed)
        user.page.locator('[data-cell="1"]').click()
        expect(box).to_have_value(clicked)
        expect(user.page.locator("#assumptions")).to_be_hidden()


def test_the_blackjack_update_and_a_linear_one(visit):
    user = open_example(visit, "One blackjack update")
    assert user.texts(".worth") == ["0.500", "−1.000"]
    user.press("Next step")
    assert user.texts(".worth") == ["0.350", "−1.000"]
    user = open_example(visit, "Linear TD moves every state", step=1)
    assert "0.000" not in user.texts(".worth")


def test_learned_weights_go_to_the_games_page(visit):
    user = visit(path="learning")
    user.page.get_by_label("World", exact=False).first.select_option("Tic-tac-toe")
    user.page.get_by_role("link", name="Search with these weights").click()
    user.page.get_by_text("more options: weights").click()
    learned = run(algorithm="td", world="tictactoe").result.weights["open_lines"]
    expect(user.page.get_by_label("open lines")).to_have_value(str(round(learned, 3)))


def test_an_emptied_grid_is_refused_and_emptied_transitions_are_not(visit):
    user = open_example(visit, "Q-learning")
    error = user.page.locator("#error")
    user.page.get_by_role("textbox", name="Transitions").fill("1,1")
    expect(error).to_contain_text("Transition 1")
    user.page.get_by_role("textbox", name="Transitions").fill("")
    expect(error).to_be_hidden()
    user.page.get_by_role("textbox", name="Grid").fill("")
    expect(error).to_contain_text("The grid is empty")
