"""Example requests: the pages' menus, each entry teaching one thing, and those shown in /docs."""

from typing import Any

from plystep.bandits.request import BanditRequest
from plystep.exercises.requests import ExerciseRequest, GradeRequest, QuestionsRequest
from plystep.games.positions import PositionRequest
from plystep.learning.grid_world import FOUR_BY_THREE
from plystep.learning.request import LearningRequest
from plystep.runners.request import SearchRequest
from plystep.trees.editing import EditRequest
from plystep.trees.parsing import ParseRequest
from plystep.trees.random_trees import RandomRequest

Examples = dict[str, dict[str, Any]]

TIES = "[[5,8,6],\n [5,9,2],\n [7,5,4]]"
CHANCE = """max(
  chance(1/4: min(12, 20),
         3/4: min(2, 6)),
  chance(min(5, 9), min(3, 1)),
  4)"""
NAMED = """Start (max)
  left -> L (min)
    a: 4
    b: 7
  right -> R (min)
    c: 2
    d: 9"""
BOUNDED = """max(
  chance(min(8, 6), min(7, 9)),
  chance(1/2: min(2, 5),
         1/4: min(9, 8),
         1/4: min(4, 7)))"""
TUPLES = "[[[(2,5,3),(6,1,2)],\n  [(4,4,1),(1,7,2)]],\n [[(5,2,2),(3,3,4)],\n  [(7,1,1),(2,2,6)]]]"
COUNTS = """Root: 9/20
  A: 7/11
    D: 1/5
    E: 3/6
  B: 3/6
  C: 1/3"""

TREE_EXAMPLES: Examples = {
    "A first cut": {"algorithm": "alphabeta", "tree": "[[3,12,8],\n [2,4,6],\n [14,5,2]]"},
    "Plain minimax": {"algorithm": "minimax", "tree": "[[[4,7],[2,9]],\n [[6,1],[8,3]]]"},
    "An uneven exam tree": {
        "algorithm": "alphabeta",
        "tree": "[[[4,6],[7,9,2]],\n [[1,3],5,[0,8]],\n [[6,5],[9,3],8]]",
    },
    "A deep cut": {"algorithm": "alphabeta", "tree": "[[7,9],\n [[[3,20,15],[8,10]],\n  11]]"},
    "Best ordering: 11 of 27 leaves": {
        "algorithm": "alphabeta",
        "tree": "[[[21,20,19],[24,23,22],\n  [27,26,25]],\n [[12,11,10],[15,14,13],\n  [18,17,16]],\n"
        " [[3,2,1],[6,5,4],[9,8,7]]]",
    },
    "Worst ordering: all 27 leaves": {
        "algorithm": "alphabeta",
        "tree": "[[[7,8,9],[4,5,6],[1,2,3]],\n [[16,17,18],[13,14,15],\n  [10,11,12]],\n"
        " [[25,26,27],[22,23,24],\n  [19,20,21]]]",
    },
    "Ties cut under ≥": {"algorithm": "alphabeta", "tree": TIES},
    "Ties do not cut under >": {"algorithm": "alphabeta", "tree": TIES, "cutoff": ">", "update_first": False},
    "A chance node": {"algorithm": "minimax", "tree": CHANCE},
    "Names and moves": {"algorithm": "alphabeta", "tree": NAMED},
    "Shared nodes and a table": {
        "algorithm": "alphabeta",
        "tree": "A: [B, C]\nB: [S, T]\nC: [T, S]\nS: [3, 7]\nT: [9, 4]",
        "table": True,
    },
    "MCTS sees through a trap": {
        "algorithm": "mcts",
        "tree": "[[9,9,0],\n [6,5,6],\n [2,3,1]]",
        "iterations": 80,
    },
    "Bounded leaves cut chance": {"algorithm": "alphabeta", "tree": BOUNDED, "bounds": [0, 10]},
    "Three players": {"algorithm": "maxn", "tree": TUPLES},
    "Unknown leaves": {
        "algorithm": "alphabeta",
        "tree": "[[5,8],\n [6,x],\n [y,7]]",
        "unknowns": {"x": 4, "y": 5},
    },
    "MCTS from given counts": {"algorithm": "mcts", "tree": COUNTS, "playouts": [1]},
    "The fewest leaves": {
        "algorithm": "alphabeta",
        "tree": "[[[4,2,1],5],\n [7,8],\n [[9,3],6]]",
        "order": "fewest",
        "arrange": "searched",
    },
    "Negamax": {"algorithm": "alphabeta", "tree": "[[4,9],\n [[1,2],[6,8]],\n [7,5]]", "form": "negamax"},
    "A starting window": {"algorithm": "alphabeta", "tree": "[[1,4],\n [6,9],\n [8,7]]", "window": [2, 5]},
    "A blank tree to draw on": {"algorithm": "alphabeta", "tree": "0"},
}

