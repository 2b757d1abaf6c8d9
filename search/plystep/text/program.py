"""Blanks what surrounds a tree in a program: comments, imports, declarations and Lisp's quote."""

import re
from collections.abc import Iterator

from plystep.text.noise import STRING, blank, blank_spans

LISP = re.compile(r"(?:\s|;.*\n)*+(?:[\w-]+\s*=\s*)?'?\(")
LISP_QUOTE = re.compile(r"(?<![\w'])'(?=\()")
LISP_DEFINITION = re.compile(
    r"\A\s*+(\((?:define|defvar|defparameter|def|setq|setf)(?=.*\)\s*+\Z)\s++\S+)(.*)\)\s*+\Z", re.S | re.I
)
COMMENT = (
    r"#(?<!\w#)(?!\d+[ ]*[:=][ ]*[-+]?[\d.]+[ ]*$).*"  # but not the leaf in `#1: 3`
    r"|//.*|/\*[\s\S]*?(?:\*/|\Z)|(?<!\S)%[ %].*|;;.*|^[ \t]*;.*"
)
BOILERPLATE = re.compile(
    r"""^[ \t]*+(?:
          (?:import|from[ ]\S+[ ]import)[ ][\w, .*]+$
        | (?:>>>|\.\.\.)[ ]
        | (?:(?:export|const|let|var|val|final|static|auto|(?:int|float|double)(?:\[\])*)[ ]+)+
          (?=\w+[ ]*[:=\[])
        | return[ ]
    )""",
    re.M | re.X,
)
TYPE_HINT = re.compile(
    r"^([ \t]*+\w+)(:[ ]*[A-Za-z][\w.]*(?:\[[\w\[\], .|]{0,80}\])?[ ]*|(?:\[\d*\])+[ ]*)(?==[^>])", re.M
)


def comment_spans(text: str) -> Iterator[tuple[int, int]]:
    if not re.search(r"[#/%;]", text):
        return
    # Outside Lisp, a semicolon may separate statements or rows.
    comment = COMMENT + ("|;.*" if LISP.match(text) and "=" not in text else "")
    for part in re.finditer(rf"({STRING})|{comment}", _without_lisp_quote(text), re.M):
        if not part[1]:
            yield part.span()


def _without_lisp_quote(text: str) -> str:
    is_lisp = LISP.match(text) and "," not in re.sub(r"[;#].*", "", text)
    return LISP_QUOTE.sub(" ", text) if is_lisp else text


def strip_program(text: str) -> str:
    """Every character keeps its place."""
    text = blank_spans(_without_lisp_quote(text), comment_spans(text))
    if definition := LISP_DEFINITION.match(text):
        text = blank_spans(text[: definition.end(1)], [definition.span(1)]) + definition[2]
    text = re.sub(r"(?<=[\]}] )as const\b", blank, BOILERPLATE.sub(blank, text))
    return TYPE_HINT.sub(lambda hint: hint[1] + " " * len(hint[2]), text)
