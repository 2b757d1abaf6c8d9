import math
import random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from plystep import InputError, run
from plystep.exercises.grading import grade
from plystep.exercises.habits import Habit, simulate
from plystep.exercises.making import make_exercise
from plystep.exercises.questions import pose
from plystep.exercises.requests import ExerciseRequest, GradeRequest
from plystep.exercises.solution import Solution
from plystep.export.task import ROUNDING_RULE
from plystep.runners.request import SearchRequest
from tests.oracles import PRESETS, any_trees, of_type, paths_of

trees = st.lists(
    st.recursive(st.integers(-4, 4), lambda inner: st.lists(inner, min_size=2, max_size=3), max_leaves=12),
    min_size=2,
    max_size=3,
)
presets = st.sampled_from([PRESETS[name] for name in ("default", "russell-norvig", "berkeley", "fail-hard")])


def by_hand(tree, preset, swap=False, other_ties=False, shallow=False, carry=False):
    """A student's working, in paths: each inner node's result and window, and the branches cut."""
    strict = (preset.get("cutoff") == ">") != other_ties
    results, windows, cuts = {}, {}, []

    def search(node, path, alpha, beta):
        if not isinstance(node, list):
            return node, alpha
        up, entry = (len(path) % 2 == 0) != swap, (alpha, beta)
        v = -math.inf if up else math.inf
        for index, child in enumerate(node):
            passed = ((v, math.inf) if up else (-math.inf, v)) if shallow else (alpha, beta)
            r, child_alpha = search(child, (*path, index), *passed)
            alpha = max(alpha, child_alpha) if carry else alpha
            v = max(v, r) if up else min(v, r)
            low, high = (max(alpha, v), beta) if up else (alpha, min(beta, v))
            closed = low > high or (low == high and not strict)
            if preset.get("update_first", True) or not closed:
                alpha, beta = low, high
            if closed:
                cuts.extend((*path, later) for later in range(index + 1, len(node)))
                break
        if preset.get("returns") == "fail-hard":
            v = min(max(v, entry[0]), entry[1])
        results[path], windows[path] = v, (alpha, beta)
        return v, alpha

    search(tree, (), -math.inf, math.inf)
    return results, windows, cuts


def answer_sheet(tree, preset, **habit):
    ids = {path: node for node, path in enumerate(paths_of(run(tree=tree).nodes))}
    results, windows, cuts = by_hand(tree, preset, **habit)
    return {
        "value": results[()],
        "pruned": [ids[path] for path in cuts],
        "values": {ids[path]: value for path, value in results.items() if path},
        "windows": {ids[path]: [str(end) for end in ends] for path, ends in windows.items()},
    }


def graded(tree, preset, answer, bounds=False):
    request = {"algorithm": "alphabeta", "tree": tree, **preset}
    return grade(GradeRequest.read({"request": request, "answer": answer, "bounds": bounds}))


@given(trees, presets, st.data())
def test_the_right_answer_passes_and_each_single_change_fails(tree, preset, data):
    right = answer_sheet(tree, preset)
    assert graded(tree, preset, right).mistakes == []
    trace = run(algorithm="alphabeta", tree=tree, **preset)
    visited = [event.node for event in of_type(trace, "visit")]
    unread = [node.id for node in trace.nodes if node.terminal and node.id not in visited]
    assert graded(tree, preset, right | {"pruned": unread}).correct

    node, end = data.draw(st.sampled_from(sorted(right["windows"]))), data.draw(st.integers(0, 1))
    wrong = [{"value": right["value"] + 1}, {"value": None}]
    wrong += [{"pruned": [*right["pruned"], extra]} for extra in visited]
    wrong += [{"pruned": [cut for cut in right["pruned"] if cut != missed]} for missed in right["pruned"]]
    wrong += [{"values": right["values"] | {inner: 99}} for inner in right["values"]]
    wrong.append(
        {
            "windows": right["windows"]
            | {node: ["99" if i == end else e for i, e in enumerate(right["windows"][node])]}
        }
    )
    for change in data.draw(st.permutations(wrong))[:8]:
        result = graded(tree, preset, right | change)
        assert not result.correct
        assert 0 < result.mistakes[0].step <= len(trace.events) + 1


