"""Removes what editors, word processors and chat windows do to text, and what programs wrap it in."""

import re
import unicodedata

STRING = r""""(?:\\.|[^"\\\n])*"|(?<![\w'])'(?:\\.|[^'\\\n])*'"""

INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\ufe0f"))
LINE_BREAK = re.compile("\r\n?|[\v\x85\u2028\u2029]")
LOOKALIKES = str.maketrans(
    {
        **dict.fromkeys("\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u3000", " "),
        **dict.fromkeys("−‐‑‒–—―﹣", "-"),
        **dict.fromkeys("“”„‟«»″", '"'),
        **dict.fromkeys("‘’‚‛′", "'"),
        **{chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)},  # full-width forms
        "⁄": "/",
    }
)
# Between plain double quotes, a dash or a curly quote is part of a name.
NOT_ASCII = re.compile(r'"(?:\\.|[^"\\\n])*"|[^\x00-\x7f]+')
FENCE = re.compile(r"^[ \t]*(?:`{3,}|~{3,})[\w+-]*[ \t]*$|\A\s*`+|`+(?=\s*\Z)", re.MULTILINE)


def visible(text: str) -> str:
    """The text as its author sees it. Lines, columns and offsets all refer to this form."""
    return unicodedata.normalize("NFC", LINE_BREAK.sub("\n", text.translate(INVISIBLE)))


def clean(text: str) -> str:
    """The visible text in plain punctuation and without code fences; every character keeps its place."""
    text = visible(text)
    if not text.isascii():
        text = NOT_ASCII.sub(lambda run: run[0] if run[0][0] == '"' else run[0].translate(LOOKALIKES), text)
    return FENCE.sub(blank, text) if "`" in text or "~" in text else text


def blank(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[0])
