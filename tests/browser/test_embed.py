"""The player inside someone else's page, and with no page around it."""

import pytest
from playwright.sync_api import expect

from plystep_harness.browser import link

EXERCISE = {"algorithm": "alphabeta", "tree": "[[3,12,8],[2,4,6],[14,5,2]]"}


@pytest.fixture
def course_page(visit, server_url, tmp_path):
    def open_page(request=EXERCISE, attributes="width=960"):
        page, file = visit().page, tmp_path / "course.html"
        source = server_url + link("embed", request, 18)
        file.write_text(f'<iframe src="{source}" height=620 {attributes}></iframe><p style="height: 300vh">')
        page.goto(file.as_uri())
        frame = page.frame_locator("iframe")
        expect(frame.locator(".node").first).to_be_visible(timeout=15_000)
        return page, frame

    return open_page


def test_the_wheel_scrolls_the_page_and_zooms_only_with_ctrl(course_page):
    page, frame = course_page()
    root = frame.locator('[data-node="0"]')
    place = root.get_attribute("transform")
    page.mouse.move(400, 300)
    page.mouse.wheel(0, 100)
    page.wait_for_function("scrollY > 0")
    expect(root).to_have_attribute("transform", place)
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    expect(root).not_to_have_attribute("transform", place)
    expect(frame.get_by_role("application")).to_have_css("touch-action", "pan-y")


def test_a_narrow_embed_keeps_its_figure(course_page):
    _, frame = course_page(attributes="width=600")
    expect(frame.locator(".number-line")).to_be_in_viewport(ratio=1)
    expect(frame.get_by_role("slider")).to_be_in_viewport()


@pytest.mark.parametrize("request_", [EXERCISE, {"algorithm": "mcts", "game": "connect4", "iterations": 9}])
def test_an_embed_plays_in_a_sandbox(course_page, request_):
    _, frame = course_page(request_, 'width=960 sandbox="allow-scripts"')
    frame.get_by_role("button", name="Next step").click()
    expect(frame.get_by_role("slider")).to_have_value("19")


@pytest.mark.parametrize("where", ["present", "file"])
def test_the_pseudocode_can_be_shown_and_follows_the_steps(visit, tmp_path, where):
    user = visit(EXERCISE)
    user.key("PageDown")
    line = user.page.locator("#pseudocode [aria-current]").all_text_contents()
    user.key("PageUp")
    expect(user.button("Code")).to_be_hidden()
    if where == "present":
        user.press("Present")
    else:
        user.export("One HTML file, with the player").save_as(tmp_path / "search.html")
        user.page.goto((tmp_path / "search.html").as_uri())
    user.press("Code")
    user.key("PageDown")
    marked = user.page.get_by_role("region", name="Pseudocode").locator("[aria-current]")
    expect(marked).to_have_text(line)
    expect(marked.first).to_be_in_viewport()
