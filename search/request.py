"""Requests. The same object is the API body, the share link and the command line's input."""

import json
import math
from difflib import get_close_matches
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, WithJsonSchema, model_validator
from pydantic_core import ErrorDetails

from search.algorithms.alphabeta import Convention
from search.errors import InputError, excerpt
from search.game import Player
from search.games import GAMES
from search.values import to_json

if TYPE_CHECKING:
    GameName = str
else:
    GameName = Literal[tuple(GAMES)]

UNION_ARMS = ("str", "int", "float", "constrained-str", "constrained-float", "[key]")
Index = Annotated[int, Field(ge=0)]
# For a collection of any length: describing a million faults would take gigabytes.
FIRST_FAULT = Field(fail_fast=True)
# The notation readers check a tree, as they can say where in it a fault lies.
TreeInput = Annotated[
    Any, WithJsonSchema({"type": ["string", "array", "object", "number", "null"], "items": {}})
]


class Request(BaseModel):
    # A model is built at its first use, so that the command line pays only for the one that it needs.
    model_config = ConfigDict(
        extra="forbid", use_attribute_docstrings=True, allow_inf_nan=False, defer_build=True
    )

    @classmethod
    def read(cls, fields: object) -> Self:
        """Check `fields`, and raise InputError for the first fault."""
        if not isinstance(fields, dict):
            raise InputError('A request is a JSON object, such as {"tree": [[3, 5], [2, 9]]}.')
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise cls._explain(error.errors()[0]) from None

    @classmethod
    def _explain(cls, fault: ErrorDetails) -> InputError:
        if isinstance(cause := fault.get("ctx", {}).get("error"), InputError):
            return cause
        # The innermost name, where pydantic has not added the type that it tried.
        names = [str(part) for part in fault["loc"] if isinstance(part, str) and part not in UNION_ARMS]
        field = names[-1] if names else "request"
        if fault["type"] != "extra_forbidden":
            return InputError(f"{field}: {fault['msg'].partition(', unable to')[0]}.", *fault["loc"])
        guess = "".join(
            f" Did you mean “{name}”?"
            for name in get_close_matches(field[:40], [*cls.model_fields, *SearchRequest.model_fields], 1)
        )
        return InputError(f"There is no field called {excerpt(field)}.{guess}", *fault["loc"])


def decode(body: str | bytes) -> object:
    """A request's JSON as Python data."""
    try:
        fields = json.loads(body)
        to_json(fields)  # JSON can spell half a character, which no reply could quote
    except RecursionError:
        raise InputError("The request is nested too deeply to read. A tree may not be that deep.") from None
    except ValueError as error:
        raise InputError(f"The request is not valid JSON: {error}.") from None
    return fields


