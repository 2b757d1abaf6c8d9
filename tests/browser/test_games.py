import re

import pytest
from playwright.sync_api import expect

from plystep import run
from plystep.service.examples import GAME_EXAMPLES
from plystep_harness.browser import link

MCTS = {"algorithm": "mcts", "game": "tictactoe", "position": "XO./.X./..O", "iterations": 40}
BOARDS_TOUCHED = """() => [...document.querySelectorAll(".chip:not(.plain) rect")].map((chip) => {
  const a = chip.getBoundingClientRect();
  const near = (b) => a.left < b.right + 2 && b.left < a.right + 2 && a.top < b.bottom && b.top < a.bottom;
  return [...document.querySelectorAll(".node .shape")].filter((b) => near(b.getBoundingClientRect())).length;
})"""


def test_one_mcts_iteration_through_its_four_phases(visit):
    user = visit(MCTS)
    phase = user.page.locator(".phases [aria-current]")
    user.press("Next iteration", 6)  # each of the five moves has now had its first visit
    expect(user.page.get_by_text("Iteration 6 of 40")).to_be_visible()
    selection = run(**MCTS).events[user.step - 1]
    expect(phase).to_have_text("Select")
    expect(user.caption).to_contain_text("√2 × √(ln 5 / 1)")
    scores = user.page.get_by_role("row", name="= UCB").get_by_role("cell")
    expect(scores).to_have_text([f"{score:.2f}" for score in selection.scores])

    user.press("Next step")
    expect(phase).to_have_text("Expand")
    assert user.texts(".node .value").count("new") == 4
    user.press("Next step")
    expect(phase).to_have_text("Simulate")
    playout = run(**MCTS).events[user.step - 1]
    assert user.page.locator(".large-board .order").count() == len(playout.moves)
    user.press("Next step", 3)
    expect(phase).to_have_text("Back up")
    expect(user.node(0)).to_contain_text("/ 6")
    user.press("Last step")
    expect(user.caption).to_contain_text(f"X’s move is cell {run(**MCTS).result.move}")


@pytest.mark.anywhere
def test_click_to_play_undo_and_finish(visit, replies):
    user = visit({"algorithm": "alphabeta", "game": "tictactoe", "position": "XX./OO./..."})
    position = user.page.get_by_role("textbox", name="Position")
    user.press("Play cell 9")
    expect(position).to_have_value("XX./OO./..X")
    user.press("Undo")
    expect(position).to_have_value("XX./OO./...")
    expect(user.button("Play cell 9")).to_be_visible()
    user.press("Play cell 3")
    expect(user.page.get_by_text("Game over: X has won")).to_be_visible()
    position.fill("XXX/XX./...")
    expect(user.error).to_contain_text("cannot happen")


@pytest.mark.parametrize("title", [title for title in GAME_EXAMPLES if "whole game" not in title])
def test_every_example_draws_at_every_stage(visit, title):
    user = visit(GAME_EXAMPLES[title])
    for share in (0.1, 0.5, 0.9):
        user.slider.fill(str(int(int(user.slider.get_attribute("max")) * share)))
        expect(user.page.locator(".node.active .shape")).to_be_in_viewport()
    user.press("Last step")
    move = run(**GAME_EXAMPLES[title]).result.move
    words = "no move to choose" if move is None else f"move is (cell |column )?{re.escape(move)}"
    expect(user.caption).to_contain_text(re.compile(words))


@pytest.mark.anywhere
def test_play_against_the_computer_and_step_through_its_reply(visit, replies):
    user = visit({"algorithm": "alphabeta", "game": "connect4", "position": "1717", "depth": 2})
    user.page.get_by_label("Computer plays").select_option("Orange")
    user.press("Play column 1")
    expect(user.page.get_by_text("Reply: 1 · Blue to move")).to_be_visible()
    expect(user.caption).to_contain_text("Orange’s best move is column 1")
    expect(user.page.get_by_role("textbox", name="Position")).to_have_value("171711")
    user.page.reload()
    expect(user.page.get_by_text("Reply: 1")).to_be_visible()
    with user.redrawing():
        user.press("Play column 4")
    expect(user.page.get_by_role("textbox", name="Position")).to_have_value(re.compile(r"^1717114\d$"))
    user.press("First step")
    user.press("Next step")
    expect(user.caption).to_contain_text("Orange moves at the start")
    user.press("Undo")
    expect(user.page.get_by_text("Reply: 1")).to_be_visible()


