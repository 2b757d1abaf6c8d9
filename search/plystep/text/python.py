"""Finds the data in Python. The text is parsed by `ast`, and never run.

It gives the statements that `literals.py` would: assignments as pairs, and calls.
"""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from plystep.errors import InputError, excerpt
from plystep.limits import Limits
from plystep.text.brackets import refuse_oversized
from plystep.text.literals import TOKENS, as_fields, bracketed, called, word_at
from plystep.text.located import Access, Number, Pair, Statement, Text, placed
from plystep.text.numbers import checked, read_number
from plystep.text.program import CODE, TYPE_NAME
from plystep.text.source import Source

# `ast` needs about a kilobyte for each token. A longer text can still be read as plain data.
LONGEST_SCRIPT = 500_000
DEFINITION = re.compile(r"^[ \t]*+(?:def[ ]\w+[ ]*\(|class[ ]\w+(?:\(.*\))?:)", re.M)
PROGRAM = re.compile(rf"{DEFINITION.pattern}|\bimport[ ]|\bprint\(|\bfor[ ].{{1,40}}[ ]in[ ]", re.M)
STRING_OR_COMMENT = re.compile(r"""(\"{3}|'{3}|["'])(?:\\.|(?!\1).)*+\1|(?P<comment>#[^\n]*)""", re.S)
WORD = re.compile(TOKENS["word"])
# Methods that change what they are called on.
CHANGES = re.compile(
    r"(?:add|append|extend|insert|set|update|remove|pop|clear|sort|reverse|push)(?:_\w+|[A-Z]\w*)?"
)
BRACKETS: dict[type, str] = {ast.List: "[", ast.Tuple: "(", ast.Set: "{"}


class ComputedError(Exception):
    """The expression has a value only if it is run."""

    def __init__(self, node: ast.expr) -> None:
        self.node = node


def read_script(source: Source, limits: Limits) -> list[Statement] | None:
    """None if the text is not Python, or is only a literal."""
    text = source.text
    if (
        len(text) > LONGEST_SCRIPT
        or not re.search(r"=|\bprint\(|\breturn\b", text)
        or text.lstrip()[0] in "[({"
    ):
        return None
    refuse_oversized(text, limits)
    # Code that was copied from inside a function is indented throughout.
    heading = "if __name__:\n" if re.match(r"(?:[ \t]*+(?:#.*)?\n)*+[ \t]", text) else ""
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(heading + text).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        if isinstance(error, SyntaxError) and DEFINITION.search(text):
            line = max(0, (error.lineno or 1) - 1 - bool(heading))
            at = sum(len(each) + 1 for each in text.split("\n")[:line]) + (error.offset or 1) - 1
            raise InputError(f"Python cannot read this: {error.msg}.", at=min(at, len(text))) from None
        return None
    main = list(_main_program(body))
    if any(isinstance(each, ast.AnnAssign) and _lists_children(each) for each in main):
        return None
    if all(isinstance(each, ast.Expr) for each in main) and "print(" not in text:
        return None
    try:
        return Script(source, heading).statements(main)
    except RecursionError:
        return None


