"""A long search comes in parts, and the page shows what one whole recording would."""

import re

import pytest
from playwright.sync_api import expect

from plystep import run
from plystep_harness.browser import link

SEARCHES = {
    "alphabeta": {"algorithm": "alphabeta", "game": "connect4", "depth": 6},
    "table": {"algorithm": "alphabeta", "game": "tictactoe", "table": True},
    "mcts": {"algorithm": "mcts", "game": "connect4", "iterations": 1_500},
    "mcts with a table": {"algorithm": "mcts", "game": "tictactoe", "iterations": 900, "table": True},
    "mcts on a tree": {"algorithm": "mcts", "tree": "[[3,12,8],[2,4,6],[14,5,2]]", "iterations": 900},
}
WHOLE_GAME = {"algorithm": "minimax", "game": "tictactoe"}


def at(request, step):
    return link("games" if "game" in request else "", request, step, version=2)


def seek(user, step):
    user.slider.fill(str(step))
    arrive(user, step)


def arrive(user, step):
    expect(user.slider).to_have_attribute("aria-valuetext", re.compile(f"^{step} of"))
    expect(user.page.locator(".scrubber progress")).to_be_hidden()


def parts_asked(user):
    asked = []
    user.page.on("request", lambda call: call.url.endswith("/traces") and asked.append(call.post_data_json))
    return asked


def words(user):
    """All that is said and drawn of a step, but for ids."""
    return [user.texts(part) for part in (".caption", ".counter", ".stage > .tally", ".node.active")]


