"""The address keeps up with the page, within what browsers allow."""

from playwright.sync_api import expect

from tests.browser.test_editing import START

COUNT_WRITES = """() => { window.writes = 0;
for (const name of ["pushState", "replaceState"]) {
  const write = history[name].bind(history);
  history[name] = (state, title, address) => {
    if (++writes > 100 || address.length > 2 ** 20) throw new Error("Safari or Firefox would refuse this");
    write(state, title, address);
  };
}}"""
BLOCK_SITE_DATA = """for (const name of ["sessionStorage", "localStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });"""
LONG_RUN = {"algorithm": "mcts", "tree": "[[9,9,0],[6,5,6]]", "iterations": 300}
STEP_IN_ADDRESS = "Number(new URLSearchParams(location.hash.slice(1)).get('step'))"


def test_the_address_follows_steps_that_never_pause(visit):
    user = visit(LONG_RUN)
    user.page.evaluate(
        """setInterval(() => document.querySelector('[aria-label="Next step"]').click(), 30)"""
    )
    user.page.wait_for_function(f"() => {STEP_IN_ADDRESS} > 60")
    assert user.step < int(user.slider.get_attribute("max"))


def test_a_flood_of_changes_is_within_safaris_limit_and_survives_a_reload(visit):
    user = visit(LONG_RUN)
    user.page.evaluate(COUNT_WRITES)
    user.page.evaluate("""for (let click = 0; click < 150; click++)
        document.querySelector(`[value=${click % 2 ? "minimax" : "alphabeta"}][type=radio]`).click()""")
    expect(user.page.locator("#pseudocode")).not_to_contain_text("UCB")
    user.page.get_by_role("application").focus()
    user.page.wait_for_function("() => !document.querySelector('.caption').textContent.includes('teration')")
    user.key("ArrowRight", "ArrowRight", "ArrowRight")
    assert user.page.evaluate("writes") < 100
    user.page.reload()
    expect(user.page.get_by_role("radio", name="Minimax")).to_be_checked()
    expect(user.slider).to_have_value("3")


def test_a_tree_too_large_for_a_link_is_drawn_and_survives_a_reload(visit):
    user = visit(START)
    user.page.evaluate(COUNT_WRITES)
    text = "[7, 8]\n" + f"#{' ' * 80}.\n" * 9000
    with user.redrawing():
        user.page.get_by_label("File to open").set_input_files(
            {"name": "tree.txt", "mimeType": "text/plain", "buffer": text.encode()}
        )
    user.page.reload()
    expect(user.page.locator(".node")).to_have_count(3)
    assert user.tree.input_value() == text
    user.press("Share")
    user.press("Copy the link")
    expect(user.page.get_by_text("too large for a link")).to_be_visible()
    expect(visit(path=user.page.url.removeprefix(user.server_url)).error).to_contain_text("too large")


def test_a_reload_under_minimax_remembers_the_convention_without_site_data(visit):
    user = visit(START)
    user.page.add_init_script(BLOCK_SITE_DATA)
    user.page.get_by_label("Convention").select_option("cs188")
    user.page.get_by_role("radio", name="Minimax").dispatch_event("click")
    user.page.reload()
    expect(user.caption).not_to_be_empty()
    user.page.get_by_role("radio", name="Alpha-beta").dispatch_event("click")
    expect(user.page.get_by_label("Convention")).to_have_value("cs188")
