"""Blanks what surrounds a tree in a program: comments, imports, declarations and Lisp's quote."""

import re

from search.notation.noise import STRING, blank

LISP = re.compile(r"(?:\s|;.*\n)*+(?:[\w-]+\s*=\s*)?'?\(")
LISP_QUOTE = re.compile(r"(?<![\w'])'(?=\()")
LISP_DEFINITION = re.compile(
    r"\A\s*(\((?:define|defvar|defparameter|def|setq|setf)\s+\S+)(.*)\)\s*\Z", re.S | re.I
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


def strip_program(text: str) -> str:
    """Every character keeps its place."""
    is_lisp = LISP.match(text) is not None
    if is_lisp and "," not in re.sub(r"[;#].*", "", text):
        text = LISP_QUOTE.sub(" ", text)
    # Outside Lisp, a semicolon may separate statements or rows.
    comment = COMMENT + ("|;.*" if is_lisp and "=" not in text else "")
    if re.search(r"[#/%;]", text):
        text = re.sub(rf"({STRING})|{comment}", lambda part: part[1] or blank(part), text, flags=re.M)
    if definition := LISP_DEFINITION.match(text):
        text = re.sub(r"[^\n]", " ", text[: definition.end(1)]) + definition[2]
    text = re.sub(r"(?<=[\]}] )as const\b", blank, BOILERPLATE.sub(blank, text))
    return TYPE_HINT.sub(lambda hint: hint[1] + " " * len(hint[2]), text)
