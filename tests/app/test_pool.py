"""The pool and the sharing of replies, from inside, where each run of a job can be counted."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from functools import wraps

import pytest

from plystep.service.replies import BUSY, Reply
from plystep_app.settings import Settings, available_cores
from plystep_app.workers.pool import Pool
from plystep_app.workers.process import WorkerProcess
from plystep_app.workers.shared import SharedReplies
from plystep_app.workers.slots import Slots
from plystep_app.workers.wire import Job


def in_a_loop(test):
    """In a thread of its own, since Playwright keeps a loop running in the main one."""

    @wraps(test)
    def run(**fixtures):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, test(**fixtures)).result()

    return run


def job(**fields):
    return Job("/traces", (), False, json.dumps(fields).encode())


@in_a_loop
async def test_an_idle_pool_runs_a_long_job_once_and_a_full_one_refuses(monkeypatch):
    started, start = [], WorkerProcess.start
    monkeypatch.setattr(WorkerProcess, "start", lambda self, job: started.append(job) or start(self, job))
    pool = Pool(Settings(workers=1, queue_jobs=2))
    await pool.open()
    try:
        reply = await pool.run(job(game="tictactoe", events=False))
        assert json.loads(reply.content)["result"]["nodes_visited"] == 549_946
        assert len(started) == 1
        replies = await asyncio.gather(*(pool.run(job(tree=[leaf])) for leaf in range(3)))
        assert [reply.status for reply in replies] == [200, 200, 503]
        assert not replies[2].repeatable
    finally:
        await pool.close()


@in_a_loop
async def test_a_deadline_is_not_worth_keeping_but_a_fault_in_the_request_is(tmp_path, monkeypatch):
    # A worker must not import this from the folder where it is started.
    (tmp_path / "random.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    settings = Settings(workers=1, limits={"search_nodes": 10**15})
    pool = Pool(settings)
    await pool.open()
    try:
        wrong = await pool.run(job(tree="["))
        settings.deadline_seconds = 0.05
        slow = await pool.run(job(game="connect4", depth=30, events=False))
        assert (wrong.status, wrong.repeatable) == (422, True)
        assert (slow.status, slow.repeatable) == (422, False)
    finally:
        await pool.close()


@in_a_loop
async def test_a_slot_goes_to_each_end_of_the_queue_in_turn_and_is_not_lost_when_a_waiter_leaves():
    slots, served = Slots(0), []

    async def use(name):
        await slots.acquire(ord(name))
        served.append(name)
        slots.release()

    waiters = {name: asyncio.create_task(use(name)) for name in "gacbdfe"}
    await asyncio.sleep(0)
    waiters["d"].cancel()
    waiters["a"].cancel()
    slots.release()  # to a, who is leaving
    await asyncio.wait(waiters.values())
    assert ("".join(served), slots.free) == ("gbfce", 1)


class Computer:
    def __init__(self, reply=None):
        self.reply = reply or Reply(200, bytes(10_000), repeatable=True)
        self.jobs = []

    async def __call__(self, job):
        self.jobs.append(job)
        await asyncio.sleep(0)
        return self.reply


@in_a_loop
async def test_only_identical_jobs_are_shared():
    computer, first = Computer(), job(tree=[1])
    changes = {"path": "/trees/parse", "parameters": ("dot",), "may_gzip": True, "body": b"{}"}
    jobs = [first, *(first._replace(**{field: value}) for field, value in changes.items())]
    shared = SharedReplies(computer, 1_000_000)
    await asyncio.gather(*map(shared.get, jobs * 3))
    assert await asyncio.gather(*map(shared.get, jobs)) == [computer.reply] * 5
    assert computer.jobs == jobs


@in_a_loop
async def test_a_client_that_leaves_does_not_take_the_reply_from_another():
    computer = Computer()
    shared = SharedReplies(computer, 0)
    leaving, staying = (asyncio.create_task(shared.get(job())) for _ in range(2))
    await asyncio.sleep(0)
    leaving.cancel()
    assert await staying == computer.reply
    assert len(computer.jobs) == 1


@pytest.mark.parametrize(
    ("cache_bytes", "reply", "computed"),
    [(25_000, None, "abcb"), (0, None, "abacab"), (25_000, BUSY, "abacab")],
)
@in_a_loop
async def test_the_cache_keeps_the_latest_repeatable_replies_that_fit(cache_bytes, reply, computed):
    computer = Computer(reply)
    shared = SharedReplies(computer, cache_bytes)
    for name in "abacab":
        await shared.get(job(tree=name))
    assert computer.jobs == [job(tree=name) for name in computed]


@pytest.mark.parametrize(("quota", "cores"), [("max 100000", 3), ("150000 100000", 2), ("800000 100000", 3)])
def test_the_cores_are_those_allowed_to_the_process(tmp_path, monkeypatch, quota, cores):
    monkeypatch.setattr("os.sched_getaffinity", lambda process: {0, 2, 5}, raising=False)
    (tmp_path / "cpu.max").write_text(quota)
    assert available_cores(tmp_path / "cpu.max") == cores
