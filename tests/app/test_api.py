import json

import httpx
import jsonschema
import pytest

from plystep.service.examples import GAME_EXAMPLES, TREE_EXAMPLES
from plystep_harness.server import serving

TRACES = "/api/v1/traces"
CHANCE = {"type": "chance", "children": [[1, "inf"], [2, 3]]}


def chain(levels):
    return "[" * levels + "1" + "]" * levels


def check_against_schema(api, model, reply):
    schema = api.get("/openapi.json").json()
    jsonschema.validate(
        reply, schema | ({"$ref": f"#/components/schemas/{model}"} if isinstance(model, str) else model)
    )


def test_every_documented_example_runs_and_fits_the_schema(api):
    tried = 0
    for path, methods in api.get("/openapi.json").json()["paths"].items():
        if "post" not in methods or "exports" in path:
            continue
        body = methods["post"]["requestBody"]["content"]["application/json"]
        model = methods["post"]["responses"]["200"]["content"]["application/json"]["schema"]
        for example in body["examples"].values():
            check_against_schema(api, body["schema"], example["value"])
            reply = api.post(path, json=example["value"]).raise_for_status()
            check_against_schema(api, model, reply.json())
            tried += 1
    assert tried >= 6


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta", "mcts"])
def test_infinity_is_text_in_and_out(api, algorithm):
    trace = api.post(
        TRACES, json={"algorithm": algorithm, "tree": [CHANCE, ["inf"], "-inf"], "iterations": 20}
    ).json()
    check_against_schema(api, "SearchTrace", trace)
    assert trace["result"]["value"] == "inf"
    assert not any(None in event.values() or None in event.get("scores", ()) for event in trace["events"])


def test_the_schema_rejects_a_wrong_event(api):
    with pytest.raises(jsonschema.ValidationError):
        check_against_schema(
            api, "Event", {"type": "evaluate", "node": 0, "line": "max.leaf", "value": "big"}
        )


def test_the_menu_examples_teach_what_they_say(api):
    traces = {
        title: api.post(TRACES, json=body).json() for title, body in (TREE_EXAMPLES | GAME_EXAMPLES).items()
    }
    read = {title: trace["result"]["leaves_evaluated"] for title, trace in traces.items()}
    assert (read["Best ordering: 11 of 27 leaves"], read["Worst ordering: all 27 leaves"]) == (11, 27)
    assert read["Ties cut under ≥"] < read["Ties do not cut under >"]
    deep = traces["A deep cut"]
    cuts = [event for event in deep["events"] if event["type"] == "prune"]
    assert any(cut["ancestor"] != deep["nodes"][cut["node"]]["parent"] for cut in cuts)
    assert traces["MCTS finds a block"]["result"]["move"] == "4"
    assert traces["MCTS sees through a trap"]["result"]["move_index"] == 1


