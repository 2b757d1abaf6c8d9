"""Each page's main path in Firefox."""

import os
import shutil

import pytest

from plystep_harness.browser import link
from tests.browser.firefox import running_firefox

pytestmark = pytest.mark.anywhere
EXERCISE = {"algorithm": "alphabeta", "tree": "[[3,12,8],[2,4,6],[14,5,2]]"}
CAPTION, LAST = "[role=status]", '[aria-label="Last step"]'


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox is not installed")
    with running_firefox(program, tmp_path_factory.mktemp("firefox")) as browser:
        yield browser


@pytest.fixture
def user(firefox):
    yield firefox
    assert firefox.errors == []


def test_trees(user, base_url):
    user.open(base_url)
    user.find(".node")
    assert user.evaluate("getComputedStyle(document.querySelector('.node.max')).color") == "rgb(29, 92, 196)"
    user.fill("#tree", "[[5,8],[77,9]]")
    user.find(".node.leaf", "77")
    user.click(LAST)
    user.find(CAPTION, "9")
    user.click(".node.leaf", "9")
    user.press("6", "Enter")
    user.wait_until("/77, ?6/.test(decodeURIComponent(location.hash))")
    user.reload()
    user.find(".node.leaf", "6")
    user.click("button", "Share")
    user.find("button", "Copy the link")


def test_games(user, base_url):
    user.open(
        base_url + link("games", {"algorithm": "alphabeta", "game": "tictactoe", "position": "XX./OO./..."})
    )
    user.find(".node")
    user.click(LAST)
    user.find(CAPTION, "best move is cell 3")
    user.click("#board button")
    user.find("#game-status.over", "X")


def test_practice(user, base_url):
    user.open(base_url + link("practice", {"algorithm": "minimax", "tree": "[[3,12],[2,4]]"}))
    for node, value in ((1, "3"), (2, "2"), (0, "3")):
        user.click(f'[data-node="{node}"] .shape')
        user.press(value)
    user.click("button", "Check")
    user.find(".phases", "Correct")


def test_bandits(user, base_url):
    user.open(base_url + "bandits")
    user.click("button", "Pull arm 1")
    user.find(".arm", "n = 1")
    user.find(".plot")


def test_learning(user, base_url):
    user.open(base_url + "learning")
    user.find(".cell")
    user.click(LAST)
    user.find(".cell", "0.812")  # the top left square of Russell and Norvig's 4×3 world


def test_embed(user, base_url):
    user.open(base_url + link("embed", EXERCISE, 17))
    user.find(CAPTION, "β drops to 2")
    user.press("ArrowRight")
    user.find(CAPTION, "2 branches are cut")
    user.click("button", "Code")
    user.find(".code [aria-current]", "α ≥ β")
