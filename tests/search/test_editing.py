import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from plystep import InputError, run
from plystep.trees.editing import EditRequest, edit_tree
from plystep.trees.parsing import parse
from plystep.trees.random_trees import RandomRequest, random_tree
from plystep_harness.notations import NOTATIONS
from tests.search.notation.helpers import as_lists, nested_lists


def edit(text, path, action, to=None, **more):
    return edit_tree(EditRequest(text=text, path=path, action=action, to=to, **more))


@settings(max_examples=200)
@given(nested_lists, st.sampled_from(list(NOTATIONS.values())))
def test_a_new_value_changes_only_that_number(tree, write):
    before, path, holder = write(tree), [], tree
    while isinstance(holder[-1], list):
        path.append(len(holder) - 1)
        holder = holder[-1]
    holder[-1] = 777
    assert edit(before, [*path, len(holder) - 1], "value", "777").text == write(tree)


@pytest.mark.parametrize(
    ("path", "action", "tree", "new_path"),
    [
        ([0], "add", [[3, 5, 0], [2]], [0, 2]),
        ([0, 1], "add", [[3, [5]], [2]], [0, 1, 0]),
        ([0, 0], "delete", [[5], [2]], [0]),
        ([1, 0], "delete", [[3, 5], 2], [1]),
        ([1], "left", [[2], [3, 5]], [0]),
        ([0, 0], "right", [[5, 3], [2]], [0, 1]),
    ],
)
def test_changing_the_shape(path, action, tree, new_path):
    edited = edit("[[3, 5], [2]]", path, action)
    assert (as_lists(parse(edited.text).tree), edited.path) == (tree, new_path)


def test_names_types_and_settings_survive():
    text = edit("MIN first\n[[3, 5], [2, 8]]", [1], "name", "50% & “x”").text
    parsed = parse(edit(text, [1], "type", "chance").text)
    assert (parsed.tree.type, parsed.tree.children[1].name, parsed.tree.children[1].type) == (
        "min",
        "50% & “x”",
        "chance",
    )


def odds(text):
    return [node.probability for node in run(tree=text).nodes[1:]]


def test_kept_probabilities_stay_and_the_others_take_up_the_rest():
    text = edit("chance(1, 2, 3, 4)", [0], "probability", "0,5").text
    text = edit(text, [1], "probability", "30%", keep={0: None}).text
    assert odds(text) == [0.5, 0.3, 0.1, 0.1]
    assert odds(edit(text, [0], "delete", keep={1: None}).text) == [0.3, 0.35, 0.35]
    assert odds(edit(text, [], "add", keep={0: None, 1: None, 2: None, 3: "0.05"}).text)[3:] == [0.05, 0.05]
    assert odds(edit(text, [0], "delete", keep={1: None, 2: None, 3: None}).text) == [0.6, 0.2, 0.2]
    with pytest.raises(InputError, match=r"add up to 1\.1"):
        edit(text, [2], "probability", 0.3, keep={0: None, 1: None})


def test_only_free_probabilities_change():
    text = "chance(0.5: 1, 0.3: 2, 0.2: 3)"
    added = edit(text, [], "add", free=[])
    assert (odds(added.text), added.free) == ([0.5, 0.3, 0.2, 0], [3])
    assert odds(edit(text, [0], "probability", 0.6, free=[2]).text) == [0.6, 0.3, 0.1]
    assert edit("chance(1, 2, 3)", [0], "probability", 0.5, free=[]).free == [1, 2]
    with pytest.raises(InputError, match=r"add up to 0\.8"):
        edit(text, [2], "delete", free=[])


def test_a_value_is_read_as_in_any_number_box():
    assert edit("[1, 2]", [0], "value", "0,5").text == "[0.5, 2]"
    with pytest.raises(InputError, match="could mean"):
        edit("[1, 2]", [0], "value", "1,500")


def test_probabilities_keep_adding_up():
    text = edit("chance(1, 2, 3)", [0], "probability", "1/2").text
    assert odds(text) == [0.5, 0.25, 0.25]
    assert odds(edit(text, [], "add").text) == [0.375, 0.1875, 0.1875, 0.25]
    assert odds(edit(text, [1], "delete").text) == [2 / 3, 1 / 3]
    assert odds(edit(text, [], "type", "max").text) == [None] * 3


def test_every_copy_of_a_shared_node_changes():
    text = edit("A: [B, S]\nB: [S]\nS: [1, 2]", [1], "add").text
    assert as_lists(parse(edit(text, [1, 0], "value", 9).text).tree) == [[[9, 2, 0]], [9, 2, 0]]


@pytest.mark.parametrize(
    ("path", "action", "to", "cause"),
    [
        ([], "delete", None, "root"),
        ([0], "value", "1,5,2", "not a number"),
        ([0], "value", "", "needs a value"),
        ([0], "left", None, "already"),
        ([0], "probability", 0.5, "chance node"),
        ([5], "add", None, "no node"),
    ],
)
def test_refused_edits(path, action, to, cause):
    with pytest.raises(InputError, match=cause):
        edit("[1, 2]", path, action, to)


def test_random_trees():
    def leaves(tree, ply=0):
        return (
            [leaf for child in tree for leaf in leaves(child, ply + 1)]
            if isinstance(tree, list)
            else [(ply, tree)]
        )

    def made(**fields):
        return as_lists(parse(random_tree(RandomRequest(**fields)).text).tree)

    even = leaves(made(depth=4, branching=3, low=-2, high=2))
    assert (len(even), {ply for ply, _ in even}, {value for _, value in even}) == (81, {4}, {-2, -1, 0, 1, 2})
    assert made(seed=5) == made(seed=5) != made(seed=6)
    for seed in range(20):
        plies = [ply for ply, _ in leaves(made(depth=5, branching=4, unevenness=1, seed=seed))]
        assert min(plies) < max(plies) == 5
    with pytest.raises(InputError, match="100,000 nodes"):
        made(depth=50, branching=9)


@pytest.mark.parametrize(
    ("text", "path", "action", "expected"),
    [
        (
            "# Week 3\nroot = min\n[[3, 5],  # left\n [2, 9]]  // right\n# The end",
            [1],
            "left",
            "# Week 3\nroot = min\n[# right\n [2,9],\n # left\n [3,5]]\n# The end",
        ),
        ("[1, /* “two”\n lines */ 2]", [], "add", "[1,\n # “two”\n # lines\n 2,\n 0]"),
        ("'((3 5) ; doomed\n (2 9))", [0], "delete", "[[2,9]]\n# doomed"),
        (
            'A: ["#B", S]\n"#B": [S]\nS: [1]  # shared',
            [1],
            "add",
            'A\n  "#B"\n    # shared\n    S (key=S)\n      1\n      0\n  S (key=S)\n    1\n    0',
        ),
    ],
)
def test_comments_stay_with_their_nodes(text, path, action, expected):
    assert edit(text, path, action).text == expected


@given(nested_lists, st.sampled_from(["python", "lines", "outline"]), st.text("ab#\"'[(:=/*`; ", max_size=8))
def test_comments_change_nothing_else_in_an_edit(tree, notation, words):
    lines = NOTATIONS[notation](tree).partition("#")[0].split("\n")
    commented = "".join(f"{line} # note{number}. {words}.\n" for number, line in enumerate(lines))
    edited, bare = (edit(f"root = min\n{text}", [], "add").text for text in (commented, "\n".join(lines)))
    assert replace(parse(edited), ignored=[]) == parse(bare)
    assert all(edited.count(f"# note{number}. {words}.") == 1 for number in range(len(lines)))
