"""Where the command line's input comes from, and where its output goes."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from plystep import run
from plystep_app.cli.commands import cli

COMMAND = [sys.executable, "-m", "plystep_app"]
TREE, BOARD, GRID, MOVES = "[[3,5],[2,9]]", "XX.\nOO.\n...", "S _ 5\n_ # -2", "A east B 2\nB exit none 1"
# The options, the field that the text is meant for, and the text.
PAGES = [
    ({"algorithm": "alphabeta"}, "tree", TREE),
    ({"game": "tictactoe"}, "position", BOARD),
    ({"game": "tictactoe", "depth": 1}, "position", "XX./OO./..X"),
    ({"game": "nim", "algorithm": "mcts"}, "position", "1 2"),
    ({"algorithm": "bandit", "pulls": 9}, "arms", "0.3\n0.8"),
    ({"algorithm": "value-iteration"}, "grid", GRID),
    ({"algorithm": "td", "episodes": 3}, "grid", GRID),
    ({"algorithm": "q-learning"}, "transitions", MOVES),
    ({"algorithm": "td", "world": "blackjack"}, "transitions", "20v4 stick none 1"),
    ({"algorithm": "q-learning", "grid": GRID}, "transitions", "1,1 north 1,2 -0.5"),
]


def plystep(*arguments, **options):
    return CliRunner().invoke(cli, list(map(str, arguments)), **options)


def printed(**request):
    return run(**request).to_json() + b"\n"


@pytest.mark.parametrize(("options", "field", "text"), PAGES)
def test_each_pages_input_is_read_from_a_pipe_a_file_or_a_saved_request(tmp_path, options, field, text):
    settings = [f"--set={name}={value}" for name, value in options.items()]
    file, saved = tmp_path / "input.txt", json.dumps(options | {field: text})
    file.write_text(text, encoding="utf-8-sig")
    replies = [
        plystep("trace", *settings, input=text),
        plystep("trace", "-", *settings, input=text),
        plystep("trace", text, *settings),
        plystep("trace", file, *settings),
        plystep("trace", *settings, "-s", f"{field}=@{file}"),
        plystep("trace", *settings, "-s", f"{field}=@-", input=text),
        plystep("trace", input=saved),
        plystep("trace", *settings, input=saved),
        plystep("trace", *settings, input=json.dumps({field: text})),
    ]
    assert [reply.stdout_bytes for reply in replies] == [printed(**options, **{field: text})] * len(replies)


def test_an_export_reads_a_piped_position():
    expected = plystep("export", "csv", "--game", "tictactoe", "--position", BOARD).stdout
    assert "cell 3" in expected
    assert plystep("export", "csv", "--game", "tictactoe", input=BOARD).stdout == expected


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-a", "bandit"], "Give the arms"),
        (["no-board.txt", "--game", "nim"], "Cannot read no-board.txt"),
        (["1 2", "--game", "nim", "--position", "3"], "Give input once"),
        ([GRID, "-a", "td", "-s", "world=tictactoe"], "Give input once"),
        (["what is this?", "-a", "td"], "As transitions"),
        (["-", "-a", "td", "-s", "grid=@-"], "only once"),
        (["--game", "tictactoe", "-s", "weights=2"], "weights.NAME=VALUE"),
    ],
)
def test_input_that_cannot_be_used_is_refused(arguments, cause):
    reply = plystep("trace", *arguments)
    assert (reply.exit_code, cause in reply.stderr) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "mentioned"),
    [([TREE], False), (["--game", "nim", "--position", "2"], False), (["-a", "value-iteration"], True)],
)
def test_a_pipe_left_open_does_not_hang_a_command_that_has_enough(arguments, mentioned):
    reader, writer = os.pipe()
    with os.fdopen(reader), os.fdopen(writer, "w"):
        done = subprocess.run([*COMMAND, "trace", *arguments], stdin=reader, capture_output=True, timeout=30)
    assert done.stdout == plystep("trace", *arguments).stdout_bytes
    assert (b"standard input" in done.stderr) == mentioned


def test_a_real_pipe_is_read_and_an_empty_one_means_the_default():
    for position in ("1 2", ""):
        arguments = ["trace", "--game", "nim", "--depth", "2"]
        done = subprocess.run([*COMMAND, *arguments], input=position.encode(), capture_output=True)
        assert done.stdout == printed(game="nim", position=position, depth=2)
        assert b"standard input" not in done.stderr


@pytest.mark.parametrize("is_pipe", [True, False])
def test_input_that_is_not_needed_is_mentioned_and_left_for_the_shells_loop(tmp_path, is_pipe):
    if is_pipe:
        reader, writer = os.pipe()
        os.write(writer, b"[1,2]")
        os.close(writer)
    else:
        (tmp_path / "trees.txt").write_bytes(b"[1,2]")
        reader = os.open(tmp_path / "trees.txt", os.O_RDONLY)
    with os.fdopen(reader, "rb") as stdin:
        done = subprocess.run([*COMMAND, "trace", TREE], stdin=stdin, capture_output=True)
        assert (done.stdout, stdin.read()) == (printed(tree=TREE), b"[1,2]")
    assert b"standard input is not read" in done.stderr


BANDIT = {"algorithm": "bandit", "arms": "0.3 0.8", "pulls": 5}
LEARNER = {"algorithm": "q-learning", "transitions": MOVES}
GAME = {"game": "tictactoe", "depth": 1}
PAYOUTS = [[{"p": 0.5, "payout": 2}, {"p": 0.5, "payout": 0}], 0.3]


@pytest.mark.parametrize(
    ("saved", "setting", "field", "value"),
    [
        (BANDIT, 'compare=["greedy"]', "compare", ["greedy"]),
        (BANDIT, "compare=greedy,thompson", "compare", ["greedy", "thompson"]),
        (BANDIT, "compare=[greedy]", "compare", ["greedy"]),  # as a shell leaves it, without the quotes
        (BANDIT, "mine=1", "mine", [1]),
        (BANDIT, f"arms={json.dumps(PAYOUTS)}", "arms", PAYOUTS),
        (LEARNER, "initial.B.exit=2", "initial", {"B": {"exit": 2}}),
        (LEARNER, 'initial={"B": {"exit": 2}}', "initial", {"B": {"exit": 2}}),
        ({"algorithm": "td", "episodes": 2}, 'grid=[["S", 1]]', "grid", [["S", 1]]),
        (GAME, "weights.open_lines=0.05", "weights", {"open_lines": 0.05}),
        (GAME, "'position=X../.../...'", "position", "X../.../..."),  # as cmd leaves it, with them
        ({"game": "nim", "position": "2", "depth": 1}, "depth=null", "depth", None),
        ({"algorithm": "mcts", "tree": TREE}, "c=1/2", "c", 0.5),
        ({"game": "nim"}, "position=3", "position", "3"),
    ],
)
def test_set_takes_any_kind_of_field(saved, setting, field, value):
    reply = plystep("trace", "-s", setting, input=json.dumps(saved))
    assert reply.stdout_bytes == printed(**saved | {field: value})


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        (["trace", f"'{TREE}'", "-a", "alphabeta", "--text"], ["--depth", "-1"]),
        (["export", "csv", TREE, "-a", "alphabeta"], ["--blank"]),
        (["random"], ["--depth", "99"]),
    ],
)
def test_out_gets_what_would_be_printed_and_survives_a_failed_run(tmp_path, arguments, fault):
    out, expected = tmp_path / "out", plystep(*arguments).stdout_bytes
    out.write_text("old")
    assert plystep(*arguments, *fault, "--out", out).exit_code == 2
    assert out.read_text() == "old"
    reply = plystep(*arguments, "--out", out)
    assert (reply.exit_code, reply.stdout, out.read_bytes()) == (0, "", expected)


def test_out_survives_a_full_disk_and_never_replaces_the_input(tmp_path, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    file = tmp_path / "tree.txt"
    file.write_text(TREE)
    assert "input" in plystep("trace", file, "--out", file).stderr
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    assert "No space" in plystep("random", "--out", file).stderr
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], TREE)
