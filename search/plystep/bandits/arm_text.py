"""Finds arms in pasted text, and gives them in the form that the API takes as JSON."""

import re
from collections.abc import Iterator
from itertools import chain, islice, takewhile
from typing import Any

from plystep.errors import InputError, excerpt
from plystep.limits import Limits
from plystep.text.located import Text, placed
from plystep.text.noise import blank
from plystep.text.numbers import NUMBER
from plystep.text.source import Source
from plystep.text.tables import Row, find_list, ignore_cells, read_table, with_point, without_heading
from plystep.text.words import is_list, is_number, keyword

MOST_ARMS = MOST_PAYOUTS = 20
LONGEST_TEXT = 100_000
FORM = "Write an arm as its chance of paying 1, such as 0.7, or as pairs such as 1/3: 2, 2/3: 0."
LIST = re.compile(r"(?:\A|=)\s*+(?:new[ ][\w\[\] ]++|[\w.]++\()?(?:[\[(]|\{(?!\s*+[\"'A-Za-z]))")
COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?]).*|(?<!\S)//.*")  # but not a spreadsheet's #DIV/0!
NUMBERING = re.compile(r"^[ ]*+\d++[.)](?=[ ])", re.M)
LABEL = re.compile(r"""(?:^|(?<=[,;\t{]))(?:[-*•][ ])?[ "']*+([^\W\d][\w ()]{0,40}+)["']?[:=]""", re.M)
# A number with one of these labels is not an arm's chance.
SETTING = re.compile(r"eps(?:ilon)?|ε|alpha|gamma|seed|runs|pulls|sd|std|sigma|σ|var(?:iance)?|payout")
COMMA_IN_NUMBER = re.compile(r"(?<![\w./])(?<!\d,)\d++,\d++(?![./]|,\d)")
# A name has no fraction in it, and is not what programs write for a missing number.
NAME = re.compile(r"(?!(?i:n/?a|nan|inf|infinity|none|null)$)[^\W\d](?:[^.:/%→]|[./](?!\d)|(?<!\d)%)*+")
CHANCE_COLUMN = re.compile(r"p(?:\(.*\))?|mu|μ|θ|theta|ctr|.{0,30}(?:prob|chance|mean|rate).*")
PAYOUT_COLUMN = re.compile(r"pay(?:out|off)?s?|rewards?|prize")
SIGN, GAP = r"(?::|->|→)", r"""[\s,;|│"']"""
OUTCOME = re.compile(rf"{GAP}*+({NUMBER})[ \t]*{SIGN}[ \t]*({NUMBER})(?:{GAP}++|$)")
CHANCE = re.compile(rf"{GAP}*+({NUMBER})(?:{GAP}++|$)")


def find_arms(source: Source, limits: Limits) -> list[Any]:
    if len(source.text) > LONGEST_TEXT:
        raise InputError(f"The text of the arms is limited to {LONGEST_TEXT:,} characters.")
    _settle_commas(source)
    if LIST.search(source.text) and (listed := find_list(source, limits)) is not None:
        return [arm for item in listed for arm in (item if _is_row_of_chances(item) else [item])]
    source.drop(COMMENT, "a comment")
    if len(NUMBERING.findall(source.text)) > 1:  # alone, "1. 0.5" is two arms
        source.drop(NUMBERING, "numbering")
    for label in LABEL.finditer(source.text):
        if SETTING.fullmatch(keyword(label[1])):
            raise InputError(f"{excerpt(label[1].strip())} is not an arm. {FORM}", at=label.start(1))
    source.drop(LABEL, "a label")
    table = [row for row in read_table(source, decimal_commas=False) if any(row)]
    for index, header in enumerate(takewhile(_is_heading, table)):
        if len(_columns(header, CHANCE_COLUMN)) == 1 and sum(map(bool, header)) > 1:
            ignore_cells(source, chain(*table[: index + 1]), "a heading")
            return _from_columns(source, header, table[index + 1 :])
    rows = _without_names(source, without_heading(source, table, lambda row: not _is_heading(row)))
    return list(islice((arm for row in rows for arm in _from_line(source.text, row)), MOST_ARMS + 1))


