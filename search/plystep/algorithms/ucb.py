"""The upper confidence bound, which MCTS and the UCB1 bandit policy share."""

import math
from collections.abc import Callable
from typing import Any


def ucb(mean: Any, c: float, log_total: float, count: Any, sqrt: Callable[[Any], Any] = math.sqrt) -> Any:
    """mean + c·√(ln N / n): how good a choice may be that was tried n times out of N.

    With numpy's `sqrt`, it takes arrays. Unlike `** 0.5`, sqrt has the same digits on every machine.
    """
    return mean + c * sqrt(log_total / count)
