"""What a worksheet asks for, with every rule that its answer depends on."""

from plystep.narration.alphabeta import cut_test
from plystep.narration.mcts import constant
from plystep.registry import ALGORITHMS
from plystep.runners.request import SearchRequest
from plystep.trace.trace import SearchTrace
from plystep.values import in_full, show

ROUNDING_RULE = (
    "You may round to one or more decimals, if the result is not 0 and no other value here rounds to it."
)
ORDERS = {
    "given": "from left to right",
    "reversed": "from right to left",
    "heuristic": "with the most promising moves first",
    "best": "with the best moves first",
    "worst": "with the worst moves first",
    "fewest": "in an order that reads the fewest leaves",
}


def task(request: SearchRequest, trace: SearchTrace) -> str:
    """`trace` is any search of the request's tree: it tells what kinds of node there are."""
    request = request.with_implied(trace.options or {})
    method = ALGORITHMS[request.algorithm]
    has_chance = any(node.type == "chance" and not node.terminal for node in trace.nodes)
    has_fractions = any(node.value and node.value % 1 > 0 for node in trace.nodes)
    sentences = ["Triangles that point up are MAX, and those that point down are MIN."]
    if utilities := trace.result.utilities:
        sentences = [f"Each leaf has a utility for each of {len(utilities)} players. P1 moves first."]
    sentences += ["Circles are chance nodes."] * has_chance
    if request.depth is not None:
        sentences.append(f"Search to depth {request.depth}.")
    sentences += ["Use a transposition table."] * request.table
    if trace.result.root_for:
        sentences.append(_from_counts(request, trace))
    elif utilities:
        sentences.append(
            "Each player takes the child that is highest in their own place, and the first of a tie."
        )
        if request.utility_sum is not None:
            sentences.append(
                f"Utilities add up to {in_full(request.utility_sum)} at most: cross out the shallow cuts."
            )
        sentences.append("Write each node’s tuple.")
    elif method.samples:
        sentences.append(
            f"Run MCTS to the end of iteration {request.iterations}, with c = {show(request.c)}. "
            "Write each node’s total reward and its visits."
        )
    else:
        sentences.append(_pruning(request) if method.prunes else "Write each node’s minimax value.")
    if request.form == "negamax" and "form" in method.options:
        sentences.append(
            "Use negamax: leaves are MAX’s, but write each node from the view of the player to move."
        )
    if unknowns := {node.unknown: node.value or 0 for node in trace.nodes if node.unknown}:
        taken = " and ".join(f"{name} = {in_full(value)}" for name, value in unknowns.items())
        sentences.append(f"Take {taken}. Then say for which values the cuts and the move change.")
    return " ".join(sentences + [ROUNDING_RULE] * (has_chance or has_fractions))


def _from_counts(request: SearchRequest, trace: SearchTrace) -> str:
    whose = "MAX" if request.counts_for == "max" else "the player who chose it"
    flipped = f" MIN uses {'' if request.rewards == 'raw' else '1 '}− mean." * (request.counts_for == "max")
    count = "one iteration" if request.iterations == 1 else f"{request.iterations} iterations"
    rewards = ", then ".join(map(in_full, request.playouts))
    return (
        f"Each node has its total reward for {whose}, and its visits; the root’s total is "
        f"{(trace.result.root_for or '').upper()}’s. Run {count} of MCTS, choosing by mean + c × √(ln N / n) "
        f"with c = {constant(request.c)}.{flipped}{f' The playout gives MAX {rewards}.' * bool(rewards)} "
        "Write the counts that change."
    )


def _pruning(request: SearchRequest) -> str:
    convention = request.convention()
    at_max, at_min = cut_test("max", convention), cut_test("min", convention)
    test = at_max if at_max == at_min else f"{at_max} at MAX or {at_min} at MIN"
    when = "" if request.update_first else ", testing before α or β is updated"
    order = ORDERS[
        "given" if request.game or request.arrange == "searched" else request.order
    ]  # as they are drawn
    givens = (
        f"Every leaf lies between {' and '.join(map(in_full, request.bounds))}. " if request.bounds else ""
    )
    givens += "Start with α = {} and β = {}. ".format(*map(in_full, request.window)) if request.window else ""
    return givens + (
        f"Run {request.returns} alpha-beta {order}, cutting when {test}{when}. "
        f"A tie {'cuts' if convention.cut_on_ties else 'does not cut'}. Cross out each branch that is cut. "
        "Write each node’s value, with ≥ or ≤ if it is only a bound."
    )
