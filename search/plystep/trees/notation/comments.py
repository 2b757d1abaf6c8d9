"""Finds which node each comment is about, so that a rewritten tree can keep its comments."""

import re
from bisect import bisect_left

from plystep.text.noise import visible
from plystep.text.program import comment_spans
from plystep.text.source import Source
from plystep.trees.model import Tree

# Lines of comment, by where their node starts in the text.
Comments = dict[int | None, list[str]]
MARKER = re.compile(r"\A(?:#+|//+|/\*+|;+|%+)")
LINE_END = re.compile(r"[ \t]*+$", re.M)


def read_comments(source: str, root: Tree) -> Comments:
    """One that ends a line is about a node on that line, and any other about the next node, if any."""
    text, comments = visible(source), Comments()
    nodes = {node.at: node for node in reversed(list(root.walk())) if node.at is not None}
    starts = sorted(nodes)
    for start, end in comment_spans(Source(source, "text").text):
        following = bisect_left(starts, start)
        about = starts[following] if following < len(starts) else len(text)
        if LINE_END.match(text, end):
            on_line = starts[bisect_left(starts, text.rfind("\n", 0, start) + 1) : following]
            # In `[[3, 5],  # left`, the comment is about the list that has just ended, not the open one.
            ended = (at for at in on_line if all((child.at or 0) < start for child in nodes[at].children))
            about = next(ended, on_line[-1] if on_line else about)
        words = MARKER.sub("", text[start:end].strip()).removesuffix("*/")
        comments.setdefault(about, []).extend(filter(None, map(str.strip, words.split("\n"))))
    return comments
