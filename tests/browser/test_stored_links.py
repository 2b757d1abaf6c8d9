"""Links and files from earlier releases still open on the same page, at the same step."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

STORED = Path(__file__).parents[1] / "stored"
# What some parts of the page must contain.
SHOWN = {
    "trees": {".caption": "2 branches are cut", "#pseudocode [aria-current]": "if v < α"},
    "trees-compared": {
        ".stage > .drawing": "Début",
        ".stage > .tally": "3 read · 1 cut",
        ".rival .tally": "4 read",
    },
    "games-opened": {".caption": "O moves after X’s cell 5", ".inspector > .hint": "2, 3, 4, 5"},
    "games-long": {".caption": "X has won, which scores 1", ".inspector > .hint": "8, 3, 9, 7"},
    "games-opponent": {"#game-status": "Reply: Re8# · Game over: White has won"},
    "games-mcts": {".counter": "Iteration 0 of 500", "#game-status": "Blue to move"},
    "practice": {".caption": "and its α and β"},
    "practice-predict": {".figure": "Next question"},
    "bandits": {".counter": "Pull 3 of 40", "#own": "won 1 from 3, with a regret of 2"},
    "learning": {'[data-cell="0"]': "0.812→", '[data-cell="8"]': "0.705↑"},
    "embed": {".caption": "β drops to 2"},
}


@pytest.mark.parametrize("file", sorted(STORED.glob("*.link")), ids=lambda file: file.stem)
@pytest.mark.anywhere
def test_a_stored_link_shows_what_it_did(visit, file):
    user = visit(path=file.read_text(encoding="utf-8").strip())
    for part, text in SHOWN[file.stem].items():
        expect(user.page.locator(part)).to_contain_text(text)


@pytest.mark.parametrize(("name", "text"), [("games-mcts", "Iteration 0 of 500"), ("learning", "pays −1")])
@pytest.mark.anywhere
def test_a_saved_request_opens_on_its_own_page(visit, name, text):
    user = visit()
    user.page.get_by_label("File to open").set_input_files(STORED / f"{name}.json")
    expect(user.page.get_by_text(text)).to_be_visible()
