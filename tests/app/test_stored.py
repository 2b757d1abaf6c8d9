"""Requests saved by earlier releases still give the answers that can be worked out by hand or looked up."""

from pathlib import Path

import pytest

STORED = Path(__file__).parents[1] / "stored"
TEXTBOOK = {"value": 3, "move_index": 0, "leaves_evaluated": 7}
RESULTS = {
    "trees": TEXTBOOK,
    "trees-compared": {"value": 4, "move": "left", "leaves_evaluated": 3},
    "games-opened": {"value": 0, "nodes_visited": 549_946, "leaves_evaluated": 255_168},
    "games-opponent": {"move": "Re8#"},
    "games-mcts": {"move": "1"},  # the fourth disc in that column
    "practice": TEXTBOOK,
    "practice-predict": {"value": 5, "leaves_evaluated": 2},
    "bandits": {"counts": [20, 20], "regret": 20},
    "embed": TEXTBOOK,
}


def result_of(api, name):
    body = (STORED / f"{name}.json").read_bytes()
    reply = api.post("api/v1/traces", content=body, headers={"Content-Type": "application/json"})
    return reply.raise_for_status().json()["result"]


@pytest.mark.parametrize(
    "name", sorted(file.stem for file in STORED.glob("*.json") if file.stem != "learning")
)
def test_a_saved_request_has_its_known_result(api, name):
    result = result_of(api, name)
    assert {field: result[field] for field in RESULTS[name]} == RESULTS[name]


def test_the_saved_four_by_three_world_has_its_textbook_values(api):
    values = result_of(api, "learning")["values"]
    assert [values[f"{x},3"] for x in (1, 2, 3)] == pytest.approx([0.812, 0.868, 0.918], abs=0.0005)
