"""Builds a script from tagged rows of pseudocode, and captions that name the rows to mark."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from plystep.trace.captions import Line, Script

# A row of pseudocode with the tag that captions refer to it by.
Row = tuple[str, str]
# Tags (separated by spaces), phase and template.
Caption = tuple[str, str, str]


def build_script(rows: Iterable[Row], captions: Mapping[str, Caption]) -> Script:
    tags, pseudocode = zip(*rows, strict=True)
    rows_of: dict[str, list[int]] = defaultdict(list)
    for row, tag in enumerate(tags):
        rows_of[tag].append(row)
    lines = {
        label: Line(sorted(row for tag in wanted.split() for row in rows_of[tag]), phase, template)
        for label, (wanted, phase, template) in captions.items()
    }
    return Script(list(pseudocode), lines)
