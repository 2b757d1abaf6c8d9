from xml.etree import ElementTree

from playwright.sync_api import expect

from plystep.exercises.rounding import RULE
from plystep.service.examples import GAME_EXAMPLES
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
    expect(user.caption).to_contain_text(RULE)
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


def test_the_html_file_steps_with_no_server(visit, tmp_path):
    name = "</script><!--"
    for request, ending in (
        ({"tree": {"children": [{"name": name, "children": [1]}]}}, f"best move is {name}"),
        (GAME_EXAMPLES["Minimax near the end"], "best move is cell 9"),
    ):
        user = visit(request)
        user.export("One HTML file, with the player").save_as(tmp_path / "search.html")
        user.page.context.set_offline(True)
        user.page.goto((tmp_path / "search.html").as_uri())
        user.press("Next step")
        expect(user.caption).to_contain_text("moves at")
        user.key("End")
        expect(user.caption).to_contain_text(ending)


def test_pictures_of_the_current_step(visit):
    user = visit({"algorithm": "alphabeta", "tree": '[4, ["a<&", 1, 9]]'}, step=9)
    picture = ElementTree.parse(user.export("SVG of this step").path())
    texts = {element.text: element for element in picture.iterfind(".//{*}text")}
    assert {"a<&", "≥4", "≤1"} <= set(texts)
    assert texts["α = 4"].get("fill") == "rgb(29, 92, 196)"
    png = user.export("PNG of this step").path().read_bytes()
    assert png.startswith(b"\x89PNG")
    assert int.from_bytes(png[16:20]) == 2 * int(picture.getroot().get("width"))
    assert "\\leq" in user.export("LaTeX: this step").path().read_text(encoding="utf-8")


def test_every_choice_in_the_export_menu_gives_its_file(visit):
    user = visit({"algorithm": "alphabeta", "tree": "[[3,12,8],[2,4,6],[14,5,2]]"}, step=9)
    titles = user.page.locator("#export-menu button").all_text_contents()
    files = {title: user.export(title).path().read_bytes() for title in titles}
    assert len(set(files.values())) == len(titles)
    slides = [
        files[f"Beamer slides: {which}"].count(b"\\begin{frame}") for which in ("every step", "key steps")
    ]
    assert slides == [35, 7]


def test_a_picture_of_a_comparison_holds_both_runs(visit):
    user = visit(path=link("", EXERCISE, 999) + "&against=minimax")
    picture = ElementTree.parse(user.export("SVG of this step").path())
    left, right = ([text.text for text in half.iterfind(".//{*}text")] for half in picture.iterfind("{*}svg"))
    assert ("≤2" in left, "≤2" in right) == (True, False)
    assert left[-1].startswith("Alpha-beta · Leaves: 7 read")
    assert right[-1].startswith("Minimax · Leaves: 9 read")


def test_presenting(visit):
    user = visit(EXERCISE)
    user.press("Present")
    expect(user.tree).to_be_hidden()
    user.key("PageDown", "PageDown", "PageUp")
    assert user.step == 1
    user.key("Escape")
    expect(user.tree).to_be_visible()