@pytest.mark.anywhere
def test_moving_in_chess_and_nim(visit, replies):
    user = visit({"game": "chess", "position": "7k/P7/8/8/8/8/8/K7"})
    position = user.page.get_by_role("textbox", name="Position")
    expect(user.page.get_by_text("does not say who moves")).to_be_visible()
    for name in ("From a7", "To a8", "a8=R+"):
        user.press(name)
    expect(position).to_have_value("R6k/8/8/8/8/8/8/K7 b - - 0 1")
    user.page.locator("[name=game]").select_option("Nim")
    user.press("Take 2 from C")
    expect(position).to_have_value("3 4 3, MIN to move")


def test_an_estimate_is_itemised_with_the_users_weights(visit, replies):
    user = visit({"game": "connect4", "position": "4", "depth": 1})
    user.page.get_by_text("more options").click()
    with user.redrawing():
        user.page.get_by_label("centre").fill("7")
    user.press("Next step", 3)
    expect(user.page.get_by_role("row", name="= Term").get_by_role("cell")).to_have_text(["0", "0", "7", "7"])


def test_a_hit_points_to_the_earlier_node(visit):
    user = visit(GAME_EXAMPLES["Nim: a transposition table"])
    user.press("Next hit")
    expect(user.caption).to_contain_text("searched before")
    boards = [user.page.locator(f".node.{ring} .board").text_content() for ring in ("active", "source")]
    assert boards[0] == boards[1]


def test_each_depths_answer_opens_its_search(visit):
    user = visit(GAME_EXAMPLES["Chess: the horizon effect"], step=9_999)
    expect(user.caption).to_contain_text("One ply less chose Qxd5")
    user.press("Depth 1")
    expect(user.caption).to_contain_text("best move is Qxd5")


def test_merged_searches_and_the_chart(visit):
    fields = GAME_EXAMPLES["Connect Four: merged MCTS"]
    user = visit(fields, step=99_999)
    merged = user.page.get_by_role("row", name="Merged").get_by_role("cell").all_inner_texts()
    assert sum(map(int, merged)) == 800
    with user.redrawing():
        user.press("Search 3")
    user.press("First step")
    user.press("Next iteration", 31)
    after_thirty = run(**fields | {"searches": 1, "seed": 3, "iterations": 30}).result.move
    expect(user.page.get_by_text("stopped now")).to_have_text(f"If search 3 stopped now: {after_thirty}")


@pytest.mark.parametrize("title", ["Alpha-beta finds a fork", "Connect Four: good ordering"])
def test_alpha_and_beta_touch_their_own_board_and_cover_nothing(visit, title):
    user = visit(GAME_EXAMPLES[title])
    for step in range(2, 290, 41):
        user.slider.fill(str(step))
        assert set(user.page.evaluate(BOARDS_TOUCHED)) == {1}


def test_the_chess_board_faces_a_user_who_plays_black(visit):
    request = {"game": "chess", "position": "k7/7p/8/8/8/8/8/K7 b", "depth": 1}
    user = visit(path=link("games", request) + "&opponent=max")
    king, pawn = (user.button(f"From {square}").bounding_box() for square in ("a8", "h7"))
    assert (pawn["x"] < king["x"], pawn["y"] < king["y"]) == (True, True)
    drawn = user.page.locator("#board").get_by_text("♟").bounding_box()
    assert pawn["x"] < drawn["x"] + drawn["width"] / 2 < pawn["x"] + pawn["width"]
    expect(user.page.locator("#pseudocode [aria-current]")).to_be_in_viewport()


@pytest.mark.parametrize("position", ["3 4 5", "12 20 30"])
def test_nims_tables_fit_their_panel(visit, position):
    user = visit({"game": "nim", "position": position, "budget": 30_000, "table": True}, step=999_999)
    expect(user.page.get_by_text("Iterative deepening", exact=True)).to_be_visible()
    spare = user.page.locator(".panels > *").evaluate_all(
        "all => all.map((panel) => panel.clientWidth - panel.scrollWidth)"
    )
    assert set(spare) == {0}
