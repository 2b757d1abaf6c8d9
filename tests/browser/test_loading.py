"""What the Trees page fetches at first, and what happens when a later script does not come."""

from playwright.sync_api import expect

from plystep_harness.browser import PAGE_BUDGET, bytes_to_open, link


def test_the_trees_page_is_light_and_asks_no_other_host(browser, server_url):
    sizes = bytes_to_open(browser, server_url)
    assert f"{server_url}api/v1/traces" in sizes
    assert [url for url in sizes if not url.startswith(server_url)] == []
    assert sum(sizes.values()) < PAGE_BUDGET


def test_a_script_that_does_not_come_is_reported_and_nothing_is_lost(visit):
    user = visit(path="games")
    user.page.route("**/boards/games/nim.js", lambda route: route.abort())
    user.page.locator("[name=game]").select_option("nim")
    expect(user.error).to_contain_text("could not be loaded")
    expect(user.page.get_by_text("Out of date")).to_be_visible()
    user.page.unroute_all()
    user.page.reload()
    expect(user.page.locator("[name=game]")).to_have_value("nim")
    expect(user.node(0).locator(".dots").first).to_be_attached()


def test_the_last_games_board_cannot_be_played_while_the_next_is_on_its_way(visit):
    user = visit(path="games")
    expect(user.page.locator("#board")).to_be_enabled()
    user.page.route("**/boards/games/connect4.js", lambda route: None)  # never answered
    user.page.locator("[name=game]").select_option("connect4")
    expect(user.page.locator("#board")).to_be_disabled()


def test_an_embed_says_what_it_cannot_draw(browser, server_url):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(server_url + link("embed", {"algorithm": "td"}))
        expect(page.locator(".caption")).to_contain_text("a tree or a game")
