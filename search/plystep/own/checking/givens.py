"""The forms in which a search may be given its tree."""

import re
from collections.abc import Callable, Sequence
from inspect import Parameter, signature
from typing import Any, Literal

from plystep.errors import InputError
from plystep.exercises.habits import Habit, simulate
from plystep.own.observing.locating import KnownTree

Given = Literal["lists", "leaves", "aima", "pacman"]
CALLS: dict[Given, str] = {
    "lists": "lambda tree: search(tree, -inf, inf, True)",
    "leaves": "lambda leaves, d: search(0, 0, True, leaves, -inf, inf, d)",
    "aima": "lambda game: search(game.initial, game)",
    "pacman": "lambda state: agent.getAction(state)",
}
ACTIONS = {"aima": ("a1", "a2", "a3", "a4"), "pacman": ("North", "South", "East", "West")}
# From a leaf's id and value to the number that the search is handed.
Leaf = Callable[[int, int], int]


class State:
    """A node as aima-python's games and Berkeley's GameState present one."""

    def __init__(self, tree: KnownTree, leaf: Leaf, actions: Sequence[str], node: int = 0) -> None:
        self._tree, self._node, self._actions = tree, node, actions
        self.children = [type(self)(tree, leaf, actions, child) for child in tree.children[node]]
        self.value = None if self.children else leaf(node, tree.lists[node])
        self.to_move: str = tree.turn(node).upper()

    def __repr__(self) -> str:
        return f"State({self._tree.lists[self._node]})"

    def __deepcopy__(self, _: object) -> "State":
        return self  # it never changes

    def actions(self) -> list[str]:
        return list(self._actions[: len(self.children)])

    def after(self, action: str) -> "State":
        if action not in self.actions():
            raise ValueError(f"{action!r} is not a legal action in {self}")
        return self.children[self._actions.index(action)]

    def score(self) -> float:
        """An inner node's is its true value, so that a depth limit of two plies or more does no harm."""
        if self.value is not None:
            return self.value
        if self._tree.plies[self._node] < 2:
            return 0
        return simulate(self._tree.fork(node=self._node), Habit(), None).returned[self._node]


class AimaGame:
    def __init__(self, initial: State) -> None:
        self.initial = initial

    def actions(self, state: State) -> list[str]:
        return state.actions()

    def result(self, state: State, move: str) -> State:
        return state.after(move)

    def to_move(self, state: State) -> str:
        return state.to_move

    def is_terminal(self, state: State) -> bool:
        return not state.children

    terminal_test = is_terminal

    def utility(self, state: State, player: str) -> float:
        return state.score() if player == "MAX" else -state.score()


class PacmanState(State):
    def getNumAgents(self) -> int:
        return self._tree.mins + 1

    def getLegalActions(self, agentIndex: int = 0) -> list[str]:
        return self.actions()

    def generateSuccessor(self, agentIndex: int, action: str) -> State:
        if agentIndex != (due := self._tree.plies[self._node] % self.getNumAgents()):
            raise ValueError(f"agent {agentIndex} was moved, but it is agent {due}’s turn")
        return self.after(action)

    def generatePacmanSuccessor(self, action: str) -> State:
        return self.generateSuccessor(0, action)

    def isWin(self) -> bool:
        return not self.children and self._tree.lists[self._node] > 0

    def isLose(self) -> bool:
        return not self.children and not self.isWin()

    getScore = State.score
    getLegalPacmanActions = getLegalActions
    generateChild = getNextState = generateSuccessor


class Handover:
    """Makes the arguments for one search."""

    def __init__(self, search: Callable[..., Any], given: Given) -> None:
        if given not in CALLS:
            raise InputError(f"“given” is one of {', '.join(CALLS)}.", "given")
        if not callable(search):
            raise InputError(f"Give a function, as in check({CALLS[given]}).")
        self.given = given
        parameters = signature(search).parameters.values()
        self.names = [
            each.name
            for each in parameters
            if each.default is Parameter.empty and each.kind <= Parameter.POSITIONAL_OR_KEYWORD
        ]
        try:
            signature(search).bind(*self.arguments(KnownTree([0, 0]), lambda _, value: value))
        except TypeError:
            takes = (
                f"This function takes ({', '.join(self.names)}), which is not what given=“{given}” hands it."
            )
            raise InputError(f"{takes} Wrap it, as in check({CALLS[given]}).") from None

    def arguments(self, tree: KnownTree, leaf: Leaf) -> tuple[Any, ...]:
        def lists(node: int) -> Any:
            return [lists(child) for child in tree.children[node]] or leaf(node, tree.lists[node])

        match self.given:
            case "lists":
                return (lists(0),)
            case "leaves":
                return [lists(node) for node in sorted(tree.leaves)], tree.plies[-1]
            case "pacman":
                return (PacmanState(tree, leaf, ACTIONS["pacman"]),)
        game = AimaGame(State(tree, leaf, ACTIONS["aima"]))
        if len(self.names) < 2:
            return (game,)
        # The 3rd edition takes the state first, and the 4th the game.
        is_state_first = re.search("state|node|board|^s$", self.names[0]) or re.match("g", self.names[1])
        return (game.initial, game) if is_state_first else (game, game.initial)
