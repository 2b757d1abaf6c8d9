"""A request to search a tree or a game position."""

import math
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, WithJsonSchema, model_validator

from plystep.errors import InputError
from plystep.games.builtin import GAMES, GameName
from plystep.games.protocol import Player
from plystep.registry import DEFAULT, MAXN, SEARCHES
from plystep.request import AS_REAL, AS_WHOLE, FIRST_FAULT, Index, Numbers, Range, Real, Whole
from plystep.runners.conventions import ConventionRequest

if TYPE_CHECKING:  # a type checker cannot read the registry
    SearchName = str
else:
    SearchName = Literal[tuple(SEARCHES)]

# The notation readers check a tree, as they can say where in it a fault lies.
TreeInput = Annotated[
    Any, WithJsonSchema({"type": ["string", "array", "object", "number", "null"], "items": {}})
]
UnknownName = Annotated[str, Field(pattern=r"^[^\W\d]\w{0,19}$")]


class SearchRequest(ConventionRequest):
    """Give a `tree` or a `game`. Options of the other algorithms are checked, and have no effect."""

    algorithm: SearchName = DEFAULT.name
    tree: TreeInput = None
    """Pasted text, a nested list, or node objects {name, move, type, value, probability, children}."""
    game: GameName | None = None
    position: str | None = Field(None, max_length=20_000)
    """The game's position as text. By default, its start."""
    root: Player = "max"
    """Who moves first in a tree, unless its root has a type of its own."""
    depth: Annotated[int | None, AS_WHOLE] = Field(None, ge=0)
    """How many plies to search. By default to the end, or a game's own depth where that is too far."""
    events: bool = True
    """False returns the result alone."""
    open: list[Annotated[list[Index], Field(max_length=200)]] = Field([], max_length=200)
    """Paths of move indices to nodes whose subtrees are recorded even if the trace is folded."""
    around: Annotated[int | None, AS_WHOLE] = Field(None, ge=0)
    """Ask for a long search in parts: the reply has the result, the top, and the steps around this one."""
    stretch: Annotated[int | None, AS_WHOLE] = Field(None, ge=1)
    """About how many steps a part holds. A search with up to four times as many comes whole."""
    outline: str | None = None
    """The `outline` of an earlier part of this search, which saves searching all of it again."""
    counts_folded: bool = False
    """`around` counts the steps of the folded trace that this request gets without it."""
    quick_wins: bool = True
    """In a game, prefer a quicker win and a slower loss. False scores every win alike."""

    unknowns: Annotated[dict[UnknownName, Annotated[Real, Field(ge=-1e300, le=1e300)]], FIRST_FAULT] = Field(
        {}, max_length=20
    )
    """These words are leaves of the tree, with these values for this run."""
    letters: bool = False
    """Give a tree's unnamed leaves letters."""

    weights: Annotated[dict[str, Annotated[float, Field(ge=-1e6, le=1e6), AS_REAL]], FIRST_FAULT] = {}
    """In a game, the weights of the evaluation's features, by name. Those left out keep their defaults."""
    table: bool = False
    """Use a transposition table. In MCTS, a position then has one record however it is reached."""

    order: Literal["given", "reversed", "heuristic", "best", "worst", "fewest"] = "given"
    """Minimax, alpha-beta: the order in which to try moves. The last three use the true values."""
    arrange: Literal["written", "searched"] = "written"
    """Minimax, alpha-beta: draw a tree's children as they were written, or in the order searched."""
    form: Literal["minimax", "negamax"] = "minimax"
    """Minimax, alpha-beta: negamax gives each event's values and window from the mover's view."""
    window: Range = None
    """Alpha-beta: the root's α and β."""
    bounds: Range = None
    """Alpha-beta: every leaf lies in this range, which lets chance nodes cut."""
    utility_sum: Annotated[float | None, AS_REAL] = Field(None, gt=0, le=1e300)
    """Maxn: no leaf's utilities add up to more, and none is negative. This allows cuts."""
    budget: Annotated[int | None, AS_WHOLE] = Field(None, ge=1)
    """Minimax, alpha-beta: deepen one ply at a time, up to `depth`, until this many nodes are visited."""
    baselines: bool | None = None
    """Minimax, alpha-beta: count the leaves of plain minimax and the best case. On if `order` is given."""

    iterations: Whole = Field(100, ge=1)
    """MCTS: how many playouts to run."""
    c: Real = Field(math.sqrt(2), ge=0, le=1e6)
    """MCTS: the weight of exploration in mean + c·√(ln N / n)."""
    seed: Whole = Field(1, ge=0, lt=2**53)
    """MCTS: the same seed gives the same trace."""
    expand: Literal["all", "one"] = "all"
    """MCTS: give a visited leaf all its children, or add one child in each iteration."""
    final: Literal["visits", "mean"] = "visits"
    """MCTS: play the most visited move, or the one with the highest mean."""
    playout: Literal["random", "heuristic"] = "random"
    """MCTS: a heuristic playout takes the most promising move three times in four."""
    searches: Whole = Field(1, ge=1, le=16)
    """MCTS: run this many independent searches, seeded from `seed` up, and merge their root statistics."""
    shown: Index = 0
    """MCTS: which of those searches to record, from 0."""
    counts_for: Literal["chooser", "max"] = "chooser"
    """MCTS: whose rewards a node's total sums: those of the player who chose it, or always MAX's."""
    rewards: Literal["scaled", "raw"] = "scaled"
    """MCTS: scale values to rewards from 0 to 1, or use them as they are."""
    playouts: Numbers = Field([], max_length=200)
    """MCTS: MAX's reward from each playout in turn, where a question dictates it."""
    pause: bool = False
    """MCTS: end the trace at a playout that is needed and not given, and do not refuse it."""

    def with_implied(self, options: dict[str, Any]) -> Self:
        """With the options that a tree's text implies, where this request does not say otherwise."""
        unset = {field: value for field, value in options.items() if field not in self.model_fields_set}
        return (
            self.read({field: getattr(self, field) for field in self.model_fields_set} | unset)
            if unset
            else self
        )

    @model_validator(mode="after")
    def _has_one_subject(self) -> Self:
        if self.tree is not None and self.game is not None:
            raise InputError("Give either a tree or a game, not both.", "game")
        if self.position is not None and self.game is None:
            raise InputError(f"A position needs its game: {', '.join(GAMES)}.", "game")
        if self.weights and self.game is None:
            raise InputError("Weights are for a game. A tree gives its own estimates.", "weights")
        if self.game is not None:
            asked = {
                "unknowns": self.unknowns,
                "algorithm": self.algorithm == MAXN.name,
                "order": self.order == "fewest",
            }
            if field := next(filter(asked.get, asked), None):
                what = "An unknown" if field == "unknowns" else f"“{getattr(self, field)}”"
                raise InputError(f"{what} is for a tree that is written out, and not for a game.", field)
        if self.shown >= self.searches:
            raise InputError(f"The searches are numbered from 0 to {self.searches - 1}.", "shown")
        if self.tree is None and self.game is None:
            raise InputError("Give a tree, such as [[3,5],[2,9]], or a game, such as tictactoe.", "tree")
        return self