@pytest.mark.parametrize(
    ("body", "cause", "loc"),
    [
        ({"tree": " "}, "empty", ["tree"]),
        ({"tree": [[1], [2, []]]}, "empty", ["tree", 1, 1]),
        ({"tree": [1, None]}, "not a number", ["tree", 1]),
        ({"tree": [1, True]}, "not a number", ["tree", 1]),
        ({"tree": [1, float("nan")]}, "NaN", ["tree", 1]),
        ({"tree": [10**400]}, "1e300", ["tree", 0]),
        ({"tree": {"name": "a", "childs": [1]}}, "“childs”", ["tree"]),
        ({"tree": {"children": [{"name": "q"}]}}, "“q” has neither", ["tree"]),
        (
            {"tree": [{"probability": 0.5, "value": 1}, {"probability": 0.4, "value": 1}]},
            "add up to 0.9",
            ["tree"],
        ),
        ({"tree": chain(201)}, "200 levels", ["tree"]),
        ({"tree": chain(90_000)}, "200 levels", ["tree"]),
        ({"tree": [0] * 100_000}, "100,000 nodes", ["tree"]),
        ({"tree": [1], "iteration": 5}, "Did you mean “iterations”", ["iteration"]),
        ({"tree": [1], "depth": -1}, "depth", ["depth"]),
        ({"tree": [1], "c": float("nan")}, "finite", ["c"]),
        ({"tree": [1], "game": "tictactoe"}, "not both", ["game"]),
        ({"position": "X"}, "needs its game", ["game"]),
        ({"game": "go"}, "tictactoe", ["game"]),
        ({"game": "tictactoe", "root": "min"}, "position says who moves", ["root"]),
        ({"game": "tictactoe", "position": "XX./.../..."}, "cannot happen", ["position"]),
        ({"game": "tictactoe", "algorithm": "mcts", "iterations": 10_001}, "10,000", ["iterations"]),
        ({"tree": {"name": "\ud800", "value": 1}}, "not valid JSON", []),
        ([1, 2], "JSON object", []),
        ("{broken", "not valid JSON", []),
        ('{"tree": ' + chain(90_000) + "}", "too deeply", []),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals_name_the_cause_and_the_field(api, body, cause, loc):
    reply = api.post(TRACES, content=body if isinstance(body, str) else json.dumps(body))
    assert reply.status_code == 422
    fault = reply.json()["detail"][0]
    assert cause in fault["msg"]
    assert fault["loc"] == ["body", *loc]


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta", "mcts"])
def test_trees_at_the_limits_are_searched(api, algorithm):
    for tree in (chain(200), [1] * 99_999):
        request = {"algorithm": algorithm, "tree": tree, "iterations": 5}
        assert api.post(TRACES, json=request).json()["result"]["value"] == 1


def test_the_deepest_tree_survives_parse_and_resubmission(api):
    tree = api.post("/api/v1/trees/parse", json={"text": chain(200)}).json()["tree"]
    for form in (tree, json.dumps(tree)):
        assert api.post(TRACES, json={"tree": form}).json()["result"]["nodes_visited"] == 201


def test_errors_in_text_have_a_line_and_column(api):
    fault = api.post("/api/v1/trees/parse", json={"text": "[[1, 2],\r\n [3, ?]]"}).json()["detail"][0]
    assert (fault["loc"], fault["line"], fault["column"]) == (["body", "text"], 2, 6)


def test_a_body_that_is_too_large(api):
    reply = api.post(TRACES, json={"tree": " " * 4_000_000})
    assert reply.status_code == 413
    assert "4,000,000 bytes" in reply.json()["detail"][0]["msg"]


def test_the_same_request_gives_the_same_bytes_with_or_without_gzip(api):
    request = {"algorithm": "mcts", "game": "tictactoe"}
    packed, plain = (
        api.post(TRACES, json=request, headers={"accept-encoding": how}) for how in ("gzip", "identity")
    )
    assert (packed.headers["content-encoding"], plain.headers.get("content-encoding")) == ("gzip", None)
    assert packed.content == plain.content


def test_positions(api):
    def position(**fields):
        return api.post("/api/v1/positions", json={"game": "tictactoe", **fields}).json()

    playing = position(position="x........", moves=["5", 2])
    assert (playing["position"], playing["turn"]) == ("XX./.O./...", "min")
    assert [move["label"] for move in playing["moves"]] == list("346789")
    won = position(moves=list("14253"))
    assert (won["status"], won["winner"], won["moves"]) == ("won", "max", [])
    assert position(position="XOX/XOO/OXX")["status"] == "drawn"
    assert position(moves=["5", "5"])["detail"][0]["loc"] == ["body", "moves", 1]
    assert "over" in position(moves=list("142536"))["detail"][0]["msg"]


def test_settings_change_the_limits_and_the_server_outlives_a_deadline():
    with (
        serving(PLYSTEP_DEADLINE_SECONDS="0.05") as url,
        httpx.Client(base_url=url, trust_env=False, timeout=60) as api,
    ):
        assert "0.05 seconds" in api.post(TRACES, json={"game": "tictactoe"}).json()["detail"][0]["msg"]
        assert api.get("/healthz").status_code == 200
    with serving(PLYSTEP_LIMITS__TREE_NODES="3") as url, httpx.Client(base_url=url, trust_env=False) as api:
        assert "3 nodes" in api.post(TRACES, json={"tree": [1, 2, 3]}).json()["detail"][0]["msg"]
