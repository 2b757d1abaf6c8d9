"""Many bandit runs at once, against the same number made one at a time."""

from collections.abc import Iterator

from benchmarks.timing import Row, seconds
from plystep import run

RUNS, PULLS = 200, 10_000


def play(runs: int, seed: int) -> None:
    run(algorithm="bandit", arms=[0.3, 0.8, 0.45], pulls=PULLS, runs=runs, seed=seed, events=False)


def one_at_a_time() -> None:
    for seed in range(RUNS):
        play(1, seed)


def rows(url: str) -> Iterator[Row]:
    title = f"UCB1, {RUNS} runs of {PULLS:,} pulls"
    yield Row(title, "one run at a time", seconds(lambda: play(RUNS, 0)), seconds(one_at_a_time))
