"""Pasted text, and the account of what a reader has left out of it.

Every number and word must end up as a value, a name or a setting, or be listed as ignored. So a reader
never tidies text by itself: it drops things through its `Source`, and refuses whatever else it cannot place.
"""

import re
from collections.abc import Iterable

from msgspec import Struct

from plystep.text.noise import blank_spans, plainly_typed, wrapping

Span = tuple[int, int]
MOST_LISTED, LONGEST_QUOTE = 100, 200
WORDED, FILLED = re.compile(r"[^\W_]|∞"), re.compile(r"\S")
FILLED_SPAN = re.compile(r"\S(?:.*\S)?", re.S)


class Ignored(Struct):
    """Words or numbers in a request's `field` that had no effect. They take up `length` characters."""

    field: str
    text: str
    why: str
    line: int
    column: int
    length: int


class Source:
    """`text` has plain punctuation, and spaces where something was dropped, so its offsets never change."""

    def __init__(self, pasted: str, field: str, may_be_quoted: bool = True) -> None:
        self.field = field
        self.text = self.whole = plainly_typed(pasted, may_be_quoted)
        self._left_out: list[tuple[int, int, str]] = []
        self.drop(wrapping(self.text), "around a code block")

    def ignore(self, start: int, end: int, why: str) -> None:
        """Note that this part has no effect. `why` says what it was taken for, such as "a comment"."""
        self._left_out.append((start, end, why))

    def drop(self, parts: re.Pattern[str] | Iterable[Span], why: str) -> None:
        """Ignore a pattern's matches, or these spans in order, and blank them in `text`."""
        if isinstance(parts, re.Pattern):
            parts = (found.span() for found in parts.finditer(self.text))
        spans = list(parts)
        self._left_out += [(start, end, why) for start, end in spans]
        self.use(spans)

    def keep_only(self, spans: Iterable[Span], why: str) -> None:
        """Drop whatever is left outside these spans, which are in order."""
        ends = [0, *(end for span in spans for end in span), len(self.text)]
        rest = (FILLED_SPAN.search(self.text, *gap) for gap in zip(ends[::2], ends[1::2], strict=True))
        self.drop([found.span() for found in rest if found], why)

    def use(self, spans: Iterable[Span]) -> None:
        """Blank what has been read, such as a setting, or what is mere punctuation."""
        self.text = blank_spans(self.text, spans)

    def ignored(self) -> list[Ignored]:
        """In the order of the text. A very long list ends with a count of the rest."""
        parts = self._worded_parts()
        listed = [self._describe(*part) for part in parts[:MOST_LISTED]]
        if rest := parts[MOST_LISTED:]:
            last = self._describe(rest[0][0], rest[-1][1], f"and {len(rest) - 1:,} more places after it")
            last.text = self._describe(*rest[0]).text
            listed.append(last)
        return listed

    def _worded_parts(self) -> list[tuple[int, int, str]]:
        """Those that have a word or a number, with neighbours of one kind joined."""
        parts: list[tuple[int, int, str]] = []
        for start, end, why in sorted(self._left_out, key=lambda part: (part[0], -part[1])):
            if parts and (
                start < parts[-1][1] or (why == parts[-1][2] and self._is_gap(parts[-1][1], start))
            ):
                parts[-1] = (parts[-1][0], max(end, parts[-1][1]), parts[-1][2])
            elif WORDED.search(self.whole, start, end):
                parts.append((start, end, why))
        return parts

    def _is_gap(self, start: int, end: int) -> bool:
        return not FILLED.search(self.whole, start, end)

    def _describe(self, start: int, end: int, why: str) -> Ignored:
        written = self.whole[start:end]
        start, written = end - len(written.lstrip()), written.strip()
        line, column = self.whole.count("\n", 0, start) + 1, start - self.whole.rfind("\n", 0, start)
        quote = " ".join(written[: 10 * LONGEST_QUOTE].split())
        quote = quote if len(quote) <= LONGEST_QUOTE else f"{quote[: LONGEST_QUOTE - 1]}…"
        return Ignored(self.field, quote, why, line, column, len(written))
