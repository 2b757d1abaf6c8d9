"""Looks at standard input without taking from it, and without waiting for ever on a pipe left open."""

import os
import sys
import time
from typing import Literal

State = Literal["text", "nothing", "idle"]
POLL_SECONDS = 0.02


def state_of_stdin(patience_seconds: float = 0) -> State:
    """An idle one has no text yet, but has not ended. A terminal counts as nothing: nobody is typing."""
    if sys.stdin is None or sys.stdin.isatty():
        return "nothing"
    give_up = time.monotonic() + patience_seconds
    while (state := _state_now()) == "idle" and time.monotonic() < give_up:
        time.sleep(POLL_SECONDS)
    return state


def _state_of_file() -> State:
    stream = sys.stdin.buffer
    here, end = stream.tell(), stream.seek(0, os.SEEK_END)
    stream.seek(here)
    return "text" if end > here else "nothing"


if sys.platform == "win32":
    import _winapi
    import msvcrt
    import stat

    def _state_now() -> State:
        # Windows says that a pipe can seek, and its select takes only sockets.
        if sys.stdin is not sys.__stdin__ or not stat.S_ISFIFO(os.fstat(0).st_mode):
            return _state_of_file()
        try:
            return "text" if _winapi.PeekNamedPipe(msvcrt.get_osfhandle(0))[0] else "idle"
        except BrokenPipeError:
            return "nothing"

else:
    import fcntl
    import select
    import termios

    def _state_now() -> State:
        if sys.stdin.buffer.seekable():
            return _state_of_file()
        if not select.select([sys.stdin], [], [], 0)[0]:
            return "idle"
        return "text" if any(fcntl.ioctl(sys.stdin, termios.FIONREAD, bytes(4))) else "nothing"