GAME_EXAMPLES: Examples = {
    "Alpha-beta finds a fork": {"algorithm": "alphabeta", "game": "tictactoe", "position": "XO./.X./..O"},
    "Minimax near the end": {"algorithm": "minimax", "game": "tictactoe", "position": "XOX/OOX/..."},
    "MCTS finds a block": {
        "algorithm": "mcts",
        "game": "tictactoe",
        "position": "X../.OO/..X",
        "iterations": 60,
    },
    "Whole game: 549,946 nodes": {"algorithm": "minimax", "game": "tictactoe", "position": ""},
    "Connect Four: an evaluation": {
        "algorithm": "alphabeta",
        "game": "connect4",
        "position": "4453",
        "depth": 2,
    },
    "Connect Four: good ordering": {
        "algorithm": "alphabeta",
        "game": "connect4",
        "position": "4453",
        "depth": 6,
        "order": "heuristic",
    },
    "Connect Four: deepening": {
        "algorithm": "alphabeta",
        "game": "connect4",
        "position": "4453",
        "budget": 3000,
    },
    "Connect Four: merged MCTS": {
        "algorithm": "mcts",
        "game": "connect4",
        "position": "33445",
        "iterations": 200,
        "searches": 4,
    },
    "Nim: a transposition table": {"algorithm": "minimax", "game": "nim", "position": "1 2 2", "table": True},
    "Checkers: give one, take two": {
        "algorithm": "alphabeta",
        "game": "checkers",
        "position": "B:W11,22,24:B6,10,15",
        "depth": 3,
    },
    "Backgammon: the last roll": {
        "algorithm": "alphabeta",
        "game": "backgammon",
        "position": "XGID=------A-----------------a-:0:0:1:00:0:0:0:0:10",
    },
    "Backgammon: a cut at a roll": {
        "algorithm": "alphabeta",
        "game": "backgammon",
        "position": "XGID=--A---A--------------a-a--:0:0:1:21:0:0:0:0:10",
        "order": "heuristic",
    },
    "Chess: the horizon effect": {
        "algorithm": "alphabeta",
        "game": "chess",
        "position": "6k1/5pp1/4p2p/3p4/8/8/5PPP/3Q2K1 w - - 0 1",
        "depth": 2,
        "budget": 5000,
        "order": "heuristic",
    },
    "Chess: mate in two": {
        "algorithm": "alphabeta",
        "game": "chess",
        "position": "r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1",
        "depth": 3,
        "order": "heuristic",
    },
}

PRACTICE_EXAMPLES: Examples = {
    "Warm-up": {"algorithm": "alphabeta", "tree": "[[6,4,9],\n [3,8,5],\n [7,2,10]]"},
    "Three plies": {"algorithm": "alphabeta", "tree": "[[[5,8],[10,2]],\n [[3,6],[9,1]]]"},
    "Ties": {"algorithm": "alphabeta", "tree": "[[4,7],\n [4,1,6],\n [9,4,5]]"},
    "Four plies, with a deep cut": {
        "algorithm": "alphabeta",
        "tree": "[[8,6],\n [[[2,14],[9,7]],\n  [12,5]]]",
    },
    "Minimax": {"algorithm": "minimax", "tree": "[[[3,9],[7,5]],\n [[8,2],[1,6]]]"},
    "Bounded leaves": {"algorithm": "alphabeta", "tree": BOUNDED, "bounds": [0, 10]},
    "Three players": {"algorithm": "maxn", "tree": TUPLES},
    "MCTS from given counts": {"algorithm": "mcts", "tree": COUNTS, "playouts": [0]},
    "MCTS": {"algorithm": "mcts", "tree": "[[9,1],\n [6,5],\n [2,3]]", "iterations": 12},
}
LECTURE_ARMS = "1/3: 2, 2/3: 0\n1/4: 3, 1/4: 1/2, 1/2: 0\n1/100: 200, 99/100: 0"
BANDIT = {"algorithm": "bandit", "arms": "0.3\n0.8\n0.45"}
BANDIT_EXAMPLES: Examples = {
    "Which policies stop losing?": BANDIT
    | {
        "pulls": 10_000,
        "runs": 40,
        "epsilon": 0.2,
        "compare": ["thompson", "epsilon-greedy", "greedy", "rotation"],
    },
    "UCB1, pull by pull": BANDIT | {"pulls": 60},
    "Thompson sampling": BANDIT | {"policy": "thompson", "pulls": 200, "runs": 50, "compare": ["ucb1"]},
    "Greedy gets stuck": BANDIT
    | {"policy": "greedy", "pulls": 5_000, "runs": 100, "compare": ["first-round", "ucb1"]},
    "A rare jackpot": BANDIT
    | {"arms": LECTURE_ARMS, "pulls": 10_000, "runs": 50, "compare": ["epsilon-greedy", "rotation"]},
    "A rare jackpot, UCB1 not scaled": BANDIT
    | {"arms": LECTURE_ARMS, "pulls": 10_000, "runs": 50, "scale": False},
}
GRID = {"world": "grid", "grid": FOUR_BY_THREE}
BEST_POLICY = "> > > _\n^ # ^ _\n^ < < <"
SETTLING = {"episodes": 3000, "alpha": 0.5, "decay": True, "epsilon": 0.3, "starts": "anywhere"}
LEARNING_EXAMPLES: Examples = {
    "Value iteration": GRID | {"algorithm": "value-iteration"},
    "TD under a policy": GRID
    | {"algorithm": "td", "policy": BEST_POLICY, "starts": "anywhere", "episodes": 500},
    "Q-learning": GRID | SETTLING | {"algorithm": "q-learning"},
    "Linear TD moves every state": GRID
    | {"algorithm": "td", "features": "linear", "policy": BEST_POLICY, "starts": "anywhere", "episodes": 300},
    "One blackjack update": {
        "algorithm": "td",
        "world": "states",
        "alpha": 0.1,
        "transitions": "14 = 0.5\nlose = -1\n14 hit lose 0",
    },
    "Replay a homework’s episodes": {
        "algorithm": "q-learning",
        "world": "states",
        "alpha": 0.5,
        "transitions": "A east B -1\nB east C -1\nC exit none 10\nA east B -1\nB east C -1\nC exit none 10",
    },
    "Untried actions count too": {
        "algorithm": "q-learning",
        "world": "states",
        "alpha": 0.5,
        "transitions": "actions: slow, fast\nwarm fast none -10\ncool fast warm 2\nwarm slow cool 1",
    },
    "Learn to play blackjack": {
        "algorithm": "q-learning",
        "world": "blackjack",
        "episodes": 60_000,
        "epsilon": 0.3,
        "decay": True,
    },
    "Learn Connect Four’s weights": {"algorithm": "td", "world": "connect4", "episodes": 100},
    "Learn checkers, as Samuel did": {"algorithm": "td", "world": "checkers", "episodes": 100},
    "Learn backgammon": {"algorithm": "td", "world": "backgammon", "episodes": 50},
}
SMALL_SEARCH = {"algorithm": "alphabeta", "tree": [[3, 5], [2, 9]]}

