"""Questions about a search's next step."""

from collections.abc import Iterator
from heapq import nlargest
from itertools import islice

from msgspec import Struct

from plystep.exercises.solution import Solution
from plystep.export.task import ROUNDING_RULE
from plystep.trace.events import Ucb, Update
from plystep.trace.labels import ucb_decimals
from plystep.values import INF, NEG_INF, in_full, show

MOST_QUESTIONS = 200
MOST_HINTED = 12
CLEAR_LEAD = 0.03


class Question(Struct):
    """Asked while `step` is shown. The guess is one of the `choices`, or a number if there are none."""

    step: int
    node: int
    prompt: str
    choices: list[str]
    hint: str


class Questions(Struct):
    questions: list[Question]


class Posed(Struct):
    question: Question
    answer: str | float
    explained_at: int  # the step whose caption gives the reason


def pose(solution: Solution) -> list[Posed]:
    return list(islice(_all_questions(solution), MOST_QUESTIONS))


def _all_questions(solution: Solution) -> Iterator[Posed]:
    weighed = [0] * len(solution.trace.nodes)
    for step, event in enumerate(solution.trace.events):  # `step` is the one before the event
        if isinstance(event, Ucb) and event.chosen_visits and has_clear_winner(event.scores):
            yield _which_child(solution, step, event)
        elif isinstance(event, Update) and solution.trace.nodes[event.node].type == "chance":
            weighed[event.node] += 1
            if solution.trace.bounds and weighed[event.node] < len(solution.children[event.node]):
                yield _will_chance_cut(solution, step, event)
        elif isinstance(event, Update) and event.utilities:
            weighed[event.node] += 1
            if weighed[event.node] > 1:
                yield _will_it_take(solution, step, event)
        elif isinstance(event, Update):
            weighed[event.node] += 1
            is_max = solution.maximises(event.node)
            has_rival = event.beta not in (None, INF) if is_max else event.alpha not in (None, NEG_INF)
            if has_rival and weighed[event.node] < len(solution.children[event.node]):
                yield _will_it_cut(solution, step, event, is_max)
            else:
                yield _what_is_it_now(solution, step, event, is_max)


def has_clear_winner(scores: list[float]) -> bool:
    """A choice that two decimals cannot settle is no fair question."""
    return len(scores) > 1 and max(scores) - sorted(scores)[-2] >= CLEAR_LEAD


def _which_child(solution: Solution, step: int, event: Ucb) -> Posed:
    names = [solution.name(child) for child in event.children]
    if len(set(names)) < len(names):
        names = [f"{name} (child {number})" for number, name in enumerate(names, 1)]
    places, _ = ucb_decimals(event)
    leaders = sorted(nlargest(MOST_HINTED, range(len(names)), key=event.scores.__getitem__))
    sums = ", ".join(
        f"{names[at]} has {show(event.means[at] or 0, places)} + {show(event.bonuses[at], places)}"
        for at in leaders
    )
    among = "" if len(leaders) == len(names) else ". Of the leaders"
    hint = f"It takes the highest mean + bonus{among}: {sums}."
    prompt = f"Which child of {solution.name(event.node)} will UCB choose?"
    return Posed(
        Question(step, event.node, prompt, names, hint), names[event.children.index(event.chosen)], step + 1
    )


def _will_it_cut(solution: Solution, step: int, event: Update, is_max: bool) -> Posed:
    name, cuts = solution.name(event.node), solution.steps.get(("prune", event.node)) == step + 2
    sign = ("≥" if is_max else "≤") if solution.convention.cut_on_ties else (">" if is_max else "<")
    bound = f"β = {in_full(event.beta or 0)}" if is_max else f"α = {in_full(event.alpha or 0)}"
    hint = f"{name} cuts if its best value so far is {sign} {bound}."
    prompt = f"{name} is about to get {in_full(event.returned)}. Will it cut its other branches?"
    return Posed(
        Question(step, event.node, prompt, ["Yes", "No"], hint), "Yes" if cuts else "No", step + 1 + cuts
    )


def _will_chance_cut(solution: Solution, step: int, event: Update) -> Posed:
    name, cuts = solution.name(event.node), solution.steps.get(("prune", event.node)) == step + 2
    low, high = map(in_full, solution.trace.bounds or ())
    hint = (
        f"Work out the average if all the rest are {high}, and if all are {low}. "
        "Can it still lie between α and β?"
    )
    prompt = f"{name} is about to get {in_full(event.returned)}. Will it cut its other outcomes?"
    return Posed(
        Question(step, event.node, prompt, ["Yes", "No"], hint), "Yes" if cuts else "No", step + 1 + cuts
    )


def _will_it_take(solution: Solution, step: int, event: Update) -> Posed:
    player, takes = (solution.trace.nodes[event.node].player or 0) + 1, event.line.endswith("better")
    prompt = (
        f"Will Player {player} prefer {solution.name(event.child)} to the best so far at "
        f"{solution.name(event.node)}?"
    )
    hint = f"Player {player} looks only at number {player} of each tuple, and keeps the first of a tie."
    return Posed(Question(step, event.node, prompt, ["Yes", "No"], hint), "Yes" if takes else "No", step + 1)


def _what_is_it_now(solution: Solution, step: int, event: Update, is_max: bool) -> Posed:
    bound = event.alpha if is_max else event.beta
    variable = "v" if bound is None else "α" if is_max else "β"
    mover = solution.trace.nodes[event.node].type.upper()
    hint = f"{mover} keeps the {'higher' if is_max else 'lower'} of {variable} and what it gets."
    if not solution.convention.update_first and bound is not None:
        hint += " But here the test comes first, and if it holds nothing is updated."
    gets = f"{solution.name(event.node)} is about to get {in_full(event.returned)}."
    prompt = f"{gets} What is its {variable} then?" + f" {ROUNDING_RULE}" * solution.rounding.is_needed
    return Posed(
        Question(step, event.node, prompt, [], hint), event.value if bound is None else bound, step + 1
    )
