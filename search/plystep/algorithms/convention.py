"""The details of alpha-beta in which courses differ."""

import operator
from collections.abc import Callable
from typing import NamedTuple

from plystep.values import INF, NEG_INF


class Convention(NamedTuple):
    """Every convention finds the same value. They differ in what they read and write on the way."""

    cut_on_ties: bool = True
    fail_hard: bool = False
    # Testing before the update changes no cut and no value, only the last α or β that is written
    # beside a node that cuts. So the recorder sees to it, and the search need not.
    update_first: bool = True
    # Whether the test is written v ≥ β even after the update, where it is the same test as α ≥ β.
    tests_v: bool = False

    @property
    def reaches(self) -> Callable[[float, float], bool]:
        """The test for a cut, as in reaches(α, β): ≥ or >."""
        return operator.ge if self.cut_on_ties else operator.gt

    def proves(self, result: float, alpha: float, beta: float) -> tuple[float, float]:
        """The postcondition: where the true value lies, if a search in this window gave `result`."""
        if alpha <= result <= beta and not (self.cut_on_ties or self.fail_hard):
            return result, result
        return (result if result > alpha else NEG_INF), (result if result < beta else INF)


DEFAULT_CONVENTION = Convention()
