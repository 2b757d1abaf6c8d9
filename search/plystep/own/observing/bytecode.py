"""Reads what stands around a call in a function. Bytecode is there even where source is not."""

import dis
from functools import lru_cache
from itertools import dropwhile, islice, takewhile
from types import CodeType
from typing import NamedTuple


class Loop(NamedTuple):
    offsets: range
    variables: tuple[str, ...]


@lru_cache(maxsize=1024)
def loops_around(code: CodeType, offset: int) -> list[Loop]:
    """From the outermost to the innermost."""
    instructions, loops = list(dis.get_instructions(code)), []
    for index, each in enumerate(instructions):
        if each.opname == "FOR_ITER" and each.offset < offset < each.argval:
            stores = takewhile(
                lambda store: store.opname.startswith(("STORE", "UNPACK")), instructions[index + 1 :]
            )
            names = [name for store in stores for name in _stored(store)]
            loops.append(Loop(range(each.offset, each.argval), tuple(names)))
    return loops


def _stored(instruction: dis.Instruction) -> tuple[str, ...]:
    names = instruction.argval
    if isinstance(names, tuple):  # from Python 3.13, one instruction may do two things
        return names[: instruction.opname.count("STORE")]
    return (names,) if isinstance(names, str) else ()


def is_negated(code: CodeType, offset: int) -> bool:
    """Whether a minus sign stands before the call that is made here."""
    return _after_call(code, offset)[0] == "UNARY_NEGATIVE"


def is_operand(code: CodeType, offset: int) -> bool:
    """Whether the call that is made here is part of a sum or a product."""
    return "BINARY_OP" in takewhile(lambda name: not name.startswith("STORE"), _after_call(code, offset))


@lru_cache(maxsize=1024)
def _after_call(code: CodeType, offset: int) -> list[str]:
    later = (each.opname for each in dis.get_instructions(code) if each.offset > offset)
    return list(islice(dropwhile("CALL".__eq__, later), 3))
