"""Reads a trace back from its JSON."""

from functools import reduce
from math import nan
from operator import or_
from typing import Any, TypeVar, cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from plystep.errors import InputError, excerpt
from plystep.runners.families import models_of
from plystep.trace.trace import FORMAT, Trace
from plystep.values import tidy

AnyStruct = TypeVar("AnyStruct", bound=Struct)


def read_trace(text: str) -> Trace[Any, Any]:
    try:
        written = msgspec.json.decode(text, type=dict[str, Any])
        if "format" not in written:
            raise InputError("This is not a trace: it has no “format”. A request is run, not loaded.")
        if written["format"] != FORMAT:
            raise InputError(
                f"This trace has the format {excerpt(written['format'])}, from a newer release of Plystep."
            )
        models = models_of(written.get("algorithm"))
        if isinstance(result := written.get("result"), dict) and result.get("value", 0) is None:
            result["value"] = nan  # a user's own search may have given no value
        # Not strict, so that "inf" is taken for a number.
        trace = msgspec.convert(written | {"events": []}, models.trace, strict=False)
        trace.events = msgspec.convert(written.get("events"), list[reduce(or_, models.events)], strict=False)  # type: ignore[misc]
    except msgspec.DecodeError as error:
        raise InputError(f"This is not a trace: {error}.") from None
    return cast("Trace[Any, Any]", _with_numbers_as_written(trace, written))


def read_as(kind: type[AnyStruct], written: object) -> AnyStruct:
    """One piece of a trace, from its decoded JSON."""
    return cast(AnyStruct, _with_numbers_as_written(msgspec.convert(written, kind, strict=False), written))


def _with_numbers_as_written(read: Any, written: Any) -> Any:
    """Reading makes 3.0 of 3, and of "inf" a float that would not be written as "inf" again."""
    if isinstance(read, float):
        return tidy(read) if isinstance(written, str) else written
    if isinstance(read, list):
        return list(map(_with_numbers_as_written, read, written))
    if isinstance(read, dict):
        return {key: _with_numbers_as_written(read[key], written[key]) for key in read}
    if isinstance(read, Struct):
        fields = written.keys() & read.__struct_fields__
        return replace(
            read, **{name: _with_numbers_as_written(getattr(read, name), written[name]) for name in fields}
        )
    return read
