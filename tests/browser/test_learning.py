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


@pytest.mark.anywhere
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


@pytest.mark.anywhere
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


def test_quick_clicks_are_all_kept_even_those_that_wall_in_the_start(visit, replies):
    user = open_example(visit, "Value iteration")
    box = user.page.get_by_role("textbox", name="Grid")
    for cell in (4, 9):
        user.page.locator(f'[data-cell="{cell}"]').dispatch_event("click")
    expect(user.page.locator("#error")).to_contain_text("No terminal can be reached from 1,1")
    expect(user.page.locator(".cell.wall")).to_have_count(3)
    user.page.locator('[data-cell="4"]').click()
    for cell in (4, 0, 4):
        user.page.locator(f'[data-cell="{cell}"]').dispatch_event("click")
    expect(box).to_have_value("# _ _ +1\n_ # _ -1\nS # _ _")
    box.fill("S _ _ +1\n_ _ _ _\n_ _ _ _")
    user.page.locator('[data-cell="1"]').dispatch_event("click")
    expect(box).to_have_value("S # _ +1\n_ _ _ _\n_ _ _ _")
    expect(user.page.locator(".stage.stale")).to_have_count(0)


def test_choosing_a_world_keeps_what_was_typed(visit, replies):
    user, text = open_example(visit, "Q-learning"), "hot fast off -10\ncool fast hot 2"
    box, world = user.page.get_by_role("textbox", name="Transitions"), user.page.locator("[name=world]")
    box.fill(text)
    for name in ("Named states", "Blackjack", "Named states"):
        world.select_option(name)
        expect(box).to_have_value(text)
    expect(user.page.locator(".q-table tbody th")).to_have_text(["hot", "off", "cool"])


def test_the_q_table_follows_a_replay(visit):
    text = "actions: 1, 0\nQ(B, 0) = 20.125\nA 1 B 30.5\nB 1 none 0.0002\nA 0 B 0"
    rows = text.replace("A 1", "state action next reward\nA 1")
    user = visit(path=link("learning", {"algorithm": "q-learning", "alpha": 0.5, "transitions": rows}))
    cells = user.page.locator(".q-table td")
    expect(cells).to_have_text(["0.000", "0.000", "0.000", "20.125"])
    user.press("Next step")
    expect(user.page.locator(".q-table .updated")).to_have_text("25.313")
    assert user.texts(".worth") == ["25.313", "20.125"]
    expect(user.page.get_by_label("Values. A: 25.313; B: 20.125")).to_be_visible()
    user.press("Next step")
    expect(cells).to_have_text(["25.313", "0.0000", "0.0001", "20.125"])
    user.press("Next step")
    expect(user.page.get_by_text("Episode 2", exact=True)).to_be_visible()
    user.press("Last step")
    expect(cells).to_have_text(["25.313", "10.063", "0.0001", "20.125"])


def test_blackjack_has_a_q_table_that_keeps_the_update_in_view(visit):
    user = visit(path=link("learning", {"algorithm": "q-learning", "world": "blackjack"}, 40))
    expect(user.page.locator(".q-table thead th")).to_have_text(["Q(s,a)", "stick", "hit"])
    expect(user.page.locator(".q-table .updated")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("second", "selector", "printed"),
    [
        ("B go none 0.9999995", ".worth", ["1.000", "1.000"]),
        ("B go none -0.9999995", ".q-table td", ["1.000", "−1.000"]),
        ("A stay none 0.99999", ".q-table td", ["1.00000", "0.99999"]),
    ],
)
def test_more_decimals_come_only_where_values_could_be_confused(visit, second, selector, printed):
    request = {"algorithm": "q-learning", "alpha": 1, "transitions": f"A go none 1\n{second}"}
    user = visit(path=link("learning", request))
    user.press("Last step")
    expect(user.page.locator(selector)).to_have_text(printed)
