from playwright.sync_api import expect

from search import run

MCTS = {"algorithm": "mcts", "game": "tictactoe", "position": "XO./.X./..O", "iterations": 40}


def test_one_mcts_iteration_through_its_four_phases(visit):
    user = visit(MCTS)
    phase = user.page.locator("#phases [aria-current]")
    user.press("Next iteration", 6)  # each of the five moves has now had its first visit
    expect(user.page.get_by_text("Iteration 6 of 40")).to_be_visible()
    selection = run(**MCTS).events[user.step - 1]
    expect(phase).to_have_text("Select")
    expect(user.caption).to_contain_text("1.41 × √(ln 5 / 1)")
    scores = user.page.get_by_role("row", name="= UCB").get_by_role("cell")
    expect(scores).to_have_text([f"{score:.2f}" for score in selection.scores])

    user.press("Next step")
    expect(phase).to_have_text("Expand")
    assert user.texts(".node .value").count("new") == 4
    user.press("Next step")
    expect(phase).to_have_text("Simulate")
    playout = run(**MCTS).events[user.step - 1]
    assert user.page.locator(".playout-board .played").count() == len(playout.moves)
    user.press("Next step", 3)
    expect(phase).to_have_text("Back up")
    expect(user.node(0)).to_contain_text("/ 6")
    user.press("Last step")
    expect(user.caption).to_contain_text(f"X’s move is {run(**MCTS).result.move}")


def test_click_to_play_undo_and_finish(visit):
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


def test_the_whole_game_is_folded_and_opens_on_demand(visit):
    user = visit({"algorithm": "minimax", "game": "tictactoe"}, step=6)
    expect(user.caption).to_contain_text("Stepping over")
    with user.redrawing():
        user.page.locator(".node.active .pill").click()
    user.press("Next step")
    expect(user.caption).to_contain_text("O moves after X’s cell 5")
    assert "open" in user.page.url
    user.press("Last step")
    expect(user.caption).to_contain_text("549,946 positions")
