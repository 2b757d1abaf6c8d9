"""Conventions by name."""

import math

import pytest

from plystep import InputError, run
from plystep.exercises.making import make_exercise
from plystep.exercises.requests import ExerciseRequest
from plystep.exercises.worksheets import class_set
from plystep.runners.rivals import rivals
from tests.oracles import of_type


def behaviour(settings="", **fields):
    """Whether a tie cuts; then β and the result at a node that cuts on a 2, under α = 5."""
    tied = run(algorithm="alphabeta", tree=f"{settings}[4, [4, 1]]", **fields)
    trace = run(algorithm="alphabeta", tree=f"{settings}[5, [2, 9]]", **fields)
    return bool(of_type(tied, "prune")), of_type(trace, "update")[1].beta, of_type(trace, "backup")[0].value


@pytest.mark.parametrize(
    ("preset", "expected", "rows"),
    [
        ("default", (True, 2, 2), ["α ← max(α, v)", "if α ≥ β: break"]),
        ("aima3", (True, math.inf, 2), ["if v ≥ β: break", "α ← max(α, v)"]),
        ("aima4", (True, 2, 2), ["α ← max(α, v)", "if v ≥ β: break"]),
        ("cs188", (False, math.inf, 2), ["if v > β: break", "α ← max(α, v)"]),
        ("fail-hard", (True, 2, 5), ["α ← max(α, v)", "if α ≥ β: break"]),
    ],
)
def test_each_preset_searches_and_reads_as_its_course_does(preset, expected, rows):
    assert behaviour(preset=preset) == expected
    pseudocode = run(algorithm="alphabeta", tree=[1, 2], preset=preset).script.pseudocode
    assert "\n".join(rows) in "\n".join(map(str.strip, pseudocode))


def test_a_field_wins_over_a_preset_and_a_preset_over_the_text():
    assert behaviour(preset="cs188", cutoff=">=") == (True, math.inf, 2)
    assert behaviour("cutoff = >\nupdate_first = false\n") == (False, math.inf, 2)
    assert behaviour("cutoff = >\nupdate_first = false\n", preset="aima4") == (True, 2, 2)


@pytest.mark.parametrize("name", ["aima", ["aima3"]])
def test_an_unknown_preset_is_refused_with_the_names(name):
    with pytest.raises(InputError, match=r"preset.*aima4.*aima3"):
        run(algorithm="alphabeta", tree=[1, 2], preset=name)


def test_an_exercise_keeps_its_preset_and_what_overrides_it():
    request = make_exercise(ExerciseRequest.read({"preset": "cs188", "cutoff": ">="})).request
    del request["tree"], request["algorithm"]
    assert behaviour(**request) == (True, math.inf, 2)
    worksheet = class_set(ExerciseRequest.read({"preset": "aima4"}), 1).worksheets
    assert r"v \ensuremath{\geq} \ensuremath{\beta}" in worksheet


def test_links_that_compare_with_aima_still_get_the_third_edition():
    fields = {"preset": "aima4"} | rivals()["aima"].fields
    del fields["algorithm"]
    assert behaviour(**fields) == (True, math.inf, 2)
