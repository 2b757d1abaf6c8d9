"""A real server, with searches that never end: what happens beside them does not depend on timing."""

import json
import os
import select
import signal
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import httpx
import jsonschema
import psutil
import pytest

from plystep_harness.server import server_process
from tests.live_server import eventually

TRACES = "/api/v1/traces"
SETTINGS = {
    "PLYSTEP_WORKERS": "1",
    "PLYSTEP_BODY_BYTES": "10000",
    "PLYSTEP_QUEUE_BYTES": "100000",
    "PLYSTEP_CACHE_BYTES": "0",
    "PLYSTEP_DEADLINE_SECONDS": "600",
    "PLYSTEP_LIMITS__SEARCH_NODES": str(10**15),
}


def endless(seed=0):
    return json.dumps({"game": "connect4", "depth": 30, "events": False, "seed": seed})


def exam(number):
    """A request, and its minimax value."""
    tree = [[number, 150], [number % 7, 400], [40, 300 - number]]
    return json.dumps({"algorithm": "alphabeta", "tree": tree}), max(map(min, tree))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Site:
    def __init__(self, server, url):
        self.server, self.url = server, url
        self.connections = []

    def ask(self, body, missing_bytes=0):
        """Sends a request, without waiting for its reply."""
        connection = HTTPConnection(urlsplit(self.url).netloc, timeout=60)
        connection.request("POST", TRACES, body, {"Content-Length": len(body) + missing_bytes})
        self.connections.append(connection)
        return connection

    def serves_an_exam(self):
        body, value = exam(99)
        return json.load(self.ask(body).getresponse())["result"]["value"] == value

    def workers(self):
        return set(psutil.Process(self.server.pid).children())

    def busy_workers(self):
        before = {worker: worker.cpu_times().user for worker in self.workers()}
        time.sleep(0.3)
        return [worker for worker, seconds in before.items() if worker.cpu_times().user > seconds]

    def leave(self):
        while self.connections:
            self.connections.pop().close()


@contextmanager
def running_site(settings=SETTINGS, **options):
    with server_process(settings, **options) as started:
        site = Site(*started)
        yield site
        site.leave()


@pytest.fixture(scope="module")
def shared_site():
    with running_site() as site:
        yield site


@pytest.fixture
def site(shared_site):
    yield shared_site
    shared_site.leave()
    eventually(lambda: not shared_site.busy_workers())


def first_reply(connections):
    [socket, *_], _, _ = select.select([each.sock for each in connections], [], [], 60)
    return next(each for each in connections if each.sock is socket).getresponse()


def test_a_class_is_served_behind_thirty_endless_searches_by_the_same_processes(site):
    workers = site.workers()
    for seed in range(30):
        site.ask(endless(seed))
    asked = [(site.ask(body), value) for body, value in map(exam, range(300))]
    assert all(json.load(each.getresponse())["result"]["value"] == value for each, value in asked)
    assert httpx.get(site.url, trust_env=False).status_code == 200
    site.leave()
    eventually(lambda: not site.busy_workers())
    assert site.workers() == workers


def test_a_search_that_was_stopped_to_wait_gives_the_same_bytes(site):
    body = json.dumps({"game": "tictactoe", "algorithm": "mcts", "iterations": 3000})
    undisturbed = site.ask(body).getresponse().read()
    for seed in range(3):
        site.ask(endless(seed))
    assert site.ask(body).getresponse().read() == undisturbed


def test_a_shared_search_runs_once_and_until_its_last_client_leaves(site):
    first, *others, last = (site.ask(endless()) for _ in range(5))
    assert site.serves_an_exam()
    [worker] = eventually(lambda: len(busy := site.busy_workers()) == 1 and busy)
    for connection in (first, *others):
        connection.close()
    assert site.serves_an_exam()
    eventually(lambda: site.busy_workers() == [worker])
    last.close()
    eventually(lambda: not site.busy_workers())
    assert worker in site.workers()


def test_a_killed_worker_fails_only_its_own_request_and_is_replaced(site):
    count, sharers = len(site.workers()), [site.ask(endless()) for _ in range(2)]
    [worker] = eventually(lambda: len(busy := site.busy_workers()) == 1 and busy)
    worker.kill()
    for connection in sharers:
        reply = connection.getresponse()
        assert (reply.status, reply.headers["Retry-After"]) == (503, "2")
    assert site.serves_an_exam()
    eventually(lambda: len(site.workers() - {worker}) == count)


def test_workers_killed_while_idle_fail_no_request(site):
    workers = site.workers()
    for worker in workers:
        worker.kill()
    eventually(lambda: not site.workers() & workers)
    assert site.serves_an_exam()
    eventually(lambda: len(site.workers()) == len(workers))


def test_large_bodies_fill_their_room_but_leave_some_for_small_ones(site):
    uploads = [site.ask(" " * 9_000, missing_bytes=1) for _ in range(11)]
    reply = first_reply(uploads)
    assert (reply.status, reply.headers["Retry-After"]) == (503, "2")
    assert site.serves_an_exam()
    site.leave()
    eventually(lambda: site.ask(exam(1)[0].ljust(9_000)).getresponse().status == 200)


def test_long_searches_fill_only_half_the_queue():
    with running_site(SETTINGS | {"PLYSTEP_QUEUE_JOBS": "4"}) as site:
        reply = first_reply([site.ask(endless(seed)) for seed in range(3)])
        assert (reply.status, reply.headers["Retry-After"]) == (503, "2")
        refusal, schema = json.load(reply), httpx.get(f"{site.url}openapi.json", trust_env=False).json()
        described = schema["paths"][TRACES]["post"]["responses"]["503"]["content"][
            reply.headers["Content-Type"]
        ]
        jsonschema.validate(refusal, schema | described["schema"])
        assert refusal["detail"][0]["type"] == "busy"
        assert site.serves_an_exam()


def test_ctrl_c_answers_every_request_and_leaves_nothing():
    with running_site(start_new_session=True, stderr=subprocess.PIPE) as site:
        workers, searches = site.workers(), [site.ask(endless(seed)) for seed in range(5)]
        site.ask("{", missing_bytes=1)
        assert site.serves_an_exam()
        os.killpg(site.server.pid, signal.SIGINT)
        assert [each.getresponse().status for each in searches] == [503] * 5
        os.killpg(site.server.pid, signal.SIGINT)
        assert site.server.communicate(timeout=60)[1] == ""
        assert site.server.returncode == 0
        assert all(map(has_ended, workers))


@pytest.mark.parametrize("end", [subprocess.Popen.terminate, subprocess.Popen.kill])
def test_workers_end_with_the_server(end):
    with running_site(stderr=subprocess.PIPE) as site:
        workers = site.workers()
        site.ask(endless())
        eventually(site.busy_workers)
        end(site.server)
        assert site.server.communicate(timeout=60)[1] == ""
        eventually(lambda: all(map(has_ended, workers)))
