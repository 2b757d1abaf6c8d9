"""How much work one request may ask for. Budgets count work, not time, so refusals repeat."""

from pydantic import BaseModel, ConfigDict, Field, PositiveInt

from plystep.errors import InputError


class Limits(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    tree_nodes: PositiveInt = 100_000
    tree_levels: PositiveInt = Field(default=200, le=200)  # the searches recurse, as their pseudocode does
    search_nodes: PositiveInt = 2_000_000
    trace_events: PositiveInt = 500_000
    recorded_iterations: PositiveInt = 10_000
    iterations: PositiveInt = 200_000
    # MCTS work is children scored, nodes added and playout moves; without events, weighted by their cost.
    recorded_mcts_work: PositiveInt = 1_000_000
    mcts_work: PositiveInt = 20_000_000
    # A bandit's work is pulls × runs × policies. Its pulls, over all policies, come one after another.
    bandit_work: PositiveInt = 10_000_000
    bandit_pulls: PositiveInt = 200_000
    bandit_runs: PositiveInt = 10_000
    recorded_pulls: PositiveInt = 2_000
    learning_steps: PositiveInt = 400_000
    recorded_updates: PositiveInt = 5_000


DEFAULT_LIMITS = Limits()
NO_DEPTH_LIMIT = 10**9


def depth_left(depth: int) -> int | None:
    """The plies that remain, or None in a search with no limit."""
    return depth if depth < NO_DEPTH_LIMIT // 2 else None


def too_many_nodes(limits: Limits, at: int | None = None) -> InputError:
    return InputError(
        f"The tree has more than {limits.tree_nodes:,} nodes, which is the limit.", "tree", at=at
    )


def too_deep(limits: Limits, at: int | None = None) -> InputError:
    return InputError(
        f"The tree is more than {limits.tree_levels} levels deep, which is the limit.", "tree", at=at
    )
