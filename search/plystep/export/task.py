"""What a worksheet asks for, with every rule that its answer depends on."""

from plystep.narration.alphabeta import cut_test
from plystep.registry import ALGORITHMS
from plystep.runners.request import SearchRequest
from plystep.trace.trace import SearchTrace
from plystep.values import show

ROUNDING_RULE = (
    "You may round to one or more decimals, if the result is not 0 and no other value here rounds to it."
)
ORDERS = {
    "given": "from left to right",
    "reversed": "from right to left",
    "heuristic": "with the most promising moves first",
    "best": "with the best moves first",
    "worst": "with the worst moves first",
}


def task(request: SearchRequest, trace: SearchTrace) -> str:
    """`trace` is any search of the request's tree: it tells what kinds of node there are."""
    request = request.with_implied(trace.options or {})
    method = ALGORITHMS[request.algorithm]
    has_chance = any(node.type == "chance" and not node.terminal for node in trace.nodes)
    has_fractions = any(node.value and node.value % 1 > 0 for node in trace.nodes)
    sentences = ["Triangles that point up are MAX, and those that point down are MIN."]
    sentences += ["Circles are chance nodes."] * has_chance
    if request.depth is not None:
        sentences.append(f"Search to depth {request.depth}.")
    sentences += ["Use a transposition table."] * request.table
    if method.samples:
        sentences.append(
            f"Run MCTS to the end of iteration {request.iterations}, with c = {show(request.c)}. "
            "Write each node’s total reward and its visits."
        )
    else:
        sentences.append(_pruning(request) if method.prunes else "Write each node’s minimax value.")
    return " ".join(sentences + [ROUNDING_RULE] * (has_chance or has_fractions))


def _pruning(request: SearchRequest) -> str:
    convention = request.convention()
    at_max, at_min = cut_test("max", convention), cut_test("min", convention)
    test = at_max if at_max == at_min else f"{at_max} at MAX or {at_min} at MIN"
    when = "" if request.update_first else ", testing before α or β is updated"
    order = ORDERS["given" if request.game else request.order]  # a game's moves are drawn as they are tried
    return (
        f"Run {request.returns} alpha-beta {order}, cutting when {test}{when}. "
        f"A tie {'cuts' if convention.cut_on_ties else 'does not cut'}. Cross out each branch that is cut. "
        "Write each node’s value, with ≥ or ≤ if it is only a bound."
    )
