"""The upper confidence bound, which MCTS and the UCB1 bandit policy share."""

from typing import Any


def bonus(c: float, log_total: float, count: Any) -> Any:
    """c·√(ln N / n): how much better than its mean a choice tried `count` times may be. Takes arrays too."""
    return c * (log_total / count) ** 0.5
