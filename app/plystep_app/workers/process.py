"""The server's end of one worker process. Threads wait on its pipes, so that the event loop never does."""

import asyncio
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any

from plystep.limits import Limits
from plystep.service.replies import INTERRUPTED, Reply
from plystep_app.workers.wire import READY, Job, Stop, read_reply, write_order

PIPE_BYTES = 1 << 20  # the most that Linux allows; other systems ignore it
# In a group of its own, a worker does not hear Ctrl-C. The server does, and ends it.
if sys.platform == "win32":
    OWN_GROUP: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    OWN_GROUP: dict[str, Any] = {"process_group": 0}


class WorkerProcess:
    """If either thread ends, for whatever reason, so does the process: it could not be used again."""

    def __init__(self, limits: Limits, on_death: Callable[["WorkerProcess"], None]) -> None:
        self._loop = asyncio.get_running_loop()
        self._on_death = on_death
        self.ended: asyncio.Future[None] = self._loop.create_future()
        self.settled: asyncio.Future[None] = self._loop.create_future()
        """Done when the process is ready for a job, or dead."""
        self._reply: asyncio.Future[Reply | None] | None = None
        # -P and PYTHONPATH give it the server's imports, and not a random.py in the current folder.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "plystep_app.workers.worker", limits.model_dump_json()],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pipesize=PIPE_BYTES,
            **OWN_GROUP,
        )
        self._orders: SimpleQueue[Job | Stop | None] = SimpleQueue()
        try:
            threading.Thread(target=self._write, args=[self._process.stdin], daemon=True).start()
            threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()
        except BaseException:
            self._end()
            raise

    @property
    def alive(self) -> bool:
        return not self.ended.done()

    def start(self, job: Job) -> asyncio.Future[Reply | None]:
        """The job's reply, or None if it is stopped."""
        self.settled, self._reply = self._loop.create_future(), self._loop.create_future()
        self._orders.put(job)
        return self._reply

    def stop(self, after_seconds: float = 0) -> None:
        if self._reply is not None:
            self._orders.put(Stop(after_seconds))

    def kill(self) -> None:
        self._process.kill()

    def _write(self, pipe: IO[bytes]) -> None:
        try:
            with suppress(OSError), pipe:  # the process is dead, which the reader reports
                for order in iter(self._orders.get, None):
                    write_order(pipe, order)
        finally:
            self.kill()

    def _read(self, pipe: IO[bytes]) -> None:
        try:
            with pipe:
                while (reply := read_reply(pipe)) is not None:
                    self._loop.call_soon_threadsafe(self._heard, reply)
        finally:
            self._end()
            self._loop.call_soon_threadsafe(self._died)

    def _end(self) -> None:
        self._orders.put(None)
        self.kill()
        self._process.wait()

    def _heard(self, reply: Reply) -> None:
        if reply == READY:
            self._finish(None)
            self.settled.set_result(None)
        else:
            self._finish(reply)

    def _died(self) -> None:
        self.ended.set_result(None)
        self._on_death(self)
        self._finish(INTERRUPTED)
        if not self.settled.done():
            self.settled.set_result(None)

    def _finish(self, reply: Reply | None) -> None:
        if self._reply is not None:
            self._reply.set_result(reply)
            self._reply = None
