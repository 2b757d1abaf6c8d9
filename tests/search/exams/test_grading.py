"""Exercises of every kind are made, graded by name, scored, and marked for a whole class."""

import csv
import io
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from plystep import InputError, export_as, grade, make_exercise, questions, run
from plystep.exercises.requests import ExerciseRequest
from plystep.exercises.worksheets import class_set
from plystep.service.presets import EXERCISE_KINDS
from plystep_app.cli.commands import cli
from tests.oracles import of_type


@pytest.mark.parametrize("kind", EXERCISE_KINDS.values(), ids=EXERCISE_KINDS)
def test_each_key_is_right_and_any_change_to_it_is_wrong(kind):
    wanted = ExerciseRequest(branching=2, letters=True, **kind)
    for entry in json.loads(class_set(wanted, 4).json):
        request, key = entry["request"], entry["key"]
        assert (marks := grade(request, **key)).correct, marks
        assert marks.score == 1
        for name, text in key["values"].items():
            marks = grade(
                request,
                **key
                | {
                    "values": key["values"]
                    | {
                        name: text.replace("/", "/1")
                        if "/" in text
                        else text.replace("(", "(9")
                        if "(" in text
                        else "99"
                    }
                },
            )
            assert 0 < marks.score < 1
            assert [run(**request).nodes[each.node].name for each in marks.mistakes] == [name]
        assert grade(request).score <= 0.5
        for question in questions(request):
            assert sum(
                grade(request, step=question.step, guess=guess).correct for guess in question.choices
            ) == bool(question.choices)


def test_the_kinds_are_what_they_say():
    def made(**kind):
        return run(**make_exercise(branching=2, **kind))

    assert made(root="min").nodes[0].type == "min"
    assert made(chance=True).nodes[1].type == "chance"
    bounded = made(bounded=True)
    assert "chance" in [bounded.nodes[cut.node].type for cut in of_type(bounded, "prune")]
    assert len(made(algorithm="maxn", players=5).result.utilities) == 5
    assert made(algorithm="mcts").result.iterations == 1


LETTERED = {"algorithm": "alphabeta", "tree": [[3, 12, 8], [2, 4, 6], [14, 5, 2]], "letters": True}


def test_nodes_go_by_name_and_marks_are_shared_out():
    right = {"value": 3, "pruned": ["i", "J"], "move": "B", "values": {"C": "<=2", "3": 2}}
    assert grade(LETTERED, **right).correct
    assert grade(LETTERED, **right | {"move": "D"}).score == 4 / 5
    assert grade(LETTERED, **right | {"pruned": ["I", "J", "M"]}).score == round(5 / 6, 4)
    assert grade(LETTERED).score == 0
    with pytest.raises(InputError, match="no node “Z”"):
        grade(LETTERED, pruned=["Z"])


def test_negamax_and_a_window_are_graded_in_their_own_terms():
    assert grade(
        LETTERED | {"form": "negamax"},
        value=3,
        pruned=["I", "J"],
        move="B",
        values={"B": -3, "C": ">=-2"},
        windows={"C": [-2, -3]},
    ).correct
    assert grade(LETTERED | {"window": [0, 1]}, value=">=3", pruned=["C", "D"]).correct
    assert not grade(LETTERED | {"window": [0, 1]}, value=3, pruned=["C", "D"]).correct


@pytest.fixture
def marked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("key.json").write_text(json.dumps([{"exercise": n, "request": LETTERED} for n in (1, 2)]))

    def mark(text):
        Path("answers.csv").write_text(text, encoding="utf-8-sig", newline="")
        done = CliRunner().invoke(cli, ["grade", "key.json", "answers.csv"])
        assert done.exit_code == 0, done.stderr
        return list(csv.DictReader(io.StringIO(done.stdout.removeprefix("\ufeff"))))

    return mark


@pytest.mark.parametrize(
    "text",
    [
        'name,exercise,value,cut\nS1,1,3,"I, J"\nS2,2,3,none\n',
        "Week 4;;;\r\n\r\nName;Exercise;Root value;Which leaves are cut?\r\nS1;1;3,0;j and "
        "i\r\n;;;\r\nS2;Exercise 2;3;-\r\n",
        "name\tsheet\tvalue\tpruned\nS1\t01\t3\tI J\nS2\t2.0\t3\n",
    ],
)
def test_a_class_is_marked_however_its_sheet_was_saved(marked, text):
    rows = marked(text)
    assert [(row["score"], row["correct"]) for row in rows] == [("1.0", "yes"), ("0.5", "no")]
    assert rows[1]["first mistake"].startswith("A cut is missing at C")


def test_only_the_columns_that_are_there_are_marked(marked):
    assert [row["score"] for row in marked("name,exercise,cut\nS1,1,I J\n")] == ["1.0"]
    assert [row["score"] for row in marked("ID,exercise,move,C\nS1,1,B,≤2\nS2,1,,2\n")] == ["1.0", "0"]


def test_a_row_that_cannot_be_read_costs_no_other_its_marks(marked):
    rows = marked(
        'name,exercise,value,cut\n=SUM(1),1,3,I J\nS2,7,3,\nS3,1,3,"4, 6"\nS4,1,3,I,J\nS5,1,three,\n'
    )
    assert [row["correct"] for row in rows] == ["yes", *["not marked"] * 4]
    assert rows[0]["name"] == "'=SUM(1)"
    assert "letters" in rows[2]["first mistake"]


def test_a_quiz_tools_own_columns_and_ranges_of_leaves(marked):
    heading = "Exercise,Points - Exercise,Root value,Feedback - Root value,Cut leaves,Total score"
    rows = marked(f"{heading}\n1,,3,,I-J,\n1,,3,,H to J,\n1,,3,,C-J,\n")
    assert [row["correct"] for row in rows] == ["yes", "no", "not marked"]


COUNTS = {"algorithm": "mcts", "c": 1, "playouts": [1], "tree": "R: 9/21\n  A: 7/10\n  B: 5/8\n  C: 2/3"}


def test_the_path_of_an_iteration_is_marked_and_is_what_the_key_shows(marked):
    # C scores 2/3 + √(ln 21 / 3) = 1.67, the highest, though A has the most visits.
    Path("key.json").write_text(json.dumps([{"exercise": 1, "request": COUNTS}]))
    assert [row["score"] for row in marked("name,Path chosen\nS1,R → C\nS2,c\nS3,A\n")] == ["1.0", "1.0", "0"]
    assert [row["score"] for row in marked("name,path,C\nS1,A,3/4\n")] == ["0.5"]
    key = class_set(ExerciseRequest(algorithm="mcts", depth=2), 3)
    assert key.keys.count("Path chosen: A") == 3
    best = [line for line in export_as("forest", COUNTS).splitlines() if ", best" in line]
    assert "{C}" in best[0]


@pytest.mark.parametrize(
    ("written", "is_right"),
    [("0…6", True), ("1...6", False), ("1 to 7", False), ("<=6", True), ("[0, 6]", True), ("0..6,0", True)],
)
def test_a_chance_nodes_interval_is_an_answer(written, is_right):
    request = {
        "algorithm": "alphabeta",
        "bounds": [0, 10],
        "tree": "max(chance(8, 6), chance(2/5: 0, 3/5: 9))",
    }
    assert grade(request, value=7, pruned=[6], values={"C": written}).correct == is_right
