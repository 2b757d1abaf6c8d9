"""A real server, in which a part of the workers' machinery fails for as long as a test says."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import psutil
import pytest

from plystep_harness.server import server_process
from tests.live_server import eventually

# Python runs this as the server and each worker start. A function fails while a file has its name.
FAULTS = """
import importlib, pathlib, sys

def break_on_demand(module, name, error):
    module = importlib.import_module(module)
    real, flag = getattr(module, name), pathlib.Path(__file__).with_name(name)

    def call(*arguments, **options):
        if name.startswith("read"):
            arguments[0].peek(1)  # a reader fails when there is something to read
        if flag.exists():
            raise error
        return real(*arguments, **options)

    setattr(module, name, call)

if "serve" in sys.orig_argv:
    break_on_demand("plystep_app.workers.process", "read_reply", MemoryError())
    break_on_demand("plystep_app.workers.process", "write_order", MemoryError())
    break_on_demand("subprocess", "Popen", OSError("Cannot allocate memory"))
else:
    break_on_demand("plystep_app.workers.wire", "read_order", MemoryError())
"""
PROCESSES = 3
LONG = {"game": "tictactoe", "events": False}


class Site:
    def __init__(self, server, client, folder):
        self.server, self.client, self.folder = server, client, folder

    def search(self, **fields):
        return self.client.post("api/v1/traces", content=json.dumps(fields or {"tree": [1]})).status_code

    def health(self):
        return self.client.get("healthz").status_code

    def workers(self):
        return set(psutil.Process(self.server.pid).children())

    @contextmanager
    def failing(self, name):
        (self.folder / name).touch()
        yield
        (self.folder / name).unlink()


@pytest.fixture
def site(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(FAULTS)
    settings = {"PYTHONPATH": str(tmp_path), "PLYSTEP_WORKERS": "1", "PLYSTEP_CACHE_BYTES": "0"}
    with (
        server_process(settings, stderr=subprocess.DEVNULL) as (server, url),
        httpx.Client(base_url=url, trust_env=False, timeout=20) as client,
    ):
        yield Site(server, client, tmp_path)
        server.terminate()
        try:
            server.wait(20)  # whatever has failed, SIGTERM stops it
        finally:
            server.kill()


@pytest.mark.parametrize("part", ["read_reply", "write_order", "read_order"])
def test_a_worker_is_replaced_if_a_thread_at_either_end_of_its_pipes_dies(site, part):
    workers = site.workers()
    with site.failing(part):
        assert [site.search() for _ in range(PROCESSES)] == [503] * PROCESSES
    eventually(lambda: len(site.workers()) == PROCESSES and site.workers() != workers)
    eventually(lambda: site.health() == 200)
    assert site.search(**LONG) == 200


def test_while_no_worker_can_start_the_server_says_so_and_then_recovers_unasked(site):
    with site.failing("Popen"):
        for worker in site.workers():
            worker.kill()
        assert site.search() == 503
        eventually(lambda: site.health() == 503)
        assert (site.search(), site.client.head("healthz").status_code) == (503, 503)
    eventually(lambda: site.health() == 200 and len(site.workers()) == PROCESSES)
    assert site.search(**LONG) == 200


def test_a_worker_that_cannot_be_replaced_keeps_no_lane_from_the_others(site):
    (site.folder / "Popen").touch()
    with ThreadPoolExecutor(1) as thread:
        before = {worker: worker.cpu_times().user for worker in site.workers()}
        search = thread.submit(
            site.search, game="connect4", algorithm="mcts", iterations=200_000, events=False
        )
        eventually(lambda: [each for each in before if each.cpu_times().user > before[each] + 1])[0].kill()
        assert search.result() == 503
    assert (site.health(), site.search(**LONG)) == (200, 200)
