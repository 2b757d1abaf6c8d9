"""Sorts the words of pasted chess text: the set-up, the moves, and what has no effect.

python-chess's readers pass over whatever they do not know, and do not say where anything stood.
So this is where each word is accounted for.
"""

import re
from urllib.parse import unquote

from msgspec import Struct

from plystep.errors import InputError, excerpt
from plystep.text.located import Text, placed
from plystep.text.records import (
    BRACKETS,
    COMMENT,
    REMARKS,
    TAG,
    only_a_variation,
    second_game,
    second_position,
    tokeniser,
    without_brackets,
)
from plystep.text.source import Source

FEN = (
    r"(?P<pieces>(?<!\w)(?:[pnbrqkPNBRQK\d]+/){6,}[pnbrqkPNBRQK\d]+)(?:[ \t]+(?P<turn>[wbWB])\b"
    r"(?:[ \t]+(?P<castling>-|[KQkq]+)(?![\w-])"
    r"(?:[ \t]+(?P<passing>-|[a-h][36])(?![\w-])(?P<clocks>(?:[ \t]+\d+(?![\w.)-])){0,2}))?)?)?"
)
# An EPD operation starts with a usual opcode, or with any that cannot be a move if a semicolon ends it.
OPCODE = r"""(?:[bas]m|dm|id|pv|ce|ac[dns]|hmvc|fmvn|c[09])[ \t]|c\d[ \t]+"|"""
OPCODE += r"(?!(?i:moves|white|black|oo+)\b)[A-Za-z_]{2,15}\b[^;\n]*;"
MOVER = r"(?i:(?:white|black) to (?:move|play)\b)"
SIGNS = "!?±∓⩲⩱∞□⨀→↑⇆"
TOKENS = {
    "comment": COMMENT,
    "tag": TAG,
    "fen": rf"{FEN}(?:\s+(?P<operations>(?:{OPCODE}).*))?",
    "mover": rf"\({MOVER}\.?\)|{MOVER}",
    **BRACKETS,
    "result": r"(?:1-0|0-1|1/2-1/2|½-½|(?i:(?:(?:white|black) )?resigns|(?:check)?mate))(?!\w)|\*",
    "annotation": rf"\$\d+|[{SIGNS}]+|e\.p\.|(?:[-+]\d+|0)\.\d+|(?:[-+=/]+|T?N)(?![^\s)])",
    "number": r"[1-9][0-9]{0,3}(?=[ ]*[.…)]|\s|\Z)",
    "filler": r"""[.…,"':]|(?i:position|startpos|fen|pgn|moves)\b""",
    "move": rf"""(?:(?!e\.p\.)[^\s(){{;,"'.…{SIGNS}$])+|\S""",
}
TOKEN = tokeniser(TOKENS)

SITE = r"\s*+(?:https?://)?(?:[\w-]++\.)+(?:org|com|net)\b"
ADDRESS = re.compile(
    rf"{SITE}\S*?(?:[/?&]pgn[/=]|[/=](?=(?i:[pnbrqk\d]{{1,8}}(?:/|%2F)){{2}}))"
    r"(?P<position>[^?&#\n]*)(?P<options>[^#\s]*)(?:#(?P<ply>[0-9]{1,4}\b)?)?"
)
ADDRESS_VARIANT = re.compile(
    r"/(antichess|atomic|chess960|crazyhouse|horde|kingOfTheHill|racingKings|threeCheck)/"
)


class Record(Struct):
    """One game or position. `numbers` has each move number, after the count of moves before it."""

    fen: re.Match[str] | None = None
    mover: Text | None = None
    moves: list[Text] = []
    numbers: list[tuple[int, Text]] = []
    tags: set[str] = set()
    has_result: bool = False


def read_record(source: Source) -> Record:
    text, plies = _inside_address(source) if re.match(SITE, source.text) else (source.text, None)
    record = Record()
    for token, is_aside in without_brackets(TOKEN.finditer(text), source):
        if token.lastgroup == "mover" and not record.mover:
            record.mover = placed(Text(token[0].lstrip("(")[:5].capitalize()), token.start())
        elif not is_aside:
            _add(record, token, source)
    if text.lstrip().startswith("(") and not (record.fen or record.moves or record.mover):
        raise only_a_variation()
    if plies is not None and (later := record.moves[plies:]):
        source.ignore(later[0].at, later[-1].at + len(later[-1]), f"after the address’s #{plies}")
        del record.moves[plies:]
    return record


def _add(record: Record, token: re.Match[str], source: Source) -> None:
    kind, word = token.lastgroup, placed(Text(token[0]), token.start())
    if kind in REMARKS:
        source.ignore(*token.span(), REMARKS[kind])
        record.has_result |= kind == "result" and bool(record.moves or record.tags)
    elif kind == "tag":
        _add_tag(record, token, source)
    elif kind == "fen":
        _add_fen(record, token)
    elif kind == "number":
        if word == "1" and len(record.moves) > 1:
            raise second_game("PGN", word.at)
        record.numbers.append((len(record.moves), word))
    elif kind == "mover":
        raise InputError("The text says twice who is to move.", at=word.at)
    elif kind == "move":
        if record.has_result:
            raise InputError(f"{excerpt(word)} comes after the result. Paste just one game.", at=word.at)
        record.moves.append(word)


def _add_tag(record: Record, tag: re.Match[str], source: Source) -> None:
    name, value = tag["name"].lower(), tag["value"]
    if record.moves or record.has_result or name in record.tags:
        raise second_game("PGN", tag.start())
    record.tags.add(name)
    if name == "variant" and value.lower() not in ("standard", "chess", "from position"):
        raise _not_standard(value, tag.start("value"))
    if name != "fen" or not value.strip():
        source.ignore(*tag.span(), "a PGN tag")
    elif fen := re.compile(rf"\s*{FEN}\s*").fullmatch(tag.string, *tag.span("value")):
        _add_fen(record, fen)
    else:
        raise InputError(f"{excerpt(value)} is not a FEN.", at=tag.start("value"))


def _add_fen(record: Record, fen: re.Match[str]) -> None:
    if record.fen:
        raise second_position(fen.start())
    record.fen = fen


def _inside_address(source: Source) -> tuple[str, int | None]:
    """The text with the address decoded where it stands, and how many plies it plays. Nothing is fetched."""
    address = ADDRESS.match(source.text)
    if not address:
        raise InputError(
            "This address has no position in it, and addresses are not fetched. Paste the game’s FEN or PGN."
        )
    start, end = address.span("position")
    if variant := ADDRESS_VARIANT.search(source.text, 0, start):
        raise _not_standard(variant[1], variant.start(1))
    source.drop([(0, start), address.span("options")], "the rest of the address")
    source.use([(address.end("options"), address.end())])
    spaced = re.sub(r"[_+]|%20", lambda space: " " * len(space[0]), address["position"])
    decoded = re.sub(r"\S+", lambda word: unquote(word[0]).ljust(len(word[0])), spaced)
    return source.text[:start] + decoded + source.text[end:], int(address["ply"]) if address["ply"] else None


def _not_standard(variant: str, at: int) -> InputError:
    return InputError(f"Only standard chess is played here, and not {excerpt(variant)}.", at=at)
