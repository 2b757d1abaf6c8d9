"""The upper confidence bound, which MCTS and the UCB1 bandit policy share."""

from typing import Any


def ucb(mean: Any, c: float, log_total: float, count: Any) -> Any:
    """mean + c·√(ln N / n): how good a choice may be that was tried n times out of N. Takes arrays too."""
    return mean + c * (log_total / count) ** 0.5
