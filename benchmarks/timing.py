"""Timing, and the table row that sets a cost against a baseline."""

import gc
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from benchmarks.tables import header, line

Work = Callable[[], object]


@dataclass
class Row:
    """A cost against a baseline's. Their ratio is the baseline's over Plystep's, so higher is better.

    Costs are in seconds, unless `unit` names another, such as kB. `target` is the least ratio wanted:
    "at most twice the baseline" is 0.5, and "within a budget" is 1 with the budget as the baseline.
    """

    HEADER: ClassVar[str] = header(["Work", "Against"], ["Plystep", "Baseline", "Ratio", "Target"])

    title: str
    baseline: str
    cost: float
    baseline_cost: float
    target: float | None = None
    unit: str | None = None

    def __str__(self) -> str:
        ratio = self.baseline_cost / self.cost if self.cost else float("inf")
        costs = (
            f"{cost:,.1f} {self.unit}" if self.unit else f"{cost * 1000:,.1f} ms"
            for cost in (self.cost, self.baseline_cost)
        )
        verdict = f"{self.target:g}×, {'met' if ratio >= self.target else 'missed'}" if self.target else ""
        return line(self.title, self.baseline, *costs, f"{ratio:.2f}×", verdict)


def seconds(work: Work) -> float:
    gc.collect()
    start = time.perf_counter()
    work()
    return time.perf_counter() - start