def _main_program(body: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in body:
        if isinstance(statement, ast.If) and ast.unparse(statement.test).startswith("__name__"):
            yield from statement.body
        else:
            yield statement


def _lists_children(hint: ast.AnnAssign) -> bool:
    """`A: [B, C]` and `B: D=3` are valid Python, but nobody means them as type hints."""
    return hint.value is None or (
        isinstance(hint.annotation, ast.Name) and not re.match(TYPE_NAME, hint.annotation.id)
    )


class Script:
    def __init__(self, source: Source, heading: str) -> None:
        self.source, self.text = source, source.text
        self.lines = (heading + self.text).split("\n")
        self.line_starts = list(accumulate((len(line) + 1 for line in self.lines), initial=-len(heading)))
        self.columns: dict[int, dict[int, int]] = {}  # by line: `ast` counts bytes, and we count characters
        self.kept: list[tuple[ast.stmt, Statement]] = []
        self.holders: set[str | int] = set()  # the variables that hold more than a number or a word
        self.computed: ast.expr | None = None  # the first list or dict that could not be read

    def statements(self, main: list[ast.stmt]) -> list[Statement] | None:
        self.keep_data(main)
        if not any(_has_data(node) for node, _ in self.kept):  # then it is in main() or build_tree()
            self.kept.clear()
            self.holders.clear()
            for each in main:
                if isinstance(each, ast.FunctionDef) and not each.args.args:
                    self.keep_data(each.body)
        has_data = any(_has_data(node) for node, _ in self.kept)
        if (self.computed or not has_data) and not PROGRAM.search(self.text):
            return None  # `t = [3 -5] // c` happens to be Python, but is not meant as such
        if self.computed and not has_data:
            raise self.not_run(self.computed, "is worked out by the program")
        comments = STRING_OR_COMMENT.finditer(self.text)
        self.source.drop([each.span() for each in comments if each["comment"]], "a comment")
        self.source.keep_only([self.span(node) for node, _ in self.kept], CODE)
        return [statement for _, statement in self.kept]

    def keep_data(self, body: Sequence[ast.stmt]) -> None:
        for node in body:
            try:
                items = self.items(node)
            except ComputedError as error:
                items = []
                if _has_data(node):
                    self.computed = self.computed or error.node
            if not items:
                self.refuse_changes_in(node)
                continue
            self.kept.append((node, Statement(items)))
            if _has_data(node):
                self.holders |= {item.key for item in items if isinstance(item, Pair)}

    def items(self, node: ast.stmt) -> list[Any]:
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
                return list(map(self.assignment, targets, values))
            case ast.AnnAssign(target, hint, ast.expr() as value):
                self.source.ignore(*self.span(hint), "a declaration")
                return [self.assignment(target, value)]
            case ast.Assign([target], value):
                return [self.assignment(target, value)]
            case ast.Expr(value) | ast.Return(ast.expr() as value) if not isinstance(
                value, ast.Constant | ast.Name
            ):
                return [self.data(value)]
        return []

    def assignment(self, target: ast.expr, value: ast.expr) -> Pair:
        return Pair(self.access(target), "=", self.data(value), self.span(target)[0])

    def refuse_changes_in(self, code: ast.stmt) -> None:
        """Skipping code that changes the data would give the answer for other data."""
        if isinstance(code, ast.FunctionDef | ast.ClassDef):
            return
        for node in ast.walk(code):
            is_stored = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
            is_changed = isinstance(node, ast.Attribute) and CHANGES.fullmatch(node.attr)
            changed = node
            while isinstance(changed, ast.Attribute | ast.Subscript):
                changed = changed.value
            if (is_stored or is_changed) and isinstance(changed, ast.Name) and changed.id in self.holders:
                raise self.not_run(changed, "is changed here by the program")

    def not_run(self, node: ast.expr, problem: str) -> InputError:
        start, end = self.span(node)
        message = f"{excerpt(self.text[start:end])} {problem}, and programs are never run."
        return InputError(f"{message} Print the finished data, and paste that.", at=start)

    def data(self, node: ast.expr) -> Any:
        at, end = self.span(node)
        match node:
            case ast.Constant(str(text)) if "\n" not in self.text[at:end]:
                return placed(Text(text.encode(errors="replace").decode()), at)
            case ast.Constant(None | bool() as constant):
                return constant
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                return bracketed(BRACKETS[type(node)], list(map(self.data, items)), at)
            case ast.Dict(keys, values) if all(keys):
                pairs = zip(filter(None, keys), values, strict=True)
                return as_fields([self.pair(self.data(key), ":", key, value) for key, value in pairs], at)
        if end - at < 100 and (number := read_number(self.text[at:end], at)) is not None:
            return placed(Number(number), at)
        match node:
            case ast.Constant(int(number) | float(number)):  # such as 1_000
                return placed(Number(checked(number, at)), at)
            case ast.Call(callee, arguments, keywords) if all(keyword.arg for keyword in keywords):
                named = [
                    self.pair(placed(Text(each.arg), self.span(each)[0]), "=", each, each.value)
                    for each in keywords
                ]
                return called(self.access(callee), [*map(self.data, arguments), *named], at, self.source)
        return word_at(self.text[at:end], at) if WORD.fullmatch(self.text, at, end) else self.access(node)

    def pair(self, key: Any, sign: str, start: ast.expr | ast.keyword, value: ast.expr) -> Pair:
        return Pair(key, sign, self.data(value), self.span(start)[0])

    def access(self, node: ast.expr) -> Access:
        steps: list[str | int] = []
        part = node
        while not isinstance(part, ast.Name):
            match part:
                case ast.Attribute(part, step) | ast.Subscript(part, ast.Constant(str(step) | int(step))):
                    steps.append(step)
                case _:
                    raise ComputedError(node)
        at, end = self.span(node)
        access = placed(Access(self.text[at:end]), at)
        access.steps = [part.id, *reversed(steps)]
        return access

    def span(self, node: ast.stmt | ast.expr | ast.keyword) -> tuple[int, int]:
        return self.offset(node.lineno, node.col_offset), self.offset(
            node.end_lineno or 0, node.end_col_offset or 0
        )

    def offset(self, line_number: int, byte: int) -> int:
        line = self.lines[line_number - 1]
        if line.isascii():
            return self.line_starts[line_number - 1] + byte
        if line_number not in self.columns:
            sizes = accumulate((len(character.encode()) for character in line), initial=0)
            self.columns[line_number] = {size: column for column, size in enumerate(sizes)}
        return self.line_starts[line_number - 1] + self.columns[line_number][byte]


def _has_data(statement: ast.stmt) -> bool:
    """Whether it writes out a list or a dict, or makes an object, as `Node(3)` does."""
    return any(
        isinstance(node, (*BRACKETS, ast.Dict, ast.ListComp, ast.DictComp))
        or (isinstance(node, ast.Call) and ast.unparse(node.func)[:1].isupper())
        for node in ast.walk(statement)
    )
