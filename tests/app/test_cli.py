import json

import pytest
from typer.testing import CliRunner

from plystep_app.cli.commands import cli

TREE = "[[3,5],[2,9]]"


def trace(*arguments, **options):
    return CliRunner().invoke(cli, ["trace", *arguments], **options)


def test_a_tree_a_file_a_request_and_standard_input_agree(tmp_path):
    (tmp_path / "tree.txt").write_text(TREE, encoding="utf-8-sig")
    (tmp_path / "request.json").write_text(json.dumps({"algorithm": "alphabeta", "tree": TREE}))
    expected = trace(TREE, "-a", "alphabeta").stdout
    assert json.loads(expected)["result"]["leaves_evaluated"] == 3
    assert trace(str(tmp_path / "tree.txt"), "-a", "alphabeta").stdout == expected
    assert trace(str(tmp_path / "request.json")).stdout == expected
    assert trace("-a", "alphabeta", input=TREE).stdout == expected


def test_options_win_over_the_request():
    reply = trace(
        "-", "-s", "root=min", "-s", "events=false", input=json.dumps({"tree": TREE, "algorithm": "minimax"})
    )
    assert json.loads(reply.stdout)["result"]["value"] == 5
    assert json.loads(reply.stdout)["events"] == []


def test_captions():
    lines = trace(TREE, "-a", "alphabeta", "--text").stdout.splitlines()
    assert sum("1 branch is cut" in line for line in lines) == 1
    assert lines[-1].startswith("The value is 3, and MAX’s best move is B.")
    assert "best move is cell 3" in trace("--game", "tictactoe", "--position", "XX./OO./...", "--text").stdout


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["[[1,2],[3"], None, "Line 1, column 8"),
        (["no-such-tree.txt"], None, "Cannot read no-such-tree.txt"),
        ([], TREE.encode("utf-16"), "not UTF-8"),
        ([TREE, "-s", "root"], None, "FIELD=VALUE"),
        ([TREE, "-a", "astar"], None, "minimax, alphabeta"),
    ],
)
def test_errors_go_to_standard_error(arguments, stdin, cause):
    reply = trace(*arguments, input=stdin)
    assert (reply.exit_code, reply.stdout) == (2, "")
    assert cause in reply.stderr


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("WORKERS", "0", "PLYSTEP_WORKERS: "),
        ("CORS_ORIGINS", "a.example", "as JSON"),
        ("BODY_BYTES", "900000000", "twice"),
    ],
)
def test_a_bad_setting_stops_the_server_with_its_cause_but_not_a_search(name, value, cause):
    environment = {f"PLYSTEP_{name}": value}
    served = CliRunner().invoke(cli, ["serve", "--port", "0", "--no-browser"], env=environment)
    assert (served.exit_code, cause in served.stderr) == (2, True)
    assert trace(TREE, env=environment).exit_code == 0


def test_what_was_ignored_goes_to_standard_error():
    assert "ignored “2.” on line 1 of the tree" in trace(f"2. {TREE}").stderr
    assert "ignored “# rare” on line 2 of the arms" in trace("-a", "bandit", input="0.8\n0.1 # rare").stderr
