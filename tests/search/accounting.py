"""Holds a reader to its rule: every number and word has an effect, or is listed as ignored."""

import re

from plystep import InputError

TOKEN = re.compile(r"\d+|[^\W\d_]+")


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
        assert any(_reads_otherwise(read, each, reading) for each in changed), (
            f"{token[0]!r}, at {token.start()}, has no effect and is not listed in {text!r}"
        )


def _reads_otherwise(read, text, reading):
    try:
        return read(text)[0] != reading
    except InputError:
        return True
