"""A game is one Python module, and at most one view. Both are added here to a copy of the project."""

import pytest
from playwright.sync_api import expect

from plystep_harness.server import serving
from tests.live_server import copy_of_project

RULES = """
from plystep.games.board_game import BoardGame
from plystep.games.evaluation import Feature
from plystep.games.protocol import Board, MoveView, Players


class Race(BoardGame):
    "The players take turns to move one counter by 1 or 2. Whoever reaches square 4 wins."

    title = "NAME"
    players = Players("Hare", "Tortoise")
    features = (Feature("square", "Where the counter is", 0.1, 4),)
    advantage = 1
    longest = 4

    def read(self, text): return tuple(map(int, text))
    def write(self, moves): return "".join(map(str, [*self.start, *moves]))
    def is_over(self, state): return sum(state) == 4
    def turn(self, state): return "min" if len(state) % 2 else "max"
    def moves(self, state): return [move for move in (1, 2) if sum(state) + move <= 4]
    def play(self, state, move): return (*state, move)
    def winner(self, state): return 1 if len(state) % 2 else -1
    def plies(self, state): return len(state)
    def measure(self, state): return [sum(state)]
    def board(self, state): return Board("NAME", 5, ["@" * (cell == sum(state)) for cell in range(5)])

    def view(self, state, move):
        return MoveView(f"+{move}", f"+{move}", ((sum(state), ""), (sum(state) + move, "@")))
"""
VIEW = """
import { svg } from "../../dom.js";

export const view = {
  piece: () => [svg("circle", { class: "disc max", r: 0.4 })],
  targets: ({ changes: [, [x]] }) => [{ name: `To square ${x}`, x, y: 0, width: 1, height: 1 }],
};
"""


@pytest.fixture(scope="module")
def server_url(tmp_path_factory):
    project = tmp_path_factory.mktemp("project")
    environment = copy_of_project(project)
    for name in ("bare", "drawn"):
        (project / "search/plystep/games/builtin" / f"{name}.py").write_text(RULES.replace("NAME", name))
    (project / "static" / "js" / "boards" / "games" / "drawn.js").write_text(VIEW)
    with serving(**environment) as url:
        yield url


@pytest.mark.parametrize(
    ("game", "piece", "moves"),
    [("bare", "text", ["+1", "+1", "+2"]), ("drawn", ".disc", ["To square 1", "To square 2", "To square 4"])],
)
def test_it_is_searched_played_and_exported(visit, tmp_path, game, piece, moves):
    user = visit(path="games")
    with user.redrawing():
        user.page.locator("[name=game]").select_option(game)
    user.export("One HTML file, with the player").save_as(tmp_path / "search.html")
    for move in moves:
        with user.redrawing():
            user.press(move)
    expect(user.page.get_by_text("Game over: Hare has won")).to_be_visible()

    user.page.goto((tmp_path / "search.html").as_uri())
    expect(user.node(0).locator(f".board {piece}")).to_have_count(1)
    user.press("Last step")
    expect(user.caption).to_contain_text("Hare’s best move is +1")  # which leaves three squares