def _settle_commas(source: Source) -> None:
    """0,3 cannot be two chances. It shows that the text has decimal commas, unless it has points as well."""
    text = COMMENT.sub("", source.text)
    if re.search(r"(?<![\w./])(?<!\d,)0,(?:[2-9]|\d\d)", text) and not re.search(r"\.\d", text):
        source.text = COMMA_IN_NUMBER.sub(lambda it: with_point(placed(Text(it[0]), it.start())), source.text)
    if comma := re.search(r"(?<![\w./])0,\d++(?![./])", COMMENT.sub(blank, source.text)):
        message = "This could be a decimal comma. Write 0.5, and put a space after a comma between numbers."
        raise InputError(message, at=comma.start())


def _is_heading(row: Row) -> bool:
    return all(NAME.fullmatch(cell) for cell in row if cell)


def _is_row_of_chances(item: Any) -> bool:
    return is_list(item) and bool(item) and all(map(is_number, item))


def _columns(header: list[Text], title: re.Pattern[str]) -> list[int]:
    return [index for index, name in enumerate(header) if title.fullmatch(keyword(name))]


def _from_columns(source: Source, header: list[Text], rows: list[Row]) -> list[Any]:
    """With a column of payouts, the rows that have one name, or none after it, are one arm."""
    (chance,), payouts = _columns(header, CHANCE_COLUMN), _columns(header, PAYOUT_COLUMN)[:1]
    others = [index for index in range(len(header)) if index not in (chance, *payouts)]
    for row in rows:
        if len(row) != len(header):
            raise InputError(f"This row has {len(row)} cells, and the header has {len(header)}.", at=row.at)
        if not row[chance]:
            raise InputError("This row has no probability.", at=row[chance].at)
        ignore_cells(source, (row[index] for index in others), "a label")
    if not payouts:
        return [row[chance] for row in rows]
    naming, name = [index for index in others if header[index]][:1], ""
    arms: dict[str, list[dict[str, Text]]] = {}
    for row in rows:
        name = "".join(row[index] for index in naming) or name
        arms.setdefault(name, []).append({"p": row[chance], "payout": row[payouts[0]]})
    return list(arms.values())


def _without_names(source: Source, rows: list[Row]) -> list[Row]:
    """A first word is a name if every row has one. In one row alone, it may be a mistyped chance."""
    rows = [row.with_cells(filter(None, row)) for row in rows]
    is_named = len(rows) > 1 or any(_columns(row[:1], CHANCE_COLUMN) for row in rows)
    if not (is_named and all(row[1:] and NAME.fullmatch(row[0]) for row in rows)):
        return rows
    # Where spaces part the cells, "Arm 1" is two of them.
    is_numbered = all(row.separator == " " and row[2:] and row[1].isdecimal() for row in rows)
    length = 2 if is_numbered and len({row[0] for row in rows}) == 1 < len(rows) else 1
    ignore_cells(source, (cell for row in rows for cell in row[:length]), "a label")
    return [row.with_cells(row[length:]) for row in rows]


def _from_line(text: str, row: Row) -> Iterator[Any]:
    """One arm's pairs of a probability and a payout, or the chances of any number of arms."""
    at, end = row[0].at, row[-1].at + len(row[-1])
    pattern = OUTCOME if re.compile(SIGN).search(text, at, end) else CHANCE
    parts: list[list[Text]] = []
    while at < end and len(parts) <= MOST_PAYOUTS:
        part = pattern.match(text, at, end)
        if part is None:
            raise InputError(f"{excerpt(text[at:end].strip())} cannot be read. {FORM}", at=at)
        parts.append([placed(Text(part[group]), part.start(group)) for group in range(1, pattern.groups + 1)])
        at = part.end()
    if pattern is OUTCOME:
        yield [{"p": p, "payout": payout} for p, payout in parts]
    else:
        yield from (chance for (chance,) in parts)
