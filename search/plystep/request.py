"""What all requests share. The same object is the API body, the share link and the command line's input."""

import json
from difflib import get_close_matches
from functools import partial
from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
    WithJsonSchema,
)
from pydantic_core import ErrorDetails

from plystep.errors import InputError, excerpt
from plystep.text.numbers import read_lone_number, read_numbers
from plystep.values import Interval, to_json

UNION_ARMS = ("str", "int", "float", "constrained-str", "constrained-int", "constrained-float", "[key]")
Index = Annotated[int, Field(ge=0)]
# For a collection of any length: describing a million faults would take gigabytes.
FIRST_FAULT = Field(fail_fast=True)


def _as_typed(value: object, is_whole: bool) -> object:
    number = read_lone_number(value, is_whole) if isinstance(value, str) else None
    return value if number is None else number


# Numbers that may also come as they were typed into a box or a command, such as "1/√2" or "10,000".
AS_REAL = BeforeValidator(partial(_as_typed, is_whole=False))
AS_WHOLE = BeforeValidator(partial(_as_typed, is_whole=True))
Real = Annotated[float, AS_REAL]
Whole = Annotated[int, AS_WHOLE]


def _as_range(given: object) -> Interval | None:
    if given is None:
        return None
    if len(ends := read_numbers(given)) != 2 or not ends[0] < ends[1]:
        raise InputError(
            "Give two numbers, the lower one first, such as -2, 2. Either may be infinite: 0, inf."
        )
    return ends[0], ends[1]


END = {"anyOf": [{"type": "number"}, {"enum": ["inf", "-inf"]}]}
PAIR = {"type": ["array", "string", "null"], "items": END, "minItems": 2, "maxItems": 2}
Range = Annotated[Interval | None, PlainValidator(_as_range), WithJsonSchema(PAIR)]
Numbers = Annotated[list[float], BeforeValidator(read_numbers)]


class Request(BaseModel):
    # A model is built at its first use, so that the command line pays only for the one that it needs.
    model_config = ConfigDict(
        extra="forbid", use_attribute_docstrings=True, allow_inf_nan=False, defer_build=True
    )

    @classmethod
    def read(cls, fields: object) -> Self:
        """Check `fields`, and raise InputError for the first fault."""
        if not isinstance(fields, dict):
            raise InputError('A request is a JSON object, such as {"tree": [[3, 5], [2, 9]]}.')
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise cls._explain(error.errors()[0]) from None

    @classmethod
    def _explain(cls, fault: ErrorDetails) -> InputError:
        if isinstance(cause := fault.get("ctx", {}).get("error"), InputError):
            cause.loc = cause.loc or fault["loc"]
            return cause
        # The innermost name, where pydantic has not added the type that it tried.
        names = [str(part) for part in fault["loc"] if isinstance(part, str) and part not in UNION_ARMS]
        field = names[-1] if names else "request"
        if fault["type"] != "extra_forbidden":
            return InputError(f"{field}: {fault['msg'].partition(', unable to')[0]}.", *fault["loc"])
        guess = "".join(
            f" Did you mean “{name}”?"
            for name in get_close_matches(field[:40], cls._fields_beside(fault["loc"]), 1)
        )
        return InputError(f"There is no field called {excerpt(field)}.{guess}", *fault["loc"])

    @classmethod
    def _fields_beside(cls, loc: tuple[str | int, ...]) -> list[str]:
        """The fields of the request, or of the one nested in it, that `loc` leads into."""
        model: Any = cls
        for field in loc[:-1]:
            model = model.model_fields[field].annotation
        return list(model.model_fields)


def decode(body: str | bytes) -> object:
    """A request's JSON as Python data."""
    try:
        fields = json.loads(body)
        to_json(fields)  # JSON can spell half a character, which no reply could quote
    except RecursionError:
        raise InputError("The request is nested too deeply to read. A tree may not be that deep.") from None
    except ValueError as error:
        raise InputError(f"The request is not valid JSON: {error}.") from None
    return fields
