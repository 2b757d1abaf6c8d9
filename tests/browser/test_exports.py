from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from plystep.service.examples import GAME_EXAMPLES
from plystep_harness.browser import link
from tests.browser.visitor import PHONE

EXERCISE = {"algorithm": "alphabeta", "tree": "[[3,12,8],[2,4,6],[14,5,2]]"}


@pytest.mark.anywhere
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


@pytest.mark.anywhere
def test_every_choice_in_the_export_menu_gives_its_file(visit):
    user = visit({"algorithm": "alphabeta", "tree": "[[3,12,8],[2,4,6],[14,5,2]]"}, step=9)
    titles = user.page.locator("#export-menu button").all_text_contents()
    downloads = {}
    for title in titles:
        downloads[title] = user.export(title)
        user.page.wait_for_timeout(150)  # Chromium drops downloads past ten in a second
    assert len({each.suggested_filename for each in downloads.values()}) == len(titles)
    files = {title: each.path().read_bytes() for title, each in downloads.items()}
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


def test_the_html_file_opens_at_the_same_step_with_both_runs(visit, tmp_path):
    user = visit(path=link("", EXERCISE, 999) + "&against=minimax")
    user.press("Previous step")  # alpha-beta has ended by now, and minimax has not
    shown = user.step, user.texts(".tally")
    user.export("One HTML file, with the player").save_as(tmp_path / "search.html")
    user.page.goto((tmp_path / "search.html").as_uri())
    expect(user.page.locator(".drawing .node")).to_have_count(26)
    assert (user.step, user.texts(".tally")) == shown
    user.press("Code")
    expect(user.page.get_by_role("region", name="Pseudocode")).to_contain_text("_value(")


@pytest.mark.parametrize("mode", ["solve", "predict"])
def test_only_the_key_gives_an_exercise_away(visit, mode):
    # The root's value, 4218, is nowhere in the question.
    exercise = {"algorithm": "alphabeta", "tree": "[chance(4211, 4225), [7, 9]]"}
    user = visit(path=link("practice", exercise) + f"&mode={mode}")
    titles = user.page.locator("#export-menu button").all_text_contents()
    files = {title: user.export(title).path().read_bytes() for title in titles if "PNG" not in title}
    assert all(b"4211" in file for file in files.values())
    assert [title for title, file in files.items() if b"4218" in file] == ["LaTeX: answer key"]


def ternary(leaves):
    third = len(leaves) // 3
    return [ternary(leaves[n * third : (n + 1) * third]) for n in range(3)] if third else leaves[0]


@pytest.mark.parametrize(
    ("page", "more", "title", "screen"),
    [
        ("practice", "", "of my sheet", {}),
        ("", "&against=minimax", "of this step", {}),
        ("", "", "of this step", PHONE),
    ],
)
def test_a_picture_holds_the_whole_tree(visit, page, more, title, screen):
    leaves = range(100, 181)
    user = visit(path=link(page, EXERCISE | {"tree": str(ternary(leaves))}) + more, **screen)
    user.press("Zoom in", times=2)
    svg, png = (user.export(f"{format} {title}").path() for format in ("SVG", "PNG"))
    user.page.set_content(svg.read_text(encoding="utf-8"))
    inside = user.page.evaluate(
        """() => [...document.querySelectorAll("text")].filter((text) => {
            const box = text.getBoundingClientRect();
            const all = document.querySelector("svg").getBoundingClientRect();
            return box.left >= all.left && box.right <= all.right && box.bottom <= all.bottom;
        }).map((text) => [text.textContent, text.getBoundingClientRect().y])"""
    )
    found = sorted(int(text) for text, _ in set(map(tuple, inside)) if text.isdigit())
    assert found == sorted([*leaves] * (2 if more else 1))
    width = int(ElementTree.parse(svg).getroot().get("width"))
    assert width < int.from_bytes(png.read_bytes()[16:20]) <= 2 * width
