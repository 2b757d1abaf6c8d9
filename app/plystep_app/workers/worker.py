"""A worker process: request bytes in, reply bytes out.

Decoding, checking, encoding and compressing all happen here, so the server's event loop only moves bytes.
"""

import _thread
import gc
import math
import os
import signal
import sys
import threading
import time
import traceback
from queue import SimpleQueue

from isal import igzip

from plystep import Limits, run
from plystep.export.options import ExportOptions
from plystep.games.builtin import GAMES
from plystep.registry import ALGORITHMS, BANDIT
from plystep.service.endpoints import ENDPOINTS, EXPORTS, Answer, answer
from plystep.service.replies import FAILED, Reply
from plystep_app.workers.wire import READY, Job, Stop, read_order, write_reply

COMPRESS_ABOVE_BYTES = 2_000
COLLECT_AFTER_SECONDS = 0.1
NICENESS = 5


class Stopped(BaseException):
    """Raised inside a job, wherever it has got to. That is quicker than starting a new process."""


class Worker:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # so that a print cannot garble a reply
        self.jobs: SimpleQueue[Job] = SimpleQueue()
        self.running_since: float | None = None
        self.allowed_seconds = math.inf

    def serve(self) -> None:
        signal.signal(signal.SIGINT, self._stop_if_due)
        threading.Thread(target=self._listen, daemon=True).start()
        while True:
            self._send(READY)
            job = self.jobs.get()
            start = time.process_time()
            # Collecting would only waste time: a trace's objects, up to a million, live until it is sent.
            gc.disable()
            self._answer(job)
            gc.enable()
            if time.process_time() - start > COLLECT_AFTER_SECONDS:
                gc.collect()  # a search's tables are held in cycles, which would pile up from job to job

    def _listen(self) -> None:
        try:
            while (order := read_order(sys.stdin.buffer)) is not None:
                if isinstance(order, Stop):
                    self.allowed_seconds = order.after_seconds
                    _thread.interrupt_main()  # unlike a real signal, this works on Windows too
                else:
                    self.allowed_seconds = math.inf
                    self.jobs.put(order)
        except Exception:
            traceback.print_exc()
        finally:
            # The server has ended, even if it was killed; or this worker is deaf, and must be replaced.
            os._exit(0)

    def _stop_if_due(self, *_: object) -> None:
        since = self.running_since
        if since is not None and time.process_time() - since >= self.allowed_seconds:
            self.running_since = None
            raise Stopped

    def _answer(self, job: Job) -> None:
        try:
            try:
                self.running_since = time.process_time()
                answered = answer(job.path, job.body, self.limits, *job.parameters)
                reply = _packed(answered, job.may_gzip)
            finally:
                self.running_since = None
        except Stopped:
            return
        except Exception:
            traceback.print_exc()
            reply = FAILED
        self._send(reply)

    def _send(self, reply: Reply) -> None:
        try:
            write_reply(self.replies, reply)
        except OSError:
            os._exit(0)  # the server has gone


def _packed(answered: Answer, may_gzip: bool) -> Reply:
    status, content, _ = answered
    if may_gzip and len(content) > COMPRESS_ABOVE_BYTES:
        # The standard library's gzip would take as long as the search.
        return Reply(status, igzip.compress(content, compresslevel=1, mtime=0), gzipped=True, repeatable=True)
    return Reply(status, content, repeatable=True)


def warm_up() -> None:
    """Do the lazy imports and build the tables now, so that no job is timed on them or stopped midway."""
    for endpoint in ENDPOINTS.values():
        for request in endpoint.requests:
            request.model_rebuild()
    answer(EXPORTS, b'{"tree": "[1]"}', Limits(), "html", ExportOptions())
    for game in GAMES:
        run(game=game, depth=1)
    for algorithm in ALGORITHMS.values():
        algorithm.load()
    run(algorithm=BANDIT.name, arms=[0.5, 0.6], pulls=5)
    gc.freeze()


if __name__ == "__main__":
    warm_up()
    if sys.platform != "win32":
        # A lower priority keeps pages quick during searches. Windows does much the same by itself.
        os.nice(NICENESS)
    Worker(Limits.model_validate_json(sys.argv[1])).serve()
