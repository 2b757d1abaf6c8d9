"""Holds a reader to its rule: every number and word has an effect, or is listed as ignored."""

import random
import re

from plystep import InputError

TOKEN = re.compile(r"\d+|[^\W\d_]+")
SLIPS = [" 7 ", " word ", "\n", "\n7\n", *",;:=#()[]{}"]


def assert_accounted(read, text):
    """`read(text)` gives what was read and the list of what was ignored, or raises InputError.

    Knowing nothing of how it reads, this changes each number and word in turn, and expects that to show.
    """
    reading, ignored = read(text)
    starts = [0, *(newline.end() for newline in re.finditer("\n", text))]
    spans = [(at := starts[each.line - 1] + each.column - 1, at + each.length) for each in ignored or []]
    for token in TOKEN.finditer(text):
        if any(start <= token.start() < end for start, end in spans):
            continue
        # The first may happen to mean the same: a 1 that is any mark, or a depth past the leaves.
        others = [str(int(token[0]) + 1), "0", "77"] if token[0].isdigit() else ["zq", "Q"]
        changed = (text[: token.start()] + other + text[token.end() :] for other in others)
        assert any(_reads_otherwise(read, each, reading, token, ignored) for each in changed), (
            f"{token[0]!r}, at {token.start()}, has no effect and is not listed in {text!r}"
        )


def assert_accounted_when_mutated(read, text, seed=0, times=12):
    """The same for the text, and for each that still reads after a slip: a piece lost, doubled or added."""
    assert_accounted(read, text)
    rng = random.Random(seed)
    for _ in range(times):
        pieces = re.findall(r"\w+|\W", text)
        at = rng.randrange(len(pieces))
        pieces[at] = rng.choice(["", f"{pieces[at]} {pieces[at]}", pieces[at] + rng.choice(SLIPS)])
        try:
            read(mutated := "".join(pieces))
        except InputError:
            continue
        assert_accounted(read, mutated)


def _reads_otherwise(read, text, reading, token, ignored):
    """A setting may only repeat the default. Its name was still read, if another word there is listed."""
    try:
        other, listed = read(text)
        return other != reading or (token[0].isalpha() and len(listed or []) > len(ignored or []))
    except InputError:
        return True
