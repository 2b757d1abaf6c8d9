"""Shares the worker processes out, so that long searches never hold up short ones.

A job's cost is not known until it runs, so each starts in the first lane, which may use every process.
Each later lane has one slot fewer. A job that outlasts its lane takes a slot in the next and runs on; only
if none is free is it stopped, to start again when one is. So a process is always left for shorter jobs.
"""

import asyncio
import logging
from contextlib import ExitStack
from itertools import count

from plystep.errors import InputError
from plystep.service.replies import BUSY, INTERRUPTED, Reply, refuse_input
from plystep_app.settings import Settings
from plystep_app.workers.process import WorkerProcess
from plystep_app.workers.slots import Slots
from plystep_app.workers.wire import Job

# The processor time that a job may have in each lane but the last.
LANE_SECONDS = (0.02, 0.5)
POLL_SECONDS = 0.01
# A worker that takes longer than this to stop or to clear up is stuck.
SETTLING_SECONDS = 5
RESTART_SECONDS = 1


class Pool:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._size = settings.workers + len(LANE_SECONDS)
        self._slots = [Slots(self._size - lane) for lane in range(len(LANE_SECONDS) + 1)]
        self._workers: set[WorkerProcess] = set()
        self._idle: list[WorkerProcess] = []
        self._recoveries: set[asyncio.Task[None]] = set()
        self._jobs = 0
        self._arrivals = count()
        self._closed = False

    async def open(self) -> None:
        self._idle = list(await asyncio.gather(*(self._new_worker() for _ in range(self._size))))
        if not all(worker.alive for worker in self._idle):
            await self.close()
            raise RuntimeError("A worker process could not start.")

    async def close(self) -> None:
        """End the workers. Every job, now or later, is answered as interrupted."""
        self._closed = True
        for worker in self._workers:
            worker.kill()
        while any(worker.alive for worker in self._workers):
            await asyncio.sleep(POLL_SECONDS)

    async def run(self, job: Job) -> Reply:
        """Cancelling this stops the job."""
        self._jobs += 1
        try:
            reply, lane, arrival = None, 0, next(self._arrivals)
            while reply is None:
                # Long jobs may fill only half the queue, or they would shut short ones out.
                if self._jobs > self._settings.queue_jobs / (2 if lane else 1):
                    return BUSY
                reply, lane = await self._attempt(job, lane, arrival)
            return reply
        finally:
            self._jobs -= 1

    async def _attempt(self, job: Job, lane: int, arrival: int) -> tuple[Reply | None, int]:
        """The reply, or else the lane to try again in."""
        with ExitStack() as held:
            for slots in self._slots[lane::-1]:
                await slots.acquire(arrival)
                held.callback(slots.release)
            if self._closed:
                return INTERRUPTED, lane
            worker = self._idle.pop()
            try:
                if not worker.alive:
                    return None, lane
                async with asyncio.timeout(self._settings.deadline_seconds):
                    return await self._follow(worker, job, lane, arrival, held)
            except TimeoutError:
                return self._too_slow(), lane
            finally:
                # The reply need not wait while the worker clears up, but the next job must.
                recovery = asyncio.create_task(self._recover(worker, held.pop_all()))
                self._recoveries.add(recovery)
                recovery.add_done_callback(self._recoveries.discard)

    async def _follow(
        self, worker: WorkerProcess, job: Job, lane: int, arrival: int, held: ExitStack
    ) -> tuple[Reply | None, int]:
        reply, retry_lane = worker.start(job), lane
        for next_lane, seconds in enumerate(LANE_SECONDS[lane:], lane + 1):
            slots = self._slots[next_lane]
            await asyncio.wait([reply], timeout=seconds)
            while not slots.free and not reply.done():
                # The worker stops only once it has used this much processor time, so a short job
                # that is slow because the machine is busy still finishes.
                worker.stop(after_seconds=seconds)
                retry_lane = next_lane
                await asyncio.wait([reply], timeout=POLL_SECONDS)
            if reply.done():
                break
            await slots.acquire(arrival)
            held.callback(slots.release)
        return await asyncio.shield(reply), retry_lane

    async def _recover(self, worker: WorkerProcess, held: ExitStack) -> None:
        """Give the slots back once the worker, or its replacement, is ready for another job."""
        with held:
            killing = asyncio.get_running_loop().call_later(SETTLING_SECONDS, worker.kill)
            while not worker.settled.done():
                worker.stop()
                await asyncio.wait([worker.settled], timeout=POLL_SECONDS)
            killing.cancel()
            while not worker.alive and not self._closed:
                logging.getLogger("uvicorn.error").warning("A worker process ended. Starting another.")
                self._workers.remove(worker)
                worker = await self._new_worker()
                if not worker.alive:
                    await asyncio.sleep(RESTART_SECONDS)
            self._idle.append(worker)

    async def _new_worker(self) -> WorkerProcess:
        worker = WorkerProcess(self._settings.limits)
        self._workers.add(worker)
        await asyncio.shield(worker.settled)
        return worker

    def _too_slow(self) -> Reply:
        message = (
            f"The search took more than {self._settings.deadline_seconds:g} seconds, which is the limit."
        )
        return refuse_input(422, InputError(f"{message} Try a smaller depth or fewer iterations."))
