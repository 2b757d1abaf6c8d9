from playwright.sync_api import expect

from plystep.export.task import ROUNDING_RULE
from plystep_harness.browser import link

EXERCISE = {"algorithm": "alphabeta", "tree": "[[3,12,8],[2,4,6],[14,5,2]]"}


def write(user, node, text):
    user.node(node).locator(".shape").click()
    user.page.keyboard.type(text)


def click_edge(user, node):
    box = user.page.locator(f'[data-edge="{node}"] .reach').bounding_box()
    user.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_solve_wrongly_replay_and_then_rightly(visit):
    user = visit(path=link("practice", EXERCISE, step=34))
    assert user.texts(".node.inner .value") == [""] * 4
    assert user.page.locator(".cut-mark").count() == 0
    for node, text in ((1, "3"), (2, "<=2"), (3, "2"), (0, "3")):
        write(user, node, text)
    user.press("Check")
    expect(user.caption).to_contain_text(
        "A cut is missing at C: the leaf 4 is never read. MIN can force 2 or less"
    )
    user.press("Replay from there")
    assert user.page.locator(".cut-mark").count() == 2
    user.press("Back to my answer")
    assert user.page.locator(".cut-mark").count() == 0
    user.page.reload()
    expect(user.node(2)).to_contain_text("≤2")
    for leaf in (8, 9):
        click_edge(user, leaf)
    user.press("Check")
    expect(user.caption).to_contain_text("Every value and every cut is right")


def test_a_misconception_is_named_from_the_keyboard(visit):
    user = visit(path=link("practice", {"algorithm": "alphabeta", "tree": "[4,[4,1]]", "cutoff": ">"}))
    user.page.get_by_role("application").focus()
    user.key("ArrowDown", "4", "Enter", "ArrowDown", "Shift+ArrowRight", "<", "4", "Enter")
    user.key("ArrowDown", "Shift+ArrowRight", "x")
    user.press("Check")
    expect(user.caption).to_contain_text("the other rule for ties")


def test_a_new_exercise_meets_its_constraints_or_says_why_not(visit):
    user = visit(path="practice")
    with user.redrawing():
        user.press("New exercise")
    assert user.page.locator(".node.leaf").count() == 8
    user.page.get_by_text("Constraints").click()
    user.page.get_by_role("checkbox", name="A deep cut").check()
    expect(user.error).to_contain_text("depth of 4")


def test_the_task_states_the_rule_for_rounding_where_it_matters(visit):
    user = visit(path=link("practice", {"algorithm": "alphabeta", "tree": "[1, chance(1.75, 2)]"}))
    expect(user.caption).to_contain_text(ROUNDING_RULE)
    for node in (2, 0):
        write(user, node, "1.88")
    user.press("Check")
    expect(user.caption).to_contain_text("Every value and every cut is right")
    user = visit(path=link("practice", EXERCISE))
    expect(user.caption).to_contain_text("Click each inner node")
    expect(user.caption).not_to_contain_text("round")


def test_predict_with_a_hint_and_a_score(visit):
    user = visit(path=link("practice", {"algorithm": "alphabeta", "tree": "[5,[2,9]]"}) + "&mode=predict")
    user.press("Next question")
    asked_at = user.step
    user.press("Last step")
    assert user.step == asked_at
    user.page.get_by_label("Your prediction").fill("5")
    user.key("Enter")
    user.press("Next question")
    expect(user.caption).to_contain_text("Will it cut")
    user.press("Hint")
    expect(user.caption).to_contain_text("≤ α = 5")
    user.press("No")
    expect(user.caption).to_contain_text("The answer is Yes")
    user.page.reload()
    expect(user.page.get_by_text("Score: 1 of 2")).to_be_visible()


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
