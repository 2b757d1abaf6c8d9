"""Steps through the pages as a student with a calculator would."""

import math
import re
from random import Random

import pytest
from playwright.sync_api import expect

from plystep_harness.browser import link
from tests.arithmetic import check_equations, rounds_to, work_out
from tests.search.test_equations import T, awkward_tree

EVERY_STEP = """(slider) => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const texts = (selector, within) => all(selector, within).map((each) => each.textContent);
  return Array.from({ length: Math.min(160, slider.max) + 1 }, (_, step) => {
    slider.value = step;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    const rows = all("tr").map((row) => texts("th, td", row));
    return {
      caption: texts(".caption")[0],
      rows: Object.fromEntries(rows.map(([title, ...cells]) => [title, cells])),
      chosen: all(".scores tr:first-child th").findIndex((th) => th.matches(".chosen")) - 1,
      chips: texts(".chip"),
      labels: texts(".node text"),
    };
  });
}"""
MCTS = [
    {"tree": T, "c": 1.41},
    *({"tree": str(awkward_tree(Random(seed))), "c": c} for seed, c in enumerate([0.004, 0, 2.5], 100)),
    {"game": "tictactoe", "position": "XO./.X./..O", "c": 0.7},
    {"game": "connect4", "depth": 4, "c": 1.41},
]


@pytest.mark.parametrize("fields", MCTS, ids=range(len(MCTS)))
def test_mcts_captions_tables_and_chips(visit, fields):
    steps = visit({"algorithm": "mcts", "iterations": 40, **fields}).slider.evaluate(EVERY_STEP)
    assert sum(check_equations(step["caption"]) for step in steps) > 40
    selections = [step for step in steps if "= UCB" in step["rows"]]
    assert len(selections) > 15
    for step in selections:
        means, bonuses, scores = (step["rows"][title] for title in ("Mean", "+ Bonus", "= UCB"))
        for mean, bonus, score in zip(means, bonuses, scores, strict=True):
            assert score == "∞" or check_equations(f"{mean} + {bonus} = {score}")
        numbers = list(map(work_out, scores))
        assert numbers.index(max(numbers)) == step["chosen"]
        assert scores[step["chosen"]] in step["chips"]
        assert set(step["chips"]) <= set(scores)
    assert [label for step in steps for label in step["labels"] if "…" in label] == []


def test_the_card_agrees_with_the_drawing(visit):
    user = visit({"algorithm": "mcts", "tree": T, "c": 1.41}, step=37)
    total, visits = user.node(3).locator(".note").text_content().split(" / ")
    user.node(3).locator(".shape").click()
    facts = user.page.get_by_role("region", name="Selected node").locator("dd")
    expect(facts.first).to_have_text(visits)
    _, reward, mean = facts.all_text_contents()
    assert user.step == 37
    assert rounds_to(work_out(reward), total)
    assert check_equations(f"({reward}) / {visits} = {mean}")


def test_close_values_print_apart(visit):
    user = visit({"algorithm": "alphabeta", "tree": "[0.1234, 0.12345678]"})
    steps = user.slider.evaluate(EVERY_STEP)
    assert any("exactly 0.12345678." in step["caption"] for step in steps)
    assert {"0.1234", "0.12345678"} <= set(steps[0]["labels"])


def test_an_evaluations_terms_add_up(visit):
    search = {"algorithm": "minimax", "game": "connect4", "position": "445362", "depth": 2}
    user = visit(search | {"weights": {"centre": 0.12345678, "twos": 1 / 3}})
    tables = [step["rows"] for step in user.slider.evaluate(EVERY_STEP) if "= Term" in step["rows"]]
    assert len(tables) > 10
    for rows in tables:
        *terms, total = rows["= Term"]
        for weight, measure, term in zip(rows["Weight"], rows["× Here"], terms, strict=False):
            assert check_equations(f"{weight} × {measure} = {term}")
        assert rounds_to(math.fsum(map(work_out, terms)), total)


def test_a_hint_leads_to_the_right_answer(visit):
    request = {"algorithm": "mcts", "tree": str(awkward_tree(Random(7))), "iterations": 30}
    user = visit(path=link("practice", request) + "&mode=predict")
    user.press("Next question")
    user.press("Hint")
    expect(user.caption).to_contain_text("highest mean + bonus")
    terms = re.findall(r"[:,] ([^:,]+) has ([\d.]+ \+ [\d.]*\d)", user.caption.text_content())
    user.press(max(terms, key=lambda child: work_out(child[1]))[0])
    expect(user.page.get_by_text("Correct", exact=True)).to_be_visible()
