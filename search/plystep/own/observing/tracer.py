"""Runs a user's function under `sys.settrace`, records its calls, and stops it if it does not end."""

import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from inspect import CO_GENERATOR, CO_VARARGS
from types import CodeType, FrameType
from typing import Any

from plystep.own.observing.bytecode import loops_around
from plystep.own.observing.calls import Call, CallGraph, Site, parts_of

LIBRARIES = {*sys.stdlib_module_names, "plystep", "numpy", "IPython", "ipykernel", "zmq", "traitlets"}


@dataclass(frozen=True)
class Bounds:
    lines: int  # that may run; in a long search, between one recorded call and the next
    calls: int = 10**9
    recorded: int = 10**9
    levels: int = 10**9
    # In a long search, a function that is not recursive is no longer followed after this many calls.
    patience: int | None = None


class Stopped(BaseException):
    """The function passed the bound of this name. It is no Exception, so that few handlers catch it."""

    def __init__(self, bound: str, tracer: "Tracer") -> None:
        self.bound, self.tracer = bound, tracer

    def __del__(self) -> None:
        """Raising this switched the tracer off. If a bare `except:` swallowed it, it must go on again."""
        self.tracer.resume()


class Tracer:
    def __init__(
        self, bounds: Bounds, look: Callable[[FrameType, dict[str, Any]], Any] | None = None
    ) -> None:
        self.bounds = bounds
        self.look = look  # makes a call's `state`
        self.graph = CallGraph()
        self.top = self.here = Call(self.run.__code__, {}, None, Site(0, 0, {}, 0, None))
        self.frames: list[FrameType] = []  # of the recorded calls that have not returned
        self.counts: Counter[CodeType] = Counter()
        self.ignored: set[CodeType] = set()
        self.calls = self.recorded = 0
        self.lines_left = bounds.lines
        self.is_running = self.is_unwinding = False
        self.last_place: tuple[CodeType, int] | None = None  # the line at which it was stopped
        self.closed: Call | None = None  # a call that came when there was no room for those below it

    def run(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
        before, self.is_running = sys.gettrace(), True
        self.frames.append(sys._getframe())
        sys.settrace(self.on_call)
        try:
            return function(*arguments, **keywords)
        finally:
            self.is_running = False
            sys.settrace(before)
            self.frames.clear()

    def resume(self) -> None:
        if self.is_running:
            self.lines_left = 0
            for frame in [sys._getframe(2), *self.frames[1:]]:
                frame.f_trace = self.on_event
            sys.settrace(self.on_call)

    def on_call(self, frame: FrameType, event: str, _: object) -> Any:
        code = frame.f_code
        if code in self.ignored:
            return None
        if str(frame.f_globals.get("__name__")).partition(".")[0] in LIBRARIES:
            self.ignored.add(code)
            return None
        if _is_part_of_its_caller(code):
            return None if self.bounds.patience else self.on_event
        self.counts[code] += 1
        if self.counts[code] == self.bounds.patience and not self.graph.circle_of(code):
            self.ignored.add(code)
            return None
        self.calls += 1
        if self.calls > self.bounds.calls or len(self.frames) > self.bounds.levels:
            raise Stopped("calls" if self.calls > self.bounds.calls else "levels", self)
        if self.bounds.patience:
            self.lines_left = self.bounds.lines
        if self.closed:
            self.closed.hidden += 1
            return None
        self.enter(frame)
        return self.on_event

    def enter(self, frame: FrameType) -> None:
        code, parent, caller = frame.f_code, self.here, self.frames[-1]
        arguments = {
            name: frame.f_locals[name]
            for name in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        }
        if code.co_flags & CO_VARARGS:
            arguments |= {
                f"*{index}": each
                for index, each in enumerate(frame.f_locals[code.co_varnames[len(arguments)]])
            }
        variables = _frozen(caller.f_locals) if parent is not self.top else {}
        site = Site(
            caller.f_lasti, caller.f_lineno, variables, parent.laps, _loop_values(frame.f_back or caller)
        )
        self.here = Call(
            code, arguments, parent, site, self.look and self.look(frame, arguments), line=frame.f_lineno
        )
        parent.calls.append(self.here)
        self.frames.append(frame)
        self.graph.add(parent.code if parent is not self.top else None, code)
        self.recorded += 1
        if self.recorded > self.bounds.recorded:
            self.closed = self.here

    def on_event(self, frame: FrameType, event: str, returned: Any) -> Any:
        call = self.here if frame is self.frames[-1] else None
        if event == "line":
            self.lines_left -= 1
            if self.lines_left < 0:
                self.last_place = frame.f_code, frame.f_lineno
                raise Stopped("lines", self)
            self.is_unwinding = False
            if call:
                offset = frame.f_lasti
                if offset < call.offset:
                    call.laps, call.after_lap = call.laps + 1, None
                elif call.after_lap is None:
                    call.after_lap = offset
                call.offset, call.line = offset, frame.f_lineno
        elif event == "exception":
            self.is_unwinding = not issubclass(returned[0], StopIteration | GeneratorExit)
        elif call:
            if not self.is_unwinding:
                call.has_returned, call.returned, call.parts = True, returned, parts_of(returned)
                call.variables = _frozen(frame.f_locals) if call.calls else {}
            self.here, self.closed = call.parent, None
            self.frames.pop()
        return self.on_event


def _is_part_of_its_caller(code: CodeType) -> bool:
    """A comprehension, a generator, a lambda such as a sort's key, or a method such as __init__."""
    if code.co_name.startswith("__") and code.co_name.endswith("__"):
        return code.co_name != "__call__"
    is_anonymous = code.co_name.startswith("<") and (code.co_argcount < 2 or code.co_name != "<lambda>")
    return is_anonymous or bool(code.co_flags & CO_GENERATOR)


def _frozen(variables: dict[str, Any]) -> dict[str, Any]:
    """A best move and its score are often kept together in a small list or dict, which is then changed."""
    return {
        name: value.copy() if type(value) in (list, dict) and len(value) <= 3 else value
        for name, value in variables.items()
    }


def _loop_values(caller: FrameType) -> list[Any] | None:
    code = caller.f_code
    is_outermost = caller.f_back is None or caller.f_back.f_code is Tracer.run.__code__
    if code.co_name == "<lambda>" and code.co_argcount == 1 and not is_outermost:  # such as max's key
        names = list(code.co_varnames[:1])
    elif loops := loops_around(code, caller.f_lasti):
        names = [name for loop in loops for name in loop.variables]
    else:
        return None
    variables = caller.f_locals
    return [variables[name] for name in names if name in variables]
