"""Requests about exercises."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from plystep.registry import ALGORITHMS, ALPHA_BETA, of_family
from plystep.request import AS_WHOLE, FIRST_FAULT, Index, Request
from plystep.runners.conventions import ConventionRequest
from plystep.runners.request import SearchRequest
from plystep.trees.random_trees import RandomRequest

if TYPE_CHECKING:  # a type checker cannot read the registry
    DepthFirstName = str
else:
    DepthFirstName = Literal[tuple(of_family("depth-first"))]

# A number, or text such as "1/2", "inf", "≥6" or "<=2". Empty text is a blank that was not filled in.
Written = float | Annotated[str, Field(max_length=60)]


class ExerciseRequest(ConventionRequest, RandomRequest):
    algorithm: DepthFirstName = ALPHA_BETA.name
    cuts: Annotated[int | None, AS_WHOLE] = Field(None, ge=0)
    """Exactly this many cuts. By default, at least one if the shape allows it."""
    deep_cut: bool = False
    """Some cut must rely on a bound from further up than the node's parent."""
    no_ties: bool = False
    """All leaves must differ."""
    same_under_every_preset: bool = False
    """The same leaves must be cut whichever convention is used."""

    @property
    def prunes(self) -> bool:
        return ALGORITHMS[self.algorithm].prunes


class StudentAnswer(Request):
    """A solution, or with `step` a prediction. Nodes are the ids of the request's trace."""

    value: Written | None = None
    """The root's value."""
    pruned: Annotated[list[Index], FIRST_FAULT] = []
    """The topmost skipped nodes, or all the leaves under them."""
    move: Index | None = None
    """The child of the root to move to. Checked if given."""
    values: Annotated[dict[int, Written], FIRST_FAULT] = {}
    """Inner nodes' values, with ≥ or ≤ where only a bound is known. Those given are checked."""
    windows: Annotated[dict[int, tuple[Written, Written]], FIRST_FAULT] = {}
    """Inner nodes' α and β as they return. Those given are checked."""
    step: Index | None = None
    """The step of the question that `guess` answers."""
    guess: Written | None = None


class QuestionsRequest(Request):
    request: SearchRequest


class GradeRequest(QuestionsRequest):
    answer: StudentAnswer
    bounds: bool = True
    """False accepts a bare number at a node that returned only a bound, as some courses write it."""
