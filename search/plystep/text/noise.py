"""Removes what editors, word processors and chat windows do to text, and what programs wrap it in."""

import re
import unicodedata
from collections.abc import Iterable

# A string never starts at an escaped quote. Otherwise an unclosed one full of them takes quadratic time.
DOUBLE_QUOTED = r'(?<!\\)"(?:[^"\\\n]|\\.)*+"'
STRING = DOUBLE_QUOTED + r"|(?<![\w'\\])'(?:[^'\\\n]|\\.)*+'"

INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\u00ad\ufe0f]")
LINE_BREAK = re.compile("\r\n?|[\v\x85\u2028\u2029]")
# Unicode normalising skips these runs: no letter has 32 accents, and sorting them takes quadratic time.
PILE_OF_MARKS = re.compile(r"([^\x00-\x7f\w]{32,})")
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
LOOKALIKE = re.compile(f"[{''.join(map(chr, LOOKALIKES))}]+")
# Between plain double quotes, a dash or a curly quote is part of a name.
QUOTED_OR_LOOKALIKE = re.compile(f"{DOUBLE_QUOTED}|{LOOKALIKE.pattern}")
FENCE = re.compile(
    r"^[ \t]*+(?:`{3,}|~{3,})[\w+-]*[ \t]*$|\A\s*+`++(?![\w+-]*[ \t]*$)|(?<!`)`++(?=\s*+\Z)", re.MULTILINE
)
FENCED_BLOCK = re.compile(r"^[ \t]*+```(?s:.*)```", re.M)
# A line of prose around a code block. One with a digit, a bracket or a node type may be about the tree.
CHATTER = re.compile(r"^(?!.*(?:\bm(?:in|ax)(?!imax)|chance|[\d\[({=])).+$", re.M | re.I)


def visible(text: str) -> str:
    """The text as its author sees it. Lines, columns and offsets all refer to this form."""
    parts = PILE_OF_MARKS.split(LINE_BREAK.sub("\n", INVISIBLE.sub("", text)))
    parts[::2] = [unicodedata.normalize("NFC", part) for part in parts[::2]]
    return "".join(parts)


def plainly_typed(text: str, may_be_quoted: bool = True) -> str:
    """The visible text in plain punctuation. Lines and offsets stay the same."""
    text = visible(text)
    if "**" in text:
        text = re.sub(r"\*\*(\w[\w :']{0,40})\*\*", r"\1    ", text)  # Markdown's bold
    if LOOKALIKE.search(text):
        text = re.sub(r"−( {1,3})([\d./]+|∞)", r"-\2\1", text)  # a true minus sign is never a bullet
        text = QUOTED_OR_LOOKALIKE.sub(lambda run: run[0] if run[0][0] == '"' else plain(run[0]), text)
    if may_be_quoted and text.lstrip().startswith(">") and not re.search(r"^[^>\n]", text.strip(), re.M):
        text = re.sub(r"^>+", blank, text, flags=re.M)  # a quoted message
    return text


def wrapping(text: str) -> list[tuple[int, int]]:
    """Where code fences are, and the talk around them."""
    spans = [fence.span() for fence in FENCE.finditer(text)] if "`" in text or "~" in text else []
    if block := FENCED_BLOCK.search(text):
        talk = (line.span() for line in CHATTER.finditer(text))
        spans += [(start, end) for start, end in talk if end <= block.start() or start > block.end()]
    return sorted(spans)


def plain(text: str) -> str:
    """With ASCII in place of each character that only looks like it."""
    return text.translate(LOOKALIKES) if LOOKALIKE.search(text) else text


def blank(match: re.Match[str]) -> str:
    return _spaces_for(match[0])


def blank_spans(text: str, spans: Iterable[tuple[int, int]]) -> str:
    parts, done = [], 0
    for start, end in spans:
        start = max(start, done)  # they may overlap
        parts += [text[done:start], _spaces_for(text[start:end])]
        done = max(end, done)
    return "".join(parts) + text[done:]


def _spaces_for(text: str) -> str:
    return "\n".join([" " * len(line) for line in text.split("\n")])
