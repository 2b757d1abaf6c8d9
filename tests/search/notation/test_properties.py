import math
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plystep import InputError, run
from plystep.trees.model import Tree
from plystep.trees.notation.read import read_tree
from plystep.trees.notation.writer import write_tree
from plystep.trees.parsing import parse
from plystep.values import tidy
from plystep_harness.notations import NOTATIONS
from tests.search.notation.helpers import as_lists, nested_lists


def word_processor(text):
    text = re.sub(r"(?<=[\s\[({])'|^'", "‘", re.sub(r'(?<=[\s\[({])"', "“", text))
    return text.replace('"', "”").replace("'", "’").replace("-", "–").replace(" ", "\u00a0")


SAVED_BY = {
    "windows": lambda text: "\ufeff" + text.replace("\n", " \r\n") + "\r\n\r\n",
    "a word processor": word_processor,
    "a mac": lambda text: unicodedata.normalize("NFD", text),
    "a chat window": lambda text: f"Here’s my tree:\n\n```text\n{text}\n```\nThanks!\u200b",
    "an email reply": lambda text: "\n".join(f"> {line}" for line in text.split("\n")),
}

words = (
    st.none()
    | st.text(min_size=1, max_size=6)
    | st.sampled_from(["max", "a b", "3", "inf", "root", "depth", "o", "None", "é"])
)
values = (st.integers(-9, 9) | st.floats(-1e300, 1e300) | st.sampled_from([1 / 3, math.inf, -math.inf])).map(
    tidy
)
details = {
    "name": words,
    "move": words,
    "key": words,
    "type": st.sampled_from([None, "max", "min", "chance"]),
    "probability": st.none() | st.floats(0, 1).map(tidy),
}
any_tree = st.recursive(
    st.builds(Tree, values, **details) | st.builds(Tree, values),
    lambda inner: (
        st.builds(Tree, st.none() | values, st.lists(inner, min_size=1, max_size=3), **details)
        | st.builds(Tree, st.none(), st.lists(inner, min_size=1, max_size=3))
    ),
    max_leaves=8,
)
options = st.fixed_dictionaries(
    {},
    optional={
        "root": st.just("min"),
        "depth": st.just(2),
        "cutoff": st.just(">"),
        "update_first": st.just(False),
    },
)


@pytest.mark.parametrize("write", NOTATIONS.values(), ids=NOTATIONS)
@settings(max_examples=40)
@given(tree=nested_lists)
def test_every_notation_reads_back_however_it_was_saved(write, tree):
    clean = parse(write(tree))
    assert as_lists(clean.tree) == tree
    for save in SAVED_BY.values():
        assert parse(save(write(tree))).tree == clean.tree


@settings(max_examples=600)
@given(any_tree, options)
def test_every_tree_prints_and_reads_back_equal(tree, options):
    reading = read_tree(write_tree(tree, options))
    assert (reading.tree, reading.options) == (tree, options)


def check_tree_or_located_error(text):
    try:
        trace = run(tree=text)
    except InputError as error:
        fault, alternatives = error, error.alternatives
        assert 1 <= fault.line <= len(text.splitlines()) + 1
        assert fault.column >= 1
    else:
        alternatives = trace.alternatives
        assert b"NaN" not in trace.to_json().replace(b'"NaN', b"")
    assert all(alternative.text != text for alternative in alternatives)


PIECES = [
    *"[](){},:;='\"#/\\-+.%\n\t 019ab∞½²",
    "max",
    "chance",
    "None",
    "true",
    "->",
    "root",
    "depth",
    "children",
    "value",
    "Node(",
    "p=",
    "1/0",
    "1e999",
    "nan",
    "tree",
    "- ",
    "|-- ",
]


@settings(max_examples=1_000)
@given(nested_lists, st.sampled_from(list(NOTATIONS.values())), st.data())
def test_mutated_text_gives_a_tree_or_a_located_error(tree, write, data):
    text = write(tree)
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(text)))
        text = (
            text[:at] + data.draw(st.sampled_from(["", *PIECES])) + text[at + data.draw(st.integers(0, 4)) :]
        )
    check_tree_or_located_error(text)


@settings(max_examples=1_000)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_random_text_gives_a_tree_or_a_located_error(text):
    check_tree_or_located_error(text)
