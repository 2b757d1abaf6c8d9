"""The commands in the README and the manual, as Windows cmd, PowerShell and bash would each split them."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from plystep.exercises.requests import ExerciseRequest
from plystep.exercises.worksheets import class_set
from plystep_app.cli.commands import cli

PROJECT = Path(__file__).parents[2]
# A line of a code block, or code in a sentence if it has an option.
COMMAND = re.compile(r"^    ((?:plystep|curl|make)\b.*)|`(plystep [^`\n]* -[^`\n]*)`", re.M)
COMMANDS = [
    block or inline
    for page in [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
    for block, inline in COMMAND.findall(page.read_text(encoding="utf-8"))
]


def as_cmd_splits(command):
    """Only double quotes group words, and # starts no comment."""
    return [word.replace('"', "") for word in re.findall(r'(?:[^\s"]|"[^"]*")+', command)]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_shell_reads_it_alike(command):
    assert as_cmd_splits(command) == shlex.split(command, comments=True)
    # Some shell gives each other mark a meaning: PowerShell has no <, and its > may write UTF-16.
    assert re.fullmatch(r'(?:[\w ./:=-]|"[^"$`%!\\]+")+', command, re.ASCII)


@pytest.mark.parametrize(
    "command", [each for each in COMMANDS if re.match("plystep (trace|export|random|worksheet|grade)", each)]
)
def test_it_runs(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(PROJECT / "docs", "docs")
    files = {
        "tree": "[[3,5],[2,9]]",
        "board": "XX.\nOO.\n...",
        "grid": "S _ 1\n_ _ -1",
        "moves": "1,1 east 2,1 0",
    }
    for name, text in files.items():
        Path(f"{name}.txt").write_text(text)
    Path("key.json").write_text(class_set(ExerciseRequest(letters=True), 2).json)
    Path("answers.csv").write_text("name,exercise,value,move,cut\ns1,1,9,B,none")
    game = (PROJECT / "tests" / "search" / "own" / "tictactoe.py").read_text()
    Path("tictactoe.py").write_text(f"{game}BOARD = result(result(initial_state(), (1, 1)), (0, 1))")
    Path("my_file.py").write_text("import tictactoe\ndef MyGame(): return tictactoe\nscore = len")
    monkeypatch.setattr(sys, "path", list(sys.path))
    reply = CliRunner().invoke(cli, as_cmd_splits(command)[1:])
    assert reply.exit_code == 0, reply.stderr


@pytest.mark.skipif(not shutil.which("curl"), reason="curl not installed")
def test_the_curl_line_gets_a_trace(server_url):
    (command,) = (each for each in COMMANDS if each.startswith("curl"))
    words = as_cmd_splits(command.replace("http://127.0.0.1:8000/", server_url))
    done = subprocess.run([*words, "--noproxy", "*"], cwd=PROJECT, capture_output=True, check=True)
    assert json.loads(done.stdout)["algorithm"] == "mcts"
