"""Any text as LaTeX that plain pdflatex compiles, and that prints as that text."""

import unicodedata

MATHS = {"α": r"\alpha", "β": r"\beta", "≥": r"\geq", "≤": r"\leq", "−": "-", "∞": r"\infty"}
MATHS |= {"→": r"\rightarrow", "×": r"\times", "√": r"\surd", "·": r"\cdot", "<": "<", ">": ">", "|": "|"}
LETTERS = {"ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L"}
SYMBOLS = {
    **{mark: rf"\{mark}" for mark in "#$%&_{}"},
    **{mark: rf"\texttt{{\char{ord(mark)}}}" for mark in '\\^~"`'},
    **{mark: f"{{{mark}}}" for mark in "[]-'"},  # braces stop ligatures and optional arguments
    **{mark: rf"\ensuremath{{{code}}}" for mark, code in MATHS.items()},
    **{mark: rf"{{\{code}}}" for mark, code in LETTERS.items()},
    **{"’": "{'}", "‘": "{`}", "“": "{``}", "”": "{''}", "–": "{--}", "—": "{---}", "…": r"{\ldots}"},
    **{"½": "1/2", "¼": "1/4", "¾": "3/4"},
    **dict.fromkeys("\n\r\t\u00a0", " "),
}
COMBINING = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"
ACCENTS = dict(zip(COMBINING, "`'^~=u.\"rHvc", strict=True))


def tex(text: str) -> str:
    return "".join(map(_character, text))


def _character(character: str) -> str:
    if character in SYMBOLS:
        return SYMBOLS[character]
    if character.isascii() and character.isprintable():
        return character
    base, *marks = list(unicodedata.normalize("NFD", character))
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in ACCENTS:
        return rf"\{ACCENTS[marks[0]]}{{{base}}}"
    return f"(U+{ord(character):04X})"  # pdflatex has no font for it
