"""Drops what surrounds the data in a program that is not Python: code, comments and declarations."""

import re
from collections.abc import Iterator

from plystep.text.literals import item_end
from plystep.text.noise import STRING, blank_spans
from plystep.text.source import Source, Span

CODE = "code, which is not run"
LISP = re.compile(r"(?:\s|;.*\n)*+(?:[\w-]+\s*=\s*)?'?\(")
LISP_QUOTE = re.compile(r"(?<![\w'])'(?=\()")
LISP_DEFINITION = re.compile(
    r"\A\s*+(\((?:define|defvar|defparameter|def|setq|setf)(?=.*\)\s*+\Z)\s++\S+)(.*)\)\s*+\Z", re.S | re.I
)
COMMENT = (
    r"#(?<!\w#)(?!\d+[ ]*[:=][ ]*[-+]?[\d.]+[ ]*$).*"  # but not the leaf in `#1: 3`
    r"|//.*|/\*[\s\S]*?(?:\*/|\Z)|(?<!\S)%[ %].*|;;.*|^[ \t]*;.*"
)
TYPE_WORD = (
    r"(?:export|const|let|var|val|final|static|public|private|auto|unsigned|int|long|short|float|double|char|bool"
    r"|[\w:]++<[\w<>:, ]{1,80}>|\w++(?=\[\])|\w++\*?(?=[ ]\w+[ ]*=[ ]*new[ ]))(?:\[\])*+"
)
DECLARATION = re.compile(
    rf"""^[ \t]*+(?:(?:import|from[ ]\S+[ ]import)[ ][\w, .*;]+$ | (?:>>>|\.\.\.|return)[ ])
       | (?:^|(?<=;))[ \t]*+(?:{TYPE_WORD}[ ]++){{1,6}}(?=\w+[ ]*[:=\[])
       | \bnew[ ]\w++[ ]?(?:\[\d*\])++(?=\s*\{{)
       | (?<=[\]}}][ ])as[ ]const\b""",
    re.M | re.X,
)
# Any other word in that place is a child, as in `B: left = 3`.
TYPE_NAME = (
    r"(?:\w+\.)?(?i:\w*(?:node|tree|array|list|dict|tuple)|int|float|str|bool|number|any|record|union)\b"
)
TYPE_HINT = re.compile(
    rf"""^[ \t]*+\w+(
          :[ ]*{TYPE_NAME}(?:\[[\w\[\], .|]{{0,80}}\])?[ ]*(?==[^>])
        | (?:\[\w*\])+[ ]*(?==\s*\{{)
    )""",
    re.M | re.X,
)
# C, Java or JavaScript with functions or classes, and the statements in it that could make data.
WHOLE_PROGRAM = re.compile(r"^[ \t]*+(?:#include|.{0,120}(?:\)|=>|\bclass[ ]\w+)\s*\{[ \t]*$)", re.M)
MAKES_DATA = re.compile(
    r"""^[ \t]*+(?!this\b)(?:
          [\w.]++[ ]*+=\s*+(?:[\[{](?!\s*[\]}])|new[ ]\w+\()
        | [\w.]+\.(?:push|add\w*)\(
    )""",
    re.M | re.X,
)


def strip_program(source: Source) -> None:
    is_program = WHOLE_PROGRAM.search(source.text)
    source.use(_lisp_quotes(source.text))
    source.drop(comment_spans(source.text), "a comment")
    if definition := LISP_DEFINITION.match(source.text):
        source.drop([definition.span(1), (definition.end(2), definition.end())], "a declaration")
    source.drop(DECLARATION, "a declaration")
    source.drop([hint.span(1) for hint in TYPE_HINT.finditer(source.text)], "a declaration")
    if is_program:
        source.keep_only(_data_spans(source.text), CODE)


def _data_spans(text: str) -> Iterator[Span]:
    end = 0
    while statement := MAKES_DATA.search(text, end):
        end = item_end(text, statement.start())
        yield statement.start(), end


def comment_spans(text: str) -> Iterator[Span]:
    if not re.search(r"[#/%;]", text):
        return
    # Outside Lisp, a semicolon may separate statements or rows.
    comment = COMMENT + ("|;.*" if LISP.match(text) and "=" not in text else "")
    for part in re.finditer(rf"({STRING})|{comment}", blank_spans(text, _lisp_quotes(text)), re.M):
        if not part[1]:
            yield part.span()


def _lisp_quotes(text: str) -> list[Span]:
    is_lisp = LISP.match(text) and "," not in re.sub(r"[;#].*", "", text)
    return [quote.span() for quote in LISP_QUOTE.finditer(text)] if is_lisp else []
