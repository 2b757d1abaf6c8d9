"""Every feature, with a request of any size and the ways to send it."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from plystep import Limits
from plystep.exercises.requests import ExerciseRequest
from plystep.exercises.worksheets import class_set
from plystep.export.formats import Format
from plystep.export.options import ExportOptions
from plystep.service.endpoints import ENDPOINTS, EXPORTS
from plystep_harness.inputs import MIDDLEGAME, nested_list, open_grid
from plystep_harness.notations import NOTATIONS

Body = dict[str, Any]


class Ways(NamedTuple):
    """A function, a path under /api/v1, and a command's arguments, which has the body as standard input."""

    python: Callable[[Body], object]
    path: str | None
    command: Callable[[Body], list[str]] | None


class Feature(NamedTuple):
    """`sizes` are a usual one, and one with about ten times the work. The title ends with their unit."""

    title: str
    sizes: tuple[int, int]
    ways: Ways
    body: Callable[[int], Body]


def endpoint(path: str, command: Callable[[Body], list[str]] | None = None) -> Ways:
    return Ways(lambda body: ENDPOINTS[path].work(body, Limits()), path, command)


def export(format: Format) -> Ways:
    return Ways(
        lambda body: ENDPOINTS[EXPORTS].work(body, Limits(), format, ExportOptions()),
        EXPORTS.format(format=format),
        lambda _: ["export", format],
    )


TRACE = endpoint("/traces", lambda _: ["trace"])
# These two have no command: the command line reads a tree only to search it.
PARSE, EDIT = endpoint("/trees/parse"), endpoint("/trees/edit")
RANDOM = endpoint("/trees/random", lambda body: ["random", *(f"--{key}={body[key]}" for key in body)])
WORKSHEETS = Ways(
    lambda body: class_set(ExerciseRequest(), body["count"]),
    None,
    lambda body: ["worksheet", str(body["count"]), "--force"],
)


def sized(field: str, **fields: Any) -> Callable[[int], Body]:
    return lambda size: {**fields, field: size}


def pasted(notation: str, nodes: int, **fields: Any) -> Body:
    return {"text": NOTATIONS[notation](nested_list(nodes)), **fields}


def new_value(nodes: int) -> Body:
    return {"text": str([0, nested_list(nodes)]), "path": [0], "action": "value", "to": 7}


def tree(nodes: int, algorithm: str = "alphabeta") -> Body:
    return {"algorithm": algorithm, "tree": str(nested_list(nodes))}


def replay(count: int) -> Body:
    lines = (f"s{step % 7} a{step % 3} s{step % 5} {step % 11 - 5}" for step in range(count))
    return {"algorithm": "q-learning", "transitions": "\n".join(lines)}


alphabeta = partial(sized, algorithm="alphabeta", order="heuristic")
bandit = partial(sized, algorithm="bandit", arms="0.3 0.8 0.45")
episodes = partial(sized, "episodes")
NODES = (1_000, 10_000)
POLICY = "> > > _\n^ # ^ _\n^ < < <"

FEATURES = [
    Feature("Start-up and a small search, nodes", (4, 40), TRACE, tree),
    *(Feature(f"Reading {name}, nodes", NODES, PARSE, partial(pasted, name)) for name in NOTATIONS),
    Feature("Editing a value, nodes", NODES, EDIT, new_value),
    Feature("Editing the shape, nodes", NODES, EDIT, partial(pasted, "outline", action="add")),
    Feature("A random tree of 10 branches, depth", (3, 4), RANDOM, sized("depth", branching=10)),
    Feature("Minimax on a tree, nodes", NODES, TRACE, partial(tree, algorithm="minimax")),
    Feature("Alpha-beta on a tree, nodes", NODES, TRACE, tree),
    Feature(
        "MCTS on a tree of 1,000 nodes, iterations",
        (500, 5_000),
        TRACE,
        sized("iterations", **tree(1_000, "mcts")),
    ),
    Feature("Chess, alpha-beta, depth", (2, 3), TRACE, alphabeta("depth", game="chess", position=MIDDLEGAME)),
    Feature("Checkers, alpha-beta, depth", (5, 8), TRACE, alphabeta("depth", game="checkers")),
    Feature(
        "Backgammon, MCTS, iterations",
        (50, 500),
        TRACE,
        sized("iterations", algorithm="mcts", game="backgammon"),
    ),
    Feature("Chess, MCTS, iterations", (30, 300), TRACE, sized("iterations", algorithm="mcts", game="chess")),
    Feature(
        "Connect Four with a table, depth", (5, 7), TRACE, alphabeta("depth", game="connect4", table=True)
    ),
    Feature("Connect Four, deepening, nodes", (2_000, 20_000), TRACE, alphabeta("budget", game="connect4")),
    Feature(
        "Playing moves in chess, moves",
        (1, 10),
        endpoint("/positions"),
        lambda moves: {
            "game": "chess",
            "moves": ["e4", "e5", "d4", "d5", "c4", "c5", "b4", "b5", "a4", "a5"][:moves],
        },
    ),
    Feature(
        "Making an exercise, depth",
        (3, 5),
        endpoint("/exercises"),
        sized("depth", high=999, same_under_every_preset=True),
    ),
    Feature("Questions, nodes", (40, 400), endpoint("/exercises/questions"), lambda n: {"request": tree(n)}),
    Feature(
        "Grading a wrong answer, nodes",
        (40, 400),
        endpoint("/exercises/grade"),
        lambda nodes: {"request": tree(nodes), "answer": {"value": 1_000}},
    ),
    Feature("Worksheets, pages", (10, 100), WORKSHEETS, sized("count")),
    Feature("Export to forest, nodes", (13, 130), export("forest"), tree),
    Feature("Export to Beamer, nodes", (6, 60), export("beamer"), tree),
    Feature("Export to DOT, nodes", (200, 2_000), export("dot"), tree),
    Feature("Export to CSV, nodes", NODES, export("csv"), tree),
    Feature("Export to Markdown, nodes", NODES, export("markdown"), tree),
    Feature("Export to HTML, nodes", NODES, export("html"), tree),
    Feature("A bandit, pulls", (1_000, 10_000), TRACE, bandit("pulls")),
    Feature("A bandit of 1,000 pulls, runs", (200, 2_000), TRACE, bandit("runs")),
    Feature(
        "Value iteration on 10 × 10, sweeps",
        (30, 300),
        TRACE,
        sized("sweeps", algorithm="value-iteration", grid=open_grid(10)),
    ),
    Feature("TD, episodes", (200, 2_000), TRACE, episodes(algorithm="td")),
    Feature("Q-learning, episodes", (200, 2_000), TRACE, episodes(algorithm="q-learning")),
    Feature(
        "Linear TD, episodes", (200, 2_000), TRACE, episodes(algorithm="td", features="linear", policy=POLICY)
    ),
    Feature(
        "Blackjack, episodes", (2_000, 20_000), TRACE, episodes(algorithm="q-learning", world="blackjack")
    ),
    Feature("A replay, transitions", (200, 2_000), TRACE, replay),
    Feature(
        "Self-play in tic-tac-toe, games", (100, 1_000), TRACE, episodes(algorithm="td", world="tictactoe")
    ),
]
