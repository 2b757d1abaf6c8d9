"""Times two things in turn, so that a busy machine slows both alike."""

import gc
import time
from collections.abc import Callable
from dataclasses import dataclass

Work = Callable[[], object]


@dataclass
class Row:
    """`ratio` is how many times as long `baseline` took as `subject`: higher is better."""

    title: str
    baseline: str
    subject_seconds: float
    baseline_seconds: float

    def __str__(self) -> str:
        ratio = self.baseline_seconds / self.subject_seconds
        times = f"{self.subject_seconds * 1000:,.1f} | {self.baseline_seconds * 1000:,.1f}"
        return f"| {self.title} | {self.baseline} | {times} | {ratio:.2f}× |"


HEADER = "| Work | Against | ms | Its ms | Speed |\n|---|---|--:|--:|--:|"


def seconds(work: Work) -> float:
    gc.collect()
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare(title: str, subject: Work, against: str, baseline: Work, rounds: int = 3) -> Row:
    times = [(seconds(subject), seconds(baseline)) for _ in range(rounds)]
    return Row(title, against, min(ours for ours, _ in times), min(theirs for _, theirs in times))
