"""Number boxes leave the reading of fractions and roots to the server."""

import json
import re
from math import sqrt

import pytest
from playwright.sync_api import expect

from plystep import run
from plystep.values import to_json
from plystep_harness.browser import link

MCTS = {"algorithm": "mcts", "tree": "[[3, 5], [2, 9]]"}


@pytest.mark.parametrize(
    ("page", "fields", "box", "typed", "meant"),
    [
        ("", MCTS, "[name=c]", "1/√2", {"c": 1 / sqrt(2)}),
        ("", MCTS, "[name=iterations]", "1,000", {"iterations": 1000}),
        (
            "games",
            {"algorithm": "minimax", "game": "tictactoe", "depth": 1},
            "[data-field='weights.open_lines']",
            "−1/2",
            {"weights": {"open_lines": -0.5}},
        ),
        (
            "bandits",
            {"algorithm": "bandit", "arms": "0.3 0.8", "policy": "epsilon-greedy"},
            "[name=epsilon]",
            "50%",
            {"epsilon": 0.5},
        ),
        ("learning", {"algorithm": "value-iteration"}, "[name=gamma]", "0,5", {"gamma": 0.5}),
    ],
)
def test_a_typed_number_is_used_and_stays_in_the_link(visit, page, fields, box, typed, meant):
    user = visit(path=link(page, fields, 0))
    user.page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
    with user.page.expect_response(
        lambda reply: typed in (reply.request.post_data or "") and "traces" in reply.url
    ) as pending:
        user.page.locator(box).fill(typed)
    part = {"around": 0} if "around" in pending.value.request.post_data_json else {}
    assert pending.value.json()["events"] == json.loads(to_json(run(**fields | meant | part)))["events"]
    user.page.wait_for_url(lambda url: not url.endswith(link(page, fields, 0)))
    user.page.reload()
    expect(user.page.locator(box)).to_have_value(typed)


def test_an_ambiguous_comma_is_a_question_at_its_box(visit):
    user = visit(MCTS)
    user.page.locator("[name=c]").fill("1,414")
    expect(user.error).to_contain_text("could mean 1414 or 1.414")
    expect(user.page.locator("[name=c]")).to_have_attribute("aria-invalid", "true")


def test_the_random_trees_boxes(visit):
    user = visit()
    user.press("Random")
    for title, typed in (("Uneven, 0–1", "1/2"), ("Lowest", "−7"), ("Highest", "−14/2")):
        user.page.get_by_role("textbox", name=title).fill(typed)
    user.key("Tab")
    expect(user.tree).to_have_value(re.compile(r"^[\s\[\],]*(-7[\s\[\],]*)+$"))