class SearchRequest(Request):
    """Give a `tree` or a `game`. Options of the other algorithms are checked, and have no effect."""

    algorithm: Literal["minimax", "alphabeta", "mcts"] = "minimax"
    tree: TreeInput = None
    """Pasted text, a nested list, or node objects {name, move, type, value, probability, children}."""
    game: GameName | None = None
    position: str | None = Field(None, max_length=20_000)
    """The game's position as text. By default, its start."""
    root: Player = "max"
    """Who moves first in a tree, unless its root has a type of its own."""
    depth: Index | None = None
    """How many plies to search. By default to the end, or a game's own depth where that is too far."""
    events: bool = True
    """False returns the result alone."""
    open: list[Annotated[list[Index], Field(max_length=200)]] = Field([], max_length=200)
    """Paths of move indices to nodes whose subtrees are recorded even if the trace is folded."""
    quick_wins: bool = True
    """In a game, prefer a quicker win and a slower loss. False scores every win alike."""

    weights: Annotated[dict[str, Annotated[float, Field(ge=-1e6, le=1e6)]], FIRST_FAULT] = {}
    """In a game, the weights of the evaluation's features, by name. Those left out keep their defaults."""
    table: bool = False
    """Use a transposition table. In MCTS, a position then has one record however it is reached."""

    order: Literal["given", "reversed", "heuristic", "best", "worst"] = "given"
    """Minimax, alpha-beta: the order in which to try moves. Best and worst use the true values."""
    budget: int | None = Field(None, ge=1)
    """Minimax, alpha-beta: deepen one ply at a time, up to `depth`, until this many nodes are visited."""
    baselines: bool | None = None
    """Minimax, alpha-beta: count the leaves of plain minimax and the best case. On if `order` is given."""

    cutoff: Literal[">=", ">"] = ">="
    """Alpha-beta: whether a tie with the bound cuts."""
    returns: Literal["fail-soft", "fail-hard"] = "fail-soft"
    """Alpha-beta: fail-hard clamps what an inner node returns to its window."""
    update_first: bool = True
    """Alpha-beta: update α or β and then test for a cut. False tests first."""

    iterations: int = Field(100, ge=1)
    """MCTS: how many playouts to run."""
    c: float = Field(math.sqrt(2), ge=0, le=1e6)
    """MCTS: the weight of exploration in mean + c·√(ln N / n)."""
    seed: int = Field(1, ge=0, lt=2**53)
    """MCTS: the same seed gives the same trace."""
    expand: Literal["all", "one"] = "all"
    """MCTS: give a visited leaf all its children, or add one child in each iteration."""
    final: Literal["visits", "mean"] = "visits"
    """MCTS: play the most visited move, or the one with the highest mean."""
    playout: Literal["random", "heuristic"] = "random"
    """MCTS: a heuristic playout takes the most promising move three times in four."""
    searches: int = Field(1, ge=1, le=16)
    """MCTS: run this many independent searches, seeded from `seed` up, and merge their root statistics."""
    shown: Index = 0
    """MCTS: which of those searches to record, from 0."""

    def with_implied(self, options: dict[str, Any]) -> Self:
        """With the options that a tree's text implies, where this request does not say otherwise."""
        unset = {field: value for field, value in options.items() if field not in self.model_fields_set}
        return self.model_copy(update=unset)

    def convention(self) -> Convention:
        return Convention(self.cutoff == ">=", self.returns == "fail-hard", self.update_first)

    @model_validator(mode="after")
    def _has_one_subject(self) -> Self:
        if self.tree is not None and self.game is not None:
            raise InputError("Give either a tree or a game, not both.", "game")
        if self.position is not None and self.game is None:
            raise InputError(f"A position needs its game: {', '.join(GAMES)}.", "game")
        if self.weights and self.game is None:
            raise InputError("Weights are for a game. A tree gives its own estimates.", "weights")
        if self.shown >= self.searches:
            raise InputError(f"The searches are numbered from 0 to {self.searches - 1}.", "shown")
        if self.tree is None and self.game is None:
            raise InputError("Give a tree, such as [[3,5],[2,9]], or a game, such as tictactoe.", "tree")
        return self


class ParseRequest(Request):
    text: str
    """A tree as text."""


class PositionRequest(Request):
    game: GameName
    position: str | None = Field(None, max_length=20_000)
    """The position as text. By default, the game's start."""
    moves: list[str | int] = Field([], max_length=1_000)
    """Labels of moves to play from there."""


class EditRequest(Request):
    text: str
    """A tree as text."""
    path: list[Index] = Field([], max_length=200)
    """Child indices from the root to the node to change."""
    action: Literal["value", "name", "move", "type", "probability", "add", "delete", "left", "right"]
    """A field to set; or add a child, delete the node, or move it among its siblings."""
    to: str | float | None = None
    """The field's new content. Null or "" clears it."""


class RandomRequest(Request):
    depth: int = Field(3, ge=1, le=200)
    """Plies from the root to the deepest leaves."""
    branching: int = Field(3, ge=1, le=100_000)
    """The most children that a node has."""
    low: int = Field(0, ge=-(10**9), le=10**9)
    high: int = Field(20, ge=-(10**9), le=10**9)
    """Leaves are whole numbers from `low` to `high`."""
    unevenness: float = Field(0, ge=0, le=1)
    """How likely a node is to have fewer children, or to be a leaf early."""
    seed: int = Field(1, ge=0, lt=2**53)