@given(trees, presets)
def test_the_labels_on_the_drawing_are_a_right_answer(tree, preset):
    labels = {}
    for event in of_type(run(algorithm="alphabeta", tree=tree, **preset), "backup"):
        labels[event.node] = (
            f"{event.low}"
            if event.low == event.high
            else f">={event.low}"
            if event.kind == "lower"
            else f"≤ {event.high}"
        )
    assert graded(tree, preset, answer_sheet(tree, preset) | {"values": labels}, bounds=True).correct


@pytest.mark.parametrize(
    ("habit", "name"),
    [("swap", "swapped"), ("other_ties", "ties"), ("shallow", "missed-deep-cut"), ("carry", "carried-up")],
)
def test_each_simulated_misconception_is_named(habit, name):
    rng, named = random.Random(habit), 0

    def tree(depth):
        return [tree(depth - 1) for _ in range(rng.randint(2, 3))] if depth else rng.randint(0, 9)

    for _ in range(40):
        exercise, preset = tree(4), rng.choice(list(PRESETS.values()))
        sheet = answer_sheet(exercise, preset, **{habit: True})
        result = graded(exercise, preset, {"value": sheet["value"], "pruned": sheet["pruned"]})
        if not result.correct:
            assert name in [each.name for each in result.misconceptions]
            named += 1
        result = graded(exercise, preset, sheet)
        assert result.correct or name in [each.name for each in result.misconceptions]
    assert named >= 10


@given(trees)
def test_cutting_everything_is_never_right(tree):
    leaves = [node.id for node in run(tree=tree).nodes if node.terminal]
    result = graded(tree, {}, {"value": run(tree=tree).result.value, "pruned": leaves})
    assert not result.correct
    assert result.misconceptions == []


@given(trees)
def test_a_bound_without_its_sign_is_named(tree):
    assume(any(event.low != event.high for event in of_type(run(algorithm="alphabeta", tree=tree), "backup")))
    result = graded(tree, {}, answer_sheet(tree, {}), bounds=True)
    assert [each.name for each in result.misconceptions] == ["bound-as-value"]


def test_the_first_mistake_has_its_numbers():
    result = graded([[3, 12], [5, 4]], {}, {"value": 4, "pruned": [6]})
    assert (result.mistakes[0].node, result.misconceptions[0].name) == (6, "early-cut")
    assert "At C, α = 3 and β = 5, so the window is still open" in result.mistakes[0].message
    tied = graded([[6, 8], [6, 1]], {}, {"value": 6, "pruned": [6], "move": 2})
    assert [each.name for each in tied.misconceptions] == ["bound-as-value"]


@pytest.mark.parametrize(
    ("tree", "right", "wrong"),
    [
        ("[0.0011, 0.0049]", [0.0049, 0.005, "4.9e-3"], [0.0011, 0.004, "0.00", 0, 0.01]),
        ("[-7, 0.0049]", [0.005], ["0.00", 0]),
        ("chance(1.75, 2)", [1.875, "15/8", 1.88, "1.9"], [1.87, 2, 1.8, "1.90", "19/10"]),
        ("chance(0, 0.25)", [0.13, 0.12], [0.124]),
        ("chance(0, -0.25)", [-0.13, "−0.12"], [0.13]),
        ("chance(0, 0, 1)", ["1/3", "⅓", 0.3, 0.33, "33%", 1 - 2 / 3], [0.34, 0.334, "0.30", "33/100"]),
        ("[chance(0, 0, 1), 0.331]", [0.333], [0.33, 0.331]),
        ("[1.96, 1]", [2, "2.0"], ["2.00"]),
        ("[2.675, 1]", [2.68], [2.67]),
        ("[5, 1]", [5, "5.00"], [5.001, 4.96, "inf"]),
        ("[inf, 1]", ["inf"], [1e300, "-inf"]),
        ("[0.52, min(0, chance(0, 1))]", [0.52], [0.5]),  # the other value is one that the search cuts
    ],
)
def test_a_rounding_passes_if_it_is_true_and_tells_the_value_from_the_others(tree, right, wrong):
    assert [
        value for value in right + wrong if graded(tree, {}, {"value": value, "pruned": cuts(tree)}).correct
    ] == right


