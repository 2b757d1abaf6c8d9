"""Value iteration: U(s) ← R(s) + γ·max Σ T(s,a,s′)·U(s′), in synchronous sweeps from zero."""

from collections.abc import Iterator

from plystep.errors import InputError
from plystep.learning.world import World, expected_return

SETTLED = 1e-9


def sweeps(
    world: World, gamma: float, policy: list[str] | None = None
) -> Iterator[tuple[list[float], list[str]]]:
    """Each sweep's values and best actions, for ever. With a `policy`, those of following it."""
    values = [0.0] * len(world.names)
    chosen = policy or [next(iter(actions)) for actions in world.model]
    while True:
        best = []
        for state, actions in enumerate(world.model):
            # A tie keeps the action that got there first; with γ = 1, another may circle for ever.
            allowed = [chosen[state], *(actions if policy is None else ())]
            returns = {action: expected_return(actions[action], values, gamma) for action in allowed}
            best.append(max(returns.items(), key=lambda pair: pair[1]))
        values, chosen = [value for _, value in best], [action for action, _ in best]
        yield values, chosen


def largest_change(before: list[float], after: list[float]) -> float:
    return max(abs(new - old) for old, new in zip(before, after, strict=True))


def has_settled(before: list[float], after: list[float]) -> bool:
    return largest_change(before, after) <= SETTLED * max(1, *map(abs, after))


def shut_in(world: World) -> list[str]:
    """The states from which no episode can end."""
    following = [{each.next for outcomes in actions.values() for each in outcomes} for actions in world.model]
    can_end: set[int | None] = {None}
    while more := {state for state, after in enumerate(following) if after & can_end} - can_end:
        can_end |= more
    return [name for state, name in enumerate(world.names) if state not in can_end]


def never_settles(world: World, count: int) -> InputError:
    if stuck := shut_in(world):
        cause = f"No terminal can be reached from {stuck[0]}, so with γ at or near 1 the true values diverge."
        return InputError(f"{cause} Open a way to one, or lower γ.", "gamma")
    message = (
        f"The true values diverge, or settle too slowly to find: they still change after {count:,} sweeps."
    )
    advice = "With γ at or near 1, it must pay to reach a terminal, and any policy given must reach one."
    return InputError(f"{message} {advice}", "gamma")


def true_values(world: World, gamma: float, policy: list[str] | None, most_sweeps: int) -> list[float]:
    before = [0.0] * len(world.names)
    for _, (values, _) in zip(range(most_sweeps), sweeps(world, gamma, policy), strict=False):
        if has_settled(before, values):
            return values
        before = values
    raise never_settles(world, most_sweeps)
