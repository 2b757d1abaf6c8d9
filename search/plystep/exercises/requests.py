"""Requests about exercises."""

from typing import Annotated

from pydantic import Field

from plystep.games.protocol import Player
from plystep.registry import ALGORITHMS, ALPHA_BETA
from plystep.request import AS_WHOLE, FIRST_FAULT, Index, Request, Whole
from plystep.runners.conventions import ConventionRequest
from plystep.runners.request import SearchName, SearchRequest
from plystep.trees.random_trees import RandomRequest

# A number, or text such as "1/2", "inf", "≥6" or "<=2". Empty text is a blank that was not filled in.
Written = float | Annotated[str, Field(max_length=60)]
# For a node: that, or a tuple of utilities, or MCTS's counts as text such as "8/11".
NodeValue = Written | Annotated[list[float], Field(max_length=6)]
# A node's id, its name, or the move that leads to it.
NodeName = Index | Annotated[str, Field(max_length=200)]


class ExerciseRequest(ConventionRequest, RandomRequest):
    algorithm: SearchName = ALPHA_BETA.name
    cuts: Annotated[int | None, AS_WHOLE] = Field(None, ge=0)
    """Exactly this many cuts. By default, at least one if the shape allows it."""
    deep_cut: bool = False
    """Some cut must rely on a bound from further up than the node's parent."""
    no_ties: bool = False
    """All leaves must differ."""
    same_under_every_preset: bool = False
    """The same leaves must be cut whichever convention is used."""
    root: Player = "max"
    chance: bool = False
    """A ply of chance follows each of the root's player's moves."""
    bounded: bool = False
    """Chance, with `low` and `high` given as bounds. By default, some chance node must cut."""
    players: Whole = Field(3, ge=2, le=6)
    """Maxn: the length of a tuple."""
    letters: bool = False
    """Letter the leaves, so that a quiz can ask which are cut."""

    @property
    def prunes(self) -> bool:
        return ALGORITHMS[self.algorithm].prunes


class StudentAnswer(Request):
    """A solution, or with `step` a prediction. Nodes are names, or the ids of the request's trace."""

    value: NodeValue | None = None
    """The root's value."""
    pruned: Annotated[list[NodeName], FIRST_FAULT] = []
    """The topmost skipped nodes, or all the leaves under them."""
    move: NodeName | None = None
    """The child of the root to move to. Checked if given."""
    values: Annotated[dict[NodeName, NodeValue], FIRST_FAULT] = {}
    """Inner nodes' values, with ≥ or ≤ where only a bound is known. Those given are checked."""
    windows: Annotated[dict[NodeName, tuple[Written, Written]], FIRST_FAULT] = {}
    """Inner nodes' α and β as they return. Those given are checked."""
    path: Annotated[list[NodeName] | None, FIRST_FAULT] = None
    """MCTS from counts: the nodes that it goes through. Checked if given."""
    step: Index | None = None
    """The step of the question that `guess` answers."""
    guess: Written | None = None


class QuestionsRequest(Request):
    request: SearchRequest


class GradeRequest(QuestionsRequest):
    answer: StudentAnswer
    bounds: bool = True
    """False accepts a bare number at a node that returned only a bound, as some courses write it."""
