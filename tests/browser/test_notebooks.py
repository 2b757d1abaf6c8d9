"""A trace or a report plays in a notebook's cell, with no server and within a size."""

import json
import os
import subprocess
import sys
import time
import webbrowser
from pathlib import Path

import nbformat
import psutil
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from plystep import Rules, check, run, watch
from tests.search.own import students, students_games

EXAMPLE = Path(__file__).parents[2] / "docs" / "wrong-move.ipynb"


@pytest.fixture
def jupyter_lab(tmp_path, monkeypatch):
    """The address of the example, run and saved as its owner would, in a JupyterLab started since."""
    for folder in ("CONFIG", "DATA", "RUNTIME"):
        monkeypatch.setenv(f"JUPYTER_{folder}_DIR", str(tmp_path / folder))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    notebook = NotebookClient(nbformat.read(EXAMPLE, 4), timeout=120).execute()
    nbformat.write(notebook, tmp_path / "run.ipynb")
    subprocess.run(["jupyter", "trust", "run.ipynb"], cwd=tmp_path, check=True)
    offline = [
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    command = ["jupyter-lab", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", *offline]
    with (tmp_path / "log").open("w") as log:
        server = psutil.Popen(command, cwd=tmp_path, stderr=log)
    try:
        for _ in range(600):
            if (found := [*tmp_path.glob("RUNTIME/jpserver-*.json")]) and found[0].stat().st_size:
                break
            time.sleep(0.1)
        facts = json.loads(found[0].read_text())
        yield f"{facts['url']}lab/tree/run.ipynb?token={facts['token']}"
    finally:
        server.terminate()
        server.wait(60)


def test_the_examples_players_step_in_jupyter_lab(browser, jupyter_lab):
    page = browser.new_page(viewport={"width": 1400, "height": 3600})
    page.goto(jupyter_lab)
    frames = page.locator(".jp-OutputArea iframe")
    expect(frames).to_have_count(3, timeout=90_000)
    checked, watched, searched = (frames.nth(index).content_frame for index in range(3))
    expect(page.get_by_text("Cause: The best value starts at 0")).to_be_visible()
    expect(checked.get_by_role("status")).to_have_text("It returns 0 from A.")
    expect(watched.get_by_role("status")).to_contain_text("returns 0, but its children give −3, −7")

    searched.get_by_role("button", name="Next step").click()
    page.keyboard.press("ArrowRight")
    expect(searched.get_by_role("slider", name="Step")).to_have_value("2")
    page.keyboard.press("End")
    expect(searched.get_by_role("status")).to_contain_text("The value is 1, and MAX’s best move is 1.")
    expect(checked.get_by_role("status")).to_have_text("It returns 0 from A.")
    page.close()


@pytest.fixture
def cell(browser):
    """Shows a value as a notebook would, with no network."""
    context, problems = browser.new_context(offline=True, reduced_motion="reduce"), []

    def show(value):
        page, html = context.new_page(), value._repr_html_()
        assert len(json.dumps(html)) < 2_000_000
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.set_content(html)
        player = page.frame_locator("iframe")
        expect(player.get_by_role("status")).not_to_be_empty()
        return player

    yield show
    context.close()
    assert problems == []


def through(player):
    """The captions of some steps, and the last."""
    slider, captions = player.get_by_role("slider", name="Step"), []
    last = int(slider.get_attribute("max"))
    for step in sorted({*range(min(last, 12)), *range(0, last, 1 + last // 12), last}):
        slider.fill(str(step))
        captions.append(player.get_by_role("status").text_content())
    assert not any("undefined" in each or "NaN" in each for each in captions)
    return captions


@pytest.mark.parametrize(
    ("fields", "ending"),
    [
        (
            {"game": "tictactoe", "algorithm": "alphabeta", "table": True, "order": "reversed"},
            "The value is 0",
        ),
        (
            {
                "tree": [
                    [[leaf % 97 for leaf in range(n, n + 40)] for n in range(m, m + 40)] for m in range(40)
                ]
            },
            "The value is 78",
        ),
        ({"tree": list(range(90_000))}, "The value is 89999"),
        ({"game": "connect4", "algorithm": "mcts", "iterations": 3_000}, "There was room here for the first"),
        (
            {
                "tree": [[list(range(n, n + 30)) for n in range(30)]] * 30,
                "algorithm": "mcts",
                "iterations": 5_000,
            },
            "There was room",
        ),
        ({"algorithm": "bandit", "arms": "0.3 0.6"}, "regret"),
        ({"algorithm": "value-iteration"}, "sweep"),
    ],
)
def test_a_large_trace_fits_a_cell(cell, fields, ending):
    assert ending in through(cell(run(**fields)))[-1]


def test_a_users_text_stays_text(cell):
    nasty = "</script></iframe>'\"&amp;<img src=x onerror=alert(1)>{value}"
    game = Rules(
        0,
        lambda n: [nasty],
        lambda n, move: n + 1,
        lambda n: n == 2,
        lambda n: 7,
        lambda n: "chance",
        show=lambda n: f"{nasty}\n{n}",
    )
    player = cell(run(game=game))
    expect(player.locator(".node text.printed").first).to_have_text(nasty)
    assert "The value is 7" in through(player)[-1]


@pytest.mark.parametrize("name", ["max(*values)", "index stuck", "index not doubled", "window on self"])
def test_a_failed_check_plays_to_its_end(cell, name):
    search, given, algorithm = next((each[3], each[1], each[2]) for each in students.WRONG if each[0] == name)
    report = check(search, given, algorithm)
    player = cell(report)
    expect(player.get_by_role("slider", name="Step")).to_have_value(str(report.step))
    assert through(player)[-1].startswith("Your search ")


def test_show_opens_a_file_paused_at_the_fault(browser, monkeypatch):
    _, search, arguments, _ = students_games.WRONG[1]
    report, page = watch(search, *arguments()), browser.new_page()
    monkeypatch.setattr(webbrowser, "open", page.goto)
    path = report.show()
    expect(page.get_by_role("status")).to_contain_text(report.cause)
    page.close()
    path.unlink()