def cuts(tree):
    return [node for cut in of_type(run(algorithm="alphabeta", tree=tree), "prune") for node in cut.skipped]


@pytest.mark.parametrize(
    ("guess", "is_right"), [("5", True), ("= 5", True), ("5,0", True), ("≤5", False), (">=5", False)]
)
def test_a_prediction_is_a_number_and_not_a_bound(guess, is_right):
    request = SearchRequest(algorithm="alphabeta", tree="[5, [2, 9]]")
    question = pose(Solution(run(algorithm="alphabeta", tree=request.tree), request))[0].question
    assert graded(request.tree, {}, {"step": question.step, "guess": guess}).correct == is_right


def test_an_answer_may_have_a_decimal_comma():
    assert graded("[0.5, [0.25, 1]]", {}, {"value": "0,5", "values": {2: "<= 0,25"}, "pruned": [4]}).correct
    verdicts = [
        graded("[chance(0, 0, 1)]", {}, {"value": value}).correct for value in ("0,3", "0,333", "0,30")
    ]
    assert verdicts == [True, True, False]
    with pytest.raises(InputError, match=r"root.*could mean 1875 or 1\.875"):
        graded("[1.875]", {}, {"value": "1,875"})


def test_the_rule_for_rounding_is_stated_and_holds_for_windows_and_predictions():
    request = SearchRequest(algorithm="alphabeta", tree="[0.333, chance(0, 0, 1)]")
    question = pose(Solution(run(**request.model_dump(exclude_unset=True)), request))[-1].question
    assert "get 1/3" in question.prompt
    assert ROUNDING_RULE in question.prompt
    for number, is_right in ((0.3333, True), (0.333, False)):
        for answer in (
            {"step": question.step, "guess": number},
            {"value": "1/3", "windows": {0: [number, "inf"]}},
        ):
            result = graded(request.tree, {}, answer)
            assert result.correct == is_right
            assert is_right or "Give more decimals" in result.mistakes[0].message


DEEP = [5, [[[3, 9], 7], 8]]  # the 9, node 8, is cut by the root's α


@pytest.mark.parametrize(
    ("tree", "answer", "names"),
    [
        # Cuts with no bound to cut by, or after passing a like place rightly.
        ([[3, 12], [5, 4]], {"value": 4, "pruned": [4]}, []),
        ([[3, 12], [5, 4], [9, 8]], {"value": 9, "pruned": [9]}, []),
        ([[3, 12], [5, 4], [9, 8]], {"value": 9, "pruned": [7, 9]}, ["early-cut"]),
        ([[3, 12], [5, 4], [9, 8]], {"value": 8, "pruned": [7]}, ["early-cut"]),
        # A deep cut, missed by a student who did or did not hand α down to it.
        (DEEP, {"value": 7}, ["missed-deep-cut"]),
        (DEEP, {"value": 7, "windows": {5: [5, 3]}}, []),
        # A child's β at the root would have cut C.
        ([[3, 12], [5, 4]], {"value": 4, "windows": {0: [4, 4]}}, []),
        # A sign is missing at C, or only at D.
        (
            [[5], [2, 9], [1, 9]],
            {"value": 5, "pruned": [6, 8], "values": {2: 2, 3: "<=1"}},
            ["bound-as-value"],
        ),
        ([[5], [2, 9], [1, 9]], {"value": 5, "pruned": [6, 8], "values": {2: "<=2", 3: 1}}, []),
        ([[5], [2, 9], [1, 9]], {"value": 5, "pruned": [6, 8], "values": {2: ">=2"}}, []),
    ],
)
def test_a_mistake_that_only_looks_like_a_misconception_is_not_named(tree, answer, names):
    result = graded(tree, {}, answer, bounds=True)
    assert [each.name for each in result.misconceptions] == names
    assert [result.mistakes[0].misconception] == (names or [None])