API_EXAMPLES: dict[type, Examples] = {
    SearchRequest: {
        "Alpha-beta on a nested list": {
            "algorithm": "alphabeta",
            "tree": [[3, 12, 8], [2, 4, 6], [14, 5, 2]],
        },
        "Node objects with a chance node": {
            "algorithm": "minimax",
            "tree": {
                "children": [
                    {"move": "stay", "value": 5},
                    {
                        "move": "gamble",
                        "type": "chance",
                        "children": [{"probability": 0.25, "value": 30}, {"probability": 0.75, "value": -2}],
                    },
                ]
            },
        },
        "MCTS on tic-tac-toe": {
            "algorithm": "mcts",
            "game": "tictactoe",
            "position": "X../.OO/..X",
            "iterations": 20,
        },
        "Chess with your own weights": {
            "algorithm": "alphabeta",
            "game": "chess",
            "position": "1. e4 e5 2. Nf3",
            "order": "heuristic",
            "weights": {"mobility": 0.2},
            "events": False,
        },
        "Iterative deepening with a table": {
            "algorithm": "alphabeta",
            "game": "nim",
            "budget": 300,
            "table": True,
        },
        "The result alone": {"algorithm": "alphabeta", "game": "tictactoe", "events": False},
    },
    BanditRequest: {
        "A bandit with two arms": {
            "algorithm": "bandit",
            "arms": [0.9, [{"p": "1/3", "payout": 2}, {"p": "2/3", "payout": 0}]],
            "pulls": 10,
        },
    },
    LearningRequest: {
        "Value iteration on a small grid": {
            "algorithm": "value-iteration",
            "grid": [["S", "_", 1]],
            "sweeps": 3,
        },
        "Q-learning from listed transitions": {
            "algorithm": "q-learning",
            "transitions": [["A", "east", "B", -2], ["B", "exit", None, 10]],
        },
    },
    ParseRequest: {
        "A nested list": {"text": "[[3, 5], [2, 9]]"},
        "Lines of children and values": {"text": "A: [B, C]\nB: [3, 5]\nC = 2"},
        "A list with several readings": {"text": "3 5 2 9 1 4 7 0"},
    },
    EditRequest: {
        "Change a leaf": {"text": "t = [[3, 5], [2, 9]]", "path": [1, 1], "action": "value", "to": 40}
    },
    RandomRequest: {"An uneven tree": {"depth": 3, "branching": 3, "unevenness": 0.4, "seed": 7}},
    ExerciseRequest: {
        "Three cuts, one of them deep": {"seed": 4, "depth": 4, "branching": 2, "cuts": 3, "deep_cut": True}
    },
    QuestionsRequest: {"Alpha-beta": {"request": SMALL_SEARCH}},
    GradeRequest: {
        "A right answer": {
            "request": SMALL_SEARCH,
            "answer": {"value": 3, "pruned": [6], "values": {"2": "<=2"}},
        },
        "A missed cut": {"request": SMALL_SEARCH, "answer": {"value": 3, "pruned": []}},
        "A prediction": {"request": SMALL_SEARCH, "answer": {"step": 4, "guess": 3}},
    },
    PositionRequest: {"Two moves from the start": {"game": "tictactoe", "moves": ["5", "1"]}},
}
