"""What the Trees page fetches at first, and what happens when a later script does not come."""

import httpx
import pytest
from playwright.sync_api import expect

from plystep_harness.browser import PAGE_BUDGET, bytes_to_open, link

START = {"algorithm": "alphabeta", "tree": "[[3, 12], [2, 4]]"}


def test_the_trees_page_is_light_and_asks_no_other_host(browser, server_url):
    sizes = bytes_to_open(browser, server_url)
    assert f"{server_url}api/v1/traces" in sizes
    assert [url for url in sizes if not url.startswith(server_url)] == []
    assert sum(sizes.values()) < PAGE_BUDGET


@pytest.mark.parametrize(
    ("script", "role", "name"), [("stories/mcts.js", "radio", "MCTS"), ("editing/files.js", "button", "Save")]
)
def test_a_script_that_does_not_come_is_reported_and_nothing_is_lost(visit, script, role, name):
    user = visit(START)
    user.page.route(f"**/{script}", lambda route: route.abort())
    user.paste("[7, [8, 9]]")
    user.page.get_by_role(role, name=name).click()
    expect(user.page.get_by_text("could not be loaded")).to_be_visible()
    assert user.texts(".node.leaf .value") == ["7", "8", "9"]
    user.page.unroute_all()
    user.page.reload()
    expect(user.tree).to_have_value("[7, [8, 9]]")
    expect(user.page.locator(".node")).to_have_count(5)


def hold(user, scripts):
    """Keeps these scripts on their way until the returned function is called."""
    held = []
    user.page.route(f"**/{scripts}", lambda route: held.append(route))

    def release():
        assert held
        for route in held:
            route.continue_()

    return release


@pytest.mark.parametrize("script", ["editing/editor.js", "selection.js"])
@pytest.mark.parametrize(("before", "after"), [("-2", "5\n"), ("-25\n", "")])
def test_a_value_begun_before_the_editor_comes_is_kept_whole(visit, script, before, after):
    user = visit(START)
    release = hold(user, script)
    user.node(4).click()
    user.page.keyboard.type(before)
    release()
    user.page.wait_for_selector("#editor:not([hidden])", state="attached")
    user.page.keyboard.type(after)
    expect(user.tree).to_have_value("[[3, -25], [2, 4]]")


def test_the_last_games_board_cannot_be_played_while_the_next_is_on_its_way(visit):
    user = visit(path="games")
    expect(user.page.locator("#board")).to_have_js_property("inert", False)
    hold(user, "boards/games/connect4.js")
    user.page.locator("[name=game]").select_option("connect4")
    expect(user.page.locator("#board")).to_have_js_property("inert", True)


def test_an_embed_says_what_it_cannot_draw(browser, server_url):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(server_url + link("embed", {"algorithm": "td"}))
        expect(page.locator("#caption")).to_contain_text("a tree or a game")


def test_joined_sheets_are_those_named_in_order(server_url):
    with httpx.Client(base_url=f"{server_url}static/css/", trust_env=False) as sheets:
        assert (
            sheets.get("tree+base+tree.css").text == sheets.get("tree.css").text + sheets.get("base.css").text
        )
        assert sheets.get("base+nothing.css").status_code == 404