@given(any_trees(), st.sampled_from(list(PRESETS.values())), st.sampled_from(["given", "reversed", "best"]))
def test_a_simulation_with_no_wrong_habit_is_the_search(tree, preset, order):
    request = SearchRequest(algorithm="alphabeta", tree=tree, order=order, **preset)
    solution = Solution(run(**request.model_dump(exclude_unset=True)), request)
    working = simulate(solution.tree, Habit(), solution.convention)
    results = [event for event in solution.trace.events if event.type in ("evaluate", "backup")]
    assert list(working.returned.items()) == [(event.node, event.value) for event in results]
    assert working.windows == {event.node: solution.window(event.node) for event in results}


def test_bad_answers_are_refused():
    tree = {"type": "chance", "children": [0, 0, 1]}
    for answer in ({"value": "lots"}, {"value": 1, "pruned": [9]}, {"step": 99, "guess": 1}):
        with pytest.raises(InputError):
            graded(tree, {}, answer)


def test_nothing_in_an_answer_goes_unchecked():
    right = {"value": 3, "pruned": [6]}
    assert graded([[3, 5], [2, 9]], {}, right | {"windows": {0: [3, "inf"]}}).correct
    for extra in ({"values": {0: 99}}, {"windows": {0: ["<=3", "inf"]}}, {"move": 2}):
        assert not graded([[3, 5], [2, 9]], {}, right | extra).correct


def test_mcts_is_asked_only_about_clear_choices():
    def asked(tree):
        request = SearchRequest(algorithm="mcts", tree=tree, iterations=3)
        return [
            each.answer for each in pose(Solution(run(algorithm="mcts", tree=tree, iterations=3), request))
        ]

    assert (asked([[5], [5]]), asked([[1], [5]])) == ([], ["C"])


def test_predictions():
    request = SearchRequest(algorithm="alphabeta", tree=[[3, 5], [4, 2, 9]])
    asked = pose(Solution(run(**request.model_dump(exclude_unset=True)), request))
    assert [each.answer for each in asked] == [3, 3, 3, "No", "Yes", 3]
    for each in asked:
        right, wrong = (
            graded(request.tree, {}, {"step": each.question.step, "guess": guess})
            for guess in (each.answer, "77")
        )
        assert (right.correct, wrong.correct) == (True, False)


@pytest.mark.parametrize("seed", range(5))
def test_exercises_meet_their_constraints(seed):
    wanted = ExerciseRequest(seed=seed, depth=4, branching=2, cuts=3, deep_cut=True, no_ties=True, high=30)
    request = make_exercise(wanted).request
    assert request == make_exercise(wanted).request
    trace = run(**request)
    cuts = of_type(trace, "prune")
    assert len(cuts) == 3
    assert any(cut.ancestor != trace.nodes[cut.node].parent for cut in cuts)
    assert len({node.value for node in trace.nodes if node.terminal}) == 16

    request = make_exercise(ExerciseRequest(seed=seed, high=5, same_under_every_preset=True)).request
    skipped = [
        [cut.skipped for cut in of_type(run(**request, **preset), "prune")]
        for preset in list(PRESETS.values())[:4]
    ]
    assert skipped == [skipped[0]] * 4 != [[]] * 4


@pytest.mark.parametrize(
    "constraints", [{"deep_cut": True}, {"no_ties": True}, {"depth": 2, "branching": 2, "cuts": 2}]
)
def test_constraints_that_cannot_be_met(constraints):
    with pytest.raises(InputError, match="not be met"):
        make_exercise(ExerciseRequest(**constraints))


@pytest.mark.parametrize("high", [242, 999])
def test_a_big_exercise_can_have_no_ties(high):
    request = make_exercise(ExerciseRequest(depth=5, high=high, no_ties=True)).request
    assert len({node.value for node in run(**request).nodes if node.terminal}) == 3**5


@pytest.mark.parametrize(
    ("answer", "is_swapped"),
    [({}, False), ({"values": {1: 4}}, False), ({"values": {1: 4, 2: 3}}, False), ({"values": {1: 9}}, True)],
)
def test_an_unfinished_sheet_is_called_swapped_only_if_its_values_are(answer, is_swapped):
    # The right search cuts the 8; a swapped one cuts nothing.
    result = graded([[4, 9], [3, 8]], {}, answer)
    assert ("swapped" in [each.name for each in result.misconceptions]) == is_swapped
