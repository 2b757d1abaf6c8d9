"""A request's numbers, as they are typed into a box or a command."""

from math import sqrt

import pytest

from plystep import InputError, run
from plystep.bandits.request import BanditRequest
from plystep.exercises.requests import ExerciseRequest
from plystep.learning.request import LearningRequest
from plystep.runners.request import SearchRequest
from plystep.trees.editing import EditRequest, edit_tree

TREE = {"tree": "[1]"}
SPELLINGS = {
    "1/2": 0.5,
    " 1 / √2 ": 1 / sqrt(2),
    "√2": sqrt(2),
    "√2/2": sqrt(2) / 2,
    "sqrt(2)": sqrt(2),
    "1/math.sqrt(2)": 1 / sqrt(2),
    "√(1/2)": sqrt(0.5),
    "2√2": 2 * sqrt(2),
    "−2 * sqrt(2)": -2 * sqrt(2),
    "1/(2√2)": 1 / (2 * sqrt(2)),
    "50%": 0.5,
    "−.5": -0.5,
    "1e-3": 0.001,
}


@pytest.mark.parametrize(("typed", "number"), SPELLINGS.items())
def test_a_number_is_spelled_alike_everywhere(typed, number):
    assert SearchRequest.read({"game": "chess", "weights": {"pawns": typed}}).weights == {"pawns": number}
    assert run(tree=f"[{typed}, -9]").result.value == number
    edited = edit_tree(EditRequest(text="[3, -9]", path=[0], action="value", to=typed))
    assert run(tree=edited.text).result.value == number


@pytest.mark.parametrize(
    ("model", "required"),
    [
        (SearchRequest, TREE),
        (ExerciseRequest, {}),
        (LearningRequest, {"algorithm": "td"}),
        (BanditRequest, {"algorithm": "bandit", "arms": ""}),
    ],
)
def test_every_number_field_takes_a_fraction(model, required):
    spelled = {"number": ("1/2", 0.5), "integer": ("4/2", 2)}
    for field, schema in model.model_json_schema()["properties"].items():
        kind = schema.get("anyOf", [schema])[0].get("type")
        if kind in ("number", "integer") and field != "shown":
            typed, number = spelled[kind]
            assert getattr(model.read(required | {field: typed}), field) == number


@pytest.mark.parametrize(
    ("field", "typed", "number"),
    [
        ("c", "0,5", 0.5),
        ("c", "0,125", 0.125),
        ("c", "1.414", 1.414),
        ("iterations", "10,000", 10_000),
        ("iterations", "10\u202f000", 10_000),
        ("budget", "1.000.000", 10**6),
        ("budget", "1e4", 10_000),
        ("seed", str(2**53 - 1), 2**53 - 1),
    ],
)
def test_commas_and_points(field, typed, number):
    assert getattr(SearchRequest.read(TREE | {field: typed}), field) == number


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("c", "1,414", "could mean 1414 or 1.414"),
        ("iterations", "10.000", "could mean 10000 or 10"),
        ("c", "1/0", "divides by zero"),
        ("c", "1/2√2", "valid number"),
        ("c", "inf", "finite"),
        ("c", "−√2", "greater than or equal to 0"),
        ("depth", "1/2", "valid integer"),
    ],
)
def test_a_refusal_names_its_field(field, typed, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        SearchRequest.read(TREE | {field: typed})
    assert refusal.value.loc == (field,)
