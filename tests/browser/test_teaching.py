import pytest
from playwright.sync_api import expect

from plystep_harness.browser import link

EXERCISE = {"algorithm": "alphabeta", "tree": "[[3,12,8],[2,4,6],[14,5,2]]"}


@pytest.mark.anywhere
def test_two_runs_under_one_player(visit):
    user = visit(EXERCISE)
    user.page.get_by_text("more options").click()
    with user.redrawing():
        user.page.get_by_label("Compare with").select_option("Minimax")
    user.press("Last step")
    expect(user.page.get_by_role("row", name="Leaves or playouts").get_by_role("cell")).to_have_text(
        ["7", "9"]
    )
    user.page.reload()
    expect(user.page.get_by_text("Both choose the same move")).to_be_visible()
    assert [side.locator(".cut-mark").count() for side in user.page.locator(".drawing").all()] == [2, 0]
    user.paste("[[5,8],[5,9]]")
    expect(user.page.get_by_text("3 leaves are read if ties cut, and 4 if not")).to_be_visible()


def test_an_embed_keeps_its_comparison(visit):
    user = visit(path=link("embed", EXERCISE, 999) + "&against=minimax")
    expect(user.page.get_by_text("Both choose the same move")).to_be_visible()


def test_mcts_against_the_true_move(visit):
    user = visit(
        path=link("", {"algorithm": "mcts", "tree": "[[9,0],[5,5]]", "iterations": 2}, 999)
        + "&against=minimax"
    )
    expect(user.page.get_by_text("MCTS’s move is worse: it is worth 0")).to_be_visible()


@pytest.mark.anywhere
def test_the_embed_plays_in_an_iframe(visit, tmp_path):
    user = visit(EXERCISE, step=17)
    user.press("Share")
    user.press("Copy an iframe to embed")
    copied = user.page.get_by_label("What was copied")
    expect(copied).to_be_visible()
    (tmp_path / "slides.html").write_text(copied.input_value())
    user.page.goto((tmp_path / "slides.html").as_uri())
    frame = user.page.frame_locator("iframe")
    expect(frame.get_by_role("status")).to_contain_text("β drops to 2")
    frame.get_by_role("button", name="Next step").click()
    expect(frame.get_by_role("status")).to_contain_text("2 branches are cut")


def test_presenting(visit):
    user = visit(EXERCISE)
    user.press("Present")
    expect(user.tree).to_be_hidden()
    user.key("PageDown", "PageDown", "PageUp")
    assert user.step == 1
    user.key("Escape")
    expect(user.tree).to_be_visible()
