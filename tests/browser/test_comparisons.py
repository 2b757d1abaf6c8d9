"""Two runs side by side say how they differ, and claim only what was proved."""

import pytest
from playwright.sync_api import expect

from plystep import run
from plystep_harness.browser import link

OPENING = {"algorithm": "alphabeta", "game": "connect4", "position": "4453"}
NIM = {"algorithm": "minimax", "game": "nim", "position": "1 2"}


def compared(visit, request, against):
    return visit(path=link("games", request, 999_999) + f"&against={against}")


def row(user, name):
    return user.page.locator(".figure").get_by_role("row", name=name).get_by_role("cell")


def test_runs_that_reach_different_depths_say_so(visit):
    request = {"algorithm": "alphabeta", "game": "nim", "position": "3 4 5", "budget": 1500}
    depths = [str(run(**request, table=table).result.depth) for table in (False, True)]
    assert depths[0] != depths[1]
    user = compared(visit, request, "table")
    expect(row(user, "Depth")).to_have_text(depths)
    expect(user.page.get_by_text("at different depths")).to_be_visible()


def test_an_estimate_does_not_condemn_the_move_of_mcts(visit):
    request = OPENING | {"algorithm": "mcts", "iterations": 7}
    assert run(**request).result.move != run(**OPENING).result.move
    user = compared(visit, request, "minimax")
    expect(row(user, "Depth")).to_have_text(["to the end", "4"])
    expect(user.page.locator(".figure caption")).to_contain_text("At depth 4, MCTS’s move scores")


@pytest.mark.parametrize(
    ("table", "heads"),
    [(True, ["Minimax, table", "Minimax, no table"]), (False, ["Minimax", "Minimax again"])],
)
def test_two_runs_never_share_a_heading(visit, table, heads):
    user = compared(visit, NIM | {"table": table}, "minimax")
    expect(user.page.locator(".figure").get_by_role("columnheader")).to_have_text(["Run", *heads])


def test_a_refused_comparison_is_blamed_on_the_second_run(visit):
    user = visit(OPENING | {"depth": 1})
    user.page.route("**/traces", refuse_minimax)
    user.page.get_by_text("more options").click()
    user.page.get_by_label("Compare with").select_option("Minimax")
    expect(user.error).to_contain_text("The run to compare with, “Minimax”, could not be made. Too many")
    expect(user.page.locator("[aria-invalid]")).to_have_id("against")


def refuse_minimax(route):
    if route.request.post_data_json.get("algorithm") != "minimax":
        return route.fallback()
    return route.fulfill(status=422, json={"detail": [{"msg": "Too many nodes.", "loc": ["body", "depth"]}]})
