"""Notices commas that may be inside numbers: 1,5 for 1.5, or 1,000."""

import re

from plystep.errors import Alternative

RUN = re.compile(r"(?<![\w.,])\d+(?:,\d+)++(?![\w./])")
# If spaces or semicolons separate other numbers, or a value stands alone, "3,5" may mean 3.5.
OTHER_SEPARATOR = re.compile(
    r"\d(?:[,;][ \t]+|;|[ \t]+)[-+]?\d|(?:[:=]|^|^[ \t]*+[-*•])[ \t]*-?\d+,\d+[ \t]*(?:$|[,;}][^\d])", re.M
)
WHOLE_LIST = re.compile(r"[\[(]-?\d+,(?!0\d)\d+[\])]")  # such as [3,5], which nobody means as [3.5]
THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+")


def comma_readings(text: str) -> list[Alternative]:
    """The text rewritten for each other meaning that all its commas between digits could have."""
    runs = RUN.findall(text)
    if not runs or not (OTHER_SEPARATOR.search(text) or any(re.search(r",0\d", run) for run in runs)):
        return []
    if len(WHOLE_LIST.findall(text)) == len(runs):
        return []
    readings = []
    if all(run.count(",") == 1 for run in runs) and not re.search(r"\d\.\d", text):
        readings.append(
            (f"{runs[0][:20]} means {runs[0][:20].replace(',', '.')}: commas are decimal points", ".")
        )
    if all(map(THOUSANDS.fullmatch, runs)):
        readings.append((f"{runs[0][:20]} is one number: commas mark thousands", ""))
    return [Alternative(description, _rewritten(text, mark)) for description, mark in readings]


def _rewritten(text: str, mark: str) -> str:
    text = RUN.sub(lambda run: run[0].replace(",", mark), text)
    return re.sub(r";(?=\s*[-+\d\[(])", ",", text)
