import pytest
from playwright.sync_api import expect

from plystep import run
from plystep.exercises.questions import pose
from plystep.exercises.solution import Solution
from plystep.export.task import ROUNDING_RULE
from plystep.runners.request import SearchRequest
from plystep_harness.browser import link

EXERCISE = {"algorithm": "alphabeta", "tree": "[[3,12,8],[2,4,6],[14,5,2]]"}
SOLVE = link("practice", EXERCISE)
PREDICT = f"{SOLVE}&mode=predict"
BLOCK_SITE_DATA = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });"""


def phase(user):
    return user.page.locator(".phases [aria-current]")


def write(user, node, text):
    user.node(node).locator(".shape").click(force=True)  # its value may be in the way
    user.page.keyboard.type(text)


def click_edge(user, node):
    box = user.page.locator(f'[data-edge="{node}"] .reach').bounding_box()
    user.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.anywhere
def test_solve_wrongly_replay_and_then_rightly(visit, replies):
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


def test_a_misconception_is_named_from_the_keyboard(visit, replies):
    user = visit(path=link("practice", {"algorithm": "alphabeta", "tree": "[4,[4,1]]", "cutoff": ">"}))
    user.page.get_by_role("application").focus()
    user.key("ArrowDown", "4", "Enter", "ArrowDown", "Shift+ArrowRight", "<", "4", "Enter")
    user.key("ArrowDown", "Shift+ArrowRight", "x")
    user.press("Check")
    expect(user.caption).to_contain_text("the other rule for ties")


@pytest.mark.anywhere
def test_a_new_exercise_meets_its_constraints_or_says_why_not(visit, replies):
    user = visit(path="practice")
    with user.redrawing():
        user.press("New exercise")
    assert user.page.locator(".node.leaf").count() == 8
    user.page.get_by_text("Constraints").click()
    user.page.get_by_role("checkbox", name="A deep cut").check()
    expect(user.error).to_contain_text("depth of 4")


def test_the_task_states_the_rule_for_rounding_where_it_matters(visit, replies):
    user = visit(path=link("practice", {"algorithm": "alphabeta", "tree": "[1, chance(1.75, 2)]"}))
    expect(user.caption).to_contain_text(ROUNDING_RULE)
    for node in (2, 0):
        write(user, node, "1.88")
    user.press("Check")
    expect(user.caption).to_contain_text("Every value and every cut is right")
    user = visit(path=link("practice", EXERCISE))
    expect(user.caption).to_contain_text("Click each inner node")
    expect(user.caption).not_to_contain_text("round")


@pytest.mark.anywhere
def test_predict_with_a_hint_and_a_score(visit, replies):
    user = visit(path=link("practice", {"algorithm": "alphabeta", "tree": "[5,[2,9]]"}) + "&mode=predict")
    user.press("Next question")
    expect(user.caption).to_contain_text("What is its α")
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


def test_a_sheet_belongs_to_the_tree_and_outlasts_the_tab(visit, replies):
    user = visit(path=SOLVE)
    write(user, 1, "31")
    user.paste("[ [3, 12, 8], [2, 4, 6], [14, 5, 2.0] ] ")
    expect(user.node(1)).to_contain_text("31")
    user.paste("[[3,12,8],[2,4,6],[14,5,1]]")
    expect(user.node(1)).not_to_contain_text("31")
    # A new tab has only what the browser keeps for the site.
    other = visit(path=SOLVE, storage_state=user.page.context.storage_state())
    expect(other.node(1)).to_contain_text("31")


def test_writing_goes_on_while_the_tree_is_drawn_again(visit, replies):
    user = visit(path=SOLVE)
    with user.redrawing():
        user.tree.fill(EXERCISE["tree"] + " ")
        write(user, 1, "3")
    user.page.keyboard.type("1")
    user.press("Check")
    write(user, 2, "4")
    user.page.wait_for_timeout(500)  # for the check, which no longer applies
    user.page.keyboard.type("2")
    assert [user.node(node).locator(".value").text_content() for node in (1, 2)] == ["31", "42"]
    expect(phase(user)).to_have_text("Your turn")


def test_starting_again_can_be_undone(visit):
    user = visit(path=SOLVE)
    write(user, 1, "31")
    user.press("Start again", times=2)
    expect(user.node(1)).not_to_contain_text("31")
    user.key("Control+z")
    expect(user.node(1)).to_contain_text("31")
    user.press("Start again")
    user.page.reload()
    write(user, 1, "77")
    for shown in ("31", "77"):
        user.press("Bring it back")
        expect(user.node(1)).to_contain_text(shown)


def test_every_sheet_that_was_put_aside_can_be_brought_back(visit):
    user = visit(path=SOLVE)
    for text in ("31", "77"):
        write(user, 1, text)
        user.press("Start again")
    for shown in ("77", "31", "77"):
        user.press("Bring it back")
        expect(user.node(1)).to_contain_text(shown)


def test_a_double_enter_stops_at_the_verdict(visit):
    user = visit(path=PREDICT)
    user.press("Next question")
    user.page.clock.set_fixed_time(0)
    user.page.get_by_label("Your prediction").fill("3")
    user.key("Enter")
    expect(phase(user)).to_have_text("Correct")
    user.key("Enter")
    expect(phase(user)).to_have_text("Correct")
    user.page.clock.set_fixed_time(2)
    user.key("Enter")
    expect(phase(user)).to_have_text("Your turn")


@pytest.mark.parametrize(("count", "size", "kept"), [(150, 10, 99), (20, 99_000, 10)])
def test_the_oldest_sheets_make_room(visit, count, size, kept):
    user = visit(path=SOLVE)
    user.page.evaluate(
        """([count, size]) => {
            localStorage.theirs = "of another page";
            for (let at = 0; at < count; at++)
                localStorage[`plystep practice ${at}`] = JSON.stringify({ at, work: "x".repeat(size) });
        }""",
        [count, size],
    )
    write(user, 1, "3")
    keys = set(user.page.evaluate("Object.keys(localStorage)"))
    assert {"theirs", *(f"plystep practice {at}" for at in range(count - kept, count))} < keys
    assert len(keys) == kept + 2


def test_practice_works_with_site_data_blocked(visit):
    user = visit(path=SOLVE)
    user.page.add_init_script(BLOCK_SITE_DATA)
    user.page.reload()
    write(user, 1, "31")
    expect(user.page.get_by_text("not saving your work")).to_be_visible()
    user.page.get_by_label("Task").select_option("Predict")
    user.press("Next question")
    expect(user.caption).to_contain_text("What is its β")
    user.page.get_by_label("Task").select_option("Solve it")
    expect(user.node(1)).to_contain_text("31")


def test_a_check_that_fails_is_not_a_wrong_answer(visit):
    user = visit(path=link("practice", EXERCISE | {"tree": "[0.25, 0.5]"}))
    write(user, 0, "half")
    user.press("Check")
    expect(phase(user)).to_have_text("Not checked")
    write(user, 0, "0,5")
    with user.unanswered("exercises/grade"):
        user.press("Check")
        expect(user.error).to_contain_text("did not answer")
        expect(phase(user)).to_have_text("Your turn")
    user.press("Try again")
    expect(phase(user)).to_have_text("Correct")


def test_a_reload_keeps_the_question_its_hint_and_what_was_typed(visit, replies):
    user = visit(path=PREDICT)
    box = user.page.get_by_label("Your prediction")
    user.press("Next question")
    box.fill("3")
    user.press("Hint")
    expect(box).to_have_value("3")
    user.page.wait_for_url(lambda url: "step=0" not in url)
    user.page.reload()
    expect(user.caption).to_contain_text("MIN keeps the lower")
    box.press("Enter")
    score = user.page.locator(".tally")
    expect(score).to_contain_text("Score: 0.5 of 1")
    user.press("Start again")
    expect(score).to_contain_text("Score: 0 of 0")
    user.press("Bring it back")
    expect(score).to_contain_text("Score: 0.5 of 1")


def test_each_mcts_question_has_its_own_verdict_and_needs_its_own_answer(visit, replies):
    request = EXERCISE | {"algorithm": "mcts", "iterations": 30}
    trace = run(**request)
    questions = pose(Solution(trace, SearchRequest(**request)))
    in_a_row = next(
        n for n, each in enumerate(questions) if each.explained_at == questions[n + 1].question.step
    )
    user = visit(path=link("practice", request))
    for count, posed in enumerate(questions[: in_a_row + 2], 1):
        user.button("Next question").press("Enter")
        user.key("Enter", "Enter")
        expect(user.caption).to_have_text(posed.question.prompt)
        user.button(posed.answer).dblclick()
        expect(phase(user)).to_have_text("Correct")
        expect(user.caption).to_have_text(trace.caption(posed.explained_at))
        expect(user.page.locator(".tally")).to_contain_text(f"Score: {count} of {count}")