@pytest.mark.parametrize("asked", SEARCHES.values(), ids=SEARCHES)
def test_any_step_reads_as_in_the_whole_recording(visit, tmp_path, asked):
    whole, user, file = run(**asked), visit(asked), visit()
    whole.save(tmp_path / "whole.html")
    file.page.goto((tmp_path / "whole.html").as_uri())
    end = len(whole.events) + 1
    expect(user.slider).to_have_attribute("max", str(end))
    for step in (end // 2, end - 1, 999, 1_000, 1_001, 1_002, end // 3, 7):
        seek(user, step)
        seek(file, step)
        assert words(user) == words(file)
    seek(user, end)
    expect(user.caption).to_have_text(whole.caption(end))


@pytest.mark.anywhere
def test_quick_presses_step_over_the_edge_of_a_part(visit, replies):
    asked = SEARCHES["alphabeta"]
    user = visit(path=at(asked, 5_000))
    arrive(user, 5_000)
    user.slider.fill("1000")
    user.key(*["ArrowRight"] * 5, "ArrowLeft")
    arrive(user, 1_004)
    expect(user.caption).to_have_text(run(**asked).caption(1_004))


def test_playback_goes_on_into_a_part_that_was_fetched_ahead(visit):
    user = visit(WHOLE_GAME)
    asked = parts_asked(user)
    with user.page.expect_response("**/traces"):
        seek(user, 980)
    user.page.get_by_label("Speed").select_option("64")
    user.press("Play")
    user.page.wait_for_function("() => document.querySelector('[aria-label=Step]').value > 1020")
    user.press("Pause")
    assert [call["around"] for call in asked] == [1_001]
    assert asked[0]["outline"]


def test_next_cut_and_step_over_reach_past_the_part(visit, replies):
    asked = SEARCHES["alphabeta"]
    events, user = run(**asked).events, visit(asked)
    cuts = [step for step, event in enumerate(events, 1) if event.type == "prune"]
    seek(user, max(step for step in cuts if step <= 1_000))
    user.press("Next cut")
    arrive(user, min(step for step in cuts if step > 1_000))
    seek(user, 2)
    user.press("Step over")
    arrive(user, next(n for n, event in enumerate(events, 1) if (event.type, event.node) == ("backup", 1)))


@pytest.mark.anywhere
def test_a_fold_opens_where_it_is(visit, replies):
    user = visit(path=at(WHOLE_GAME, 500_000))
    arrive(user, 500_000)
    user.press("Last step")
    arrive(user, end := int(user.slider.get_attribute("max")))
    user.page.locator(".stage > .drawing").focus()
    user.key("ArrowDown", "ArrowDown", "Shift+ArrowRight", "ArrowDown", "Shift+ArrowRight")
    expect(user.page.locator(".inspector > .hint")).to_have_text("After 2, 3")
    user.press("Unfold")
    expect(user.button("Fold")).to_be_visible()
    user.page.locator(".stage > .drawing").focus()
    user.key("ArrowDown")
    expect(user.page.locator(".inspector > .hint")).to_have_text("After 2, 3, 1")
    assert user.step == end


def test_a_reload_and_a_link_keep_the_step(visit):
    user = visit(WHOLE_GAME)
    assert "#v=1&step=0&" in user.page.url
    seek(user, 1_234_567)
    user.page.wait_for_url(re.compile("#v=2&step=1234567&"))
    before = words(user)
    user.page.reload()
    arrive(user, 1_234_567)
    assert words(user) == before


@pytest.mark.parametrize("page", ["games", "embed"])
def test_an_old_link_into_a_folded_trace_opens_at_the_same_moment(visit, page):
    asked = WHOLE_GAME | {"open": [[4, 0, 1, 1]]}
    folded = run(**asked)
    visits = [step for step, event in enumerate(folded.events, 1) if event.type == "visit"]
    step = visits[len(visits) // 2]
    user, node, moves = visit(path=link(page, asked, step)), folded.nodes[folded.events[step - 1].node], []
    while node.parent is not None:
        node, moves = folded.nodes[node.parent], [node.move, *moves]
    expect(user.caption).to_have_text(folded.caption(step))
    expect(user.page.locator(".inspector > .hint")).to_contain_text(", ".join(moves[-4:]))
    assert user.step > 10 * step


def test_a_comparison_pages_both_runs(visit):
    asked = {"algorithm": "alphabeta", "game": "tictactoe", "position": "X../.../..."}
    user, slower = visit(path=at(asked, 6_000) + "&against=minimax"), run(**asked | {"algorithm": "minimax"})
    expect(user.caption).to_have_text(run(**asked).caption(6_000))
    expect(user.page.locator(".rival-words")).to_have_text(slower.caption(6_000))
    seek(user, 100_000)
    expect(user.page.locator(".rival-words")).to_have_text(slower.caption(100_000))


def test_a_part_that_does_not_come_leaves_the_step_and_can_be_tried_again(visit):
    user = visit(WHOLE_GAME)
    with user.unanswered("traces"):
        user.slider.fill("900000")
        expect(user.button("Try again")).to_be_visible()
        expect(user.page.locator(".counter")).to_contain_text("Step 0 of")
    user.press("Try again")
    arrive(user, 900_000)


def test_the_last_of_many_iterations_can_be_stepped(visit):
    user = visit({"algorithm": "mcts", "game": "tictactoe", "position": "X../.O./...", "iterations": 200_000})
    user.press("Last step")
    arrive(user, end := int(user.slider.get_attribute("max")))
    user.press("Previous step")
    arrive(user, end - 1)
    expect(user.page.locator(".counter")).to_have_text("Iteration 200,000 of 200,000")


def test_an_export_opens_at_the_step_on_screen(visit, tmp_path):
    user = visit(path=at(WHOLE_GAME, 700_000))
    arrive(user, 700_000)
    before = user.texts(".caption"), user.texts(".inspector > .hint")
    user.export("One HTML file, with the player").save_as(tmp_path / "part.html")
    user.page.goto((tmp_path / "part.html").as_uri())
    expect(user.caption).to_have_text(before[0][0])
    assert user.texts(".inspector > .hint") == before[1]


@pytest.mark.parametrize(("key", "name"), [("n", "Next cut"), ("o", "Step over")])
def test_a_press_that_depends_on_the_step_waits_for_its_part(visit, replies, key, name):
    asked = SEARCHES["alphabeta"]
    patient, hasty = (visit(path=at(asked, 9_000)) for _ in range(2))
    seek(patient, 3_000)
    patient.press(name)
    hasty.slider.fill("3000")
    hasty.key(key)
    arrive(hasty, patient.step)


def test_the_selection_outlasts_its_part(visit):
    user = visit(path=at(SEARCHES["alphabeta"], 7))
    user.page.locator(".stage > .drawing").focus()
    user.key("ArrowDown")
    title = user.texts(".inspector > .hint")
    seek(user, 12_000)
    assert user.texts(".inspector > .hint") == title
    expect(user.page.get_by_role("region", name="Selected node")).to_contain_text("Finished")


def test_unfold_all_shows_the_whole_search_or_is_not_offered(visit, tmp_path):
    asked = {"algorithm": "alphabeta", "game": "tictactoe", "position": "X../.../..."}
    run(**asked).save(tmp_path / "whole.html")
    user, file = visit(asked), visit()
    file.page.goto((tmp_path / "whole.html").as_uri())
    sent = parts_asked(user)
    user.page.locator(".stage > .drawing").focus()
    user.key("ArrowDown", "ArrowDown", "ArrowDown")  # a selection must not cost the reply
    user.press("Unfold all")
    expect(user.button("Unfold all")).to_have_attribute("aria-pressed", "true")
    seek(user, 6_000)
    seek(file, 6_000)
    assert (words(user)[:3], len(sent)) == (words(file)[:3], 1)
    expect(visit(WHOLE_GAME).button("Unfold all")).to_have_count(0)


@pytest.mark.parametrize(
    ("asked", "extra"),
    [
        (WHOLE_GAME, "&against=alphabeta"),
        ({"algorithm": "mcts", "game": "tictactoe", "iterations": 20_000}, ""),
    ],
    ids=["compared", "mcts"],
)
def test_an_exported_part_counts_as_the_page_does(visit, tmp_path, asked, extra):
    user = visit(path=at(asked, 50_000) + extra)
    arrive(user, 50_000)
    before = words(user)[:3], user.texts(".rival .tally")
    user.export("One HTML file, with the player").save_as(tmp_path / "part.html")
    user.page.goto((tmp_path / "part.html").as_uri())
    arrive(user, 50_000)
    assert (words(user)[:3], user.texts(".rival .tally")) == before
    user.press("Last step")
    user.press("Previous step")
    assert 50_000 < user.step < int(user.slider.get_attribute("max"))
