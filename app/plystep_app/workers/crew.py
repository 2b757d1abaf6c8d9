"""Keeps a number of worker processes running, and lends out those that are idle."""

import asyncio
import logging

from plystep.limits import Limits
from plystep_app.workers.process import WorkerProcess
from plystep_app.workers.slots import Slots

# A worker that takes longer than this to start is stuck.
STARTING_SECONDS = 30
RESTART_SECONDS = 1
ENDING_SECONDS = 2
log = logging.getLogger("uvicorn.error")


class Crew:
    def __init__(self, size: int, limits: Limits) -> None:
        self._size, self._limits = size, limits
        self._workers: set[WorkerProcess] = set()
        self._idle: list[WorkerProcess] = []
        self._turns = Slots(0)  # one for each time that a worker becomes idle
        self._keepers: list[asyncio.Task[None]] = []
        self._unfilled = 0  # places whose worker could not be replaced, so far
        self._closed = False

    @property
    def can_serve(self) -> bool:
        return not self._closed and self._unfilled < self._size

    async def open(self) -> None:
        workers = await asyncio.gather(*(self._start() for _ in range(self._size)))
        self._keepers = [asyncio.create_task(self._keep_filled(worker)) for worker in workers if worker]
        if not all(workers):
            await self.close()
            raise RuntimeError("A worker process could not start.")

    async def close(self) -> None:
        self._closed = True
        self._turns.release_all()
        for keeper in self._keepers:
            keeper.cancel()
        for worker in self._workers:
            worker.kill()
        if self._workers:
            await asyncio.wait([worker.ended for worker in self._workers], timeout=ENDING_SECONDS)

    async def borrow(self, arrival: int) -> WorkerProcess | None:
        """An idle worker, or None once there is none to wait for."""
        while self.can_serve:
            await self._turns.acquire(arrival)
            if self._idle and not self._closed:  # a turn's worker may have died while it was idle
                return self._idle.pop()
        return None

    def give_back(self, worker: WorkerProcess) -> None:
        if worker.alive:
            self._idle.append(worker)
            self._turns.release()

    async def _keep_filled(self, worker: WorkerProcess) -> None:
        while True:
            await asyncio.wait([worker.ended])
            log.warning("A worker process ended. Starting another.")
            worker = await self._start() or await self._start_at_last()

    async def _start_at_last(self) -> WorkerProcess:
        self._unfilled += 1
        if not self.can_serve:
            self._turns.release_all()
        worker = None
        while worker is None:
            await asyncio.sleep(RESTART_SECONDS)
            worker = await self._start()
        self._unfilled -= 1
        return worker

    async def _start(self) -> WorkerProcess | None:
        """A new worker, now idle, or None if it did not start."""
        try:
            worker = WorkerProcess(self._limits, self._forget)
        except Exception as error:  # the system is out of memory, processes, threads or files
            log.warning("A worker process could not start: %r", error)
            return None
        self._workers.add(worker)
        ready, _ = await asyncio.wait([worker.settled], timeout=STARTING_SECONDS)
        if not ready or not worker.alive:
            worker.kill()
            return None
        self.give_back(worker)
        return worker

    def _forget(self, worker: WorkerProcess) -> None:
        self._workers.discard(worker)
        if worker in self._idle:
            self._idle.remove(worker)
