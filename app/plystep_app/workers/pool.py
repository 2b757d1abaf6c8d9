"""Shares the worker processes out, so that long searches never hold up short ones.

A job's cost is not known until it runs, so each starts in the first lane, which may use every process.
Each later lane has one slot fewer. A job that outlasts its lane takes a slot in the next and runs on; only
if none is free is it stopped, to start again when one is. So a process is always left for shorter jobs.
"""

import asyncio
from contextlib import ExitStack
from itertools import count

from plystep.service.replies import BUSY, INTERRUPTED, Reply, too_slow
from plystep_app.settings import Settings
from plystep_app.workers.crew import Crew
from plystep_app.workers.process import WorkerProcess
from plystep_app.workers.slots import Slots
from plystep_app.workers.wire import Job

# The processor time that a job may have in each lane but the last.
LANE_SECONDS = (0.02, 0.5)
POLL_SECONDS = 0.01
# A worker that takes longer than this to stop or to clear up is stuck.
SETTLING_SECONDS = 5


class Pool:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        size = settings.workers + len(LANE_SECONDS)
        self._crew = Crew(size, settings.limits)
        # The first lane needs no slots: a worker is all that it takes.
        self._slots = {lane: Slots(size - lane) for lane in range(1, len(LANE_SECONDS) + 1)}
        self._recoveries: set[asyncio.Task[None]] = set()
        self._jobs = 0
        self._arrivals = count()

    @property
    def can_serve(self) -> bool:
        return self._crew.can_serve

    async def open(self) -> None:
        await self._crew.open()

    async def close(self) -> None:
        """End the workers. Every job, now or later, is answered as interrupted."""
        await self._crew.close()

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
            for each in range(lane, 0, -1):
                await self._slots[each].acquire(arrival)
                held.callback(self._slots[each].release)
            worker = await self._crew.borrow(arrival)
            if worker is None:
                return INTERRUPTED, lane
            try:
                async with asyncio.timeout(self._settings.deadline_seconds):
                    return await self._follow(worker, job, lane, arrival, held)
            except TimeoutError:
                return too_slow(self._settings.deadline_seconds), lane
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
        """Give the slots back once the worker is ready for another job, or dead."""
        with held:
            killing = asyncio.get_running_loop().call_later(SETTLING_SECONDS, worker.kill)
            while not worker.settled.done():
                worker.stop()
                await asyncio.wait([worker.settled], timeout=POLL_SECONDS)
            killing.cancel()
            self._crew.give_back(worker)
