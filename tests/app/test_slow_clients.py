"""Clients that read slowly, or stop, against a real server."""

import json
import socket
import time
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection, IncompleteRead
from urllib.parse import urlsplit

import psutil
import pytest

from plystep_harness.server import server_process
from tests.live_server import eventually

STALL_SECONDS = 1.5


def large(seed=0):
    """A request whose reply has about 7 MB, which is more than the system's own buffers take."""
    return json.dumps({"algorithm": "mcts", "game": "tictactoe", "iterations": 3000, "seed": seed})


@contextmanager
def site(**settings):
    """A way to start requests, and one to count the connections that the server still has."""
    environment = {f"PLYSTEP_{name}": str(value) for name, value in {"WORKERS": 1, **settings}.items()}
    with server_process(environment) as (server, url), ExitStack() as clients:

        def ask(body, missing_bytes=0):
            client = HTTPConnection(urlsplit(url).netloc, timeout=30)
            clients.callback(client.close)
            client.sock = socket.socket()
            client.sock.settimeout(30)
            client.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 16)
            client.sock.connect((client.host, client.port))
            client.request("POST", "/api/v1/traces", body, {"Content-Length": len(body) + missing_bytes})
            return client.getresponse()

        process = psutil.Process(server.pid)
        yield ask, lambda: sum(bool(each.raddr) for each in process.net_connections())


def is_whole(reply):
    try:
        return json.load(reply)["result"]["iterations"] == 3000
    except (IncompleteRead, ConnectionError):
        return False


@pytest.fixture(scope="module")
def impatient():
    with site(STALL_SECONDS=STALL_SECONDS) as started:
        yield started


def test_a_client_that_stops_reading_is_dropped(impatient):
    ask, connections = impatient
    reply = ask(large())
    eventually(lambda: not connections())
    assert not is_whole(reply)


def test_a_slow_but_steady_reader_gets_its_whole_reply(impatient):
    reply, parts = impatient[0](large()), []
    for _ in range(int(STALL_SECONDS * 30)):  # for three times the limit, and only a fifth of the reply
        parts.append(reply.read(30_000))
        time.sleep(0.1)
    assert json.loads(b"".join([*parts, reply.read()]))["result"]["iterations"] == 3000


def test_a_client_that_stops_sending_is_told_so(impatient):
    reply = impatient[0]("{", missing_bytes=1)
    assert (reply.status, reply.will_close) == (408, True)
    assert "stopped arriving" in json.load(reply)["detail"][0]["msg"]


def test_replies_are_held_only_while_there_is_room_and_the_stalled_make_way():
    with site(REPLY_BYTES=10_000_000, STALL_SECONDS=600) as (ask, _):
        stalled, sharer, refused = ask(large(1)), ask(large(1)), ask(large(2))
        assert (stalled.status, sharer.status) == (200, 200)
        assert (refused.status, refused.headers["Retry-After"]) == (503, "2")
        assert json.load(ask('{"tree": [1, 2]}'))["result"]["value"] == 2
        assert is_whole(sharer)
        assert is_whole(eventually(lambda: (reply := ask(large(2))).status == 200 and reply))
        assert not is_whole(stalled)


def test_a_reply_larger_than_all_the_room_is_sent_alone():
    with site(REPLY_BYTES=1) as (ask, _):
        assert is_whole(ask(large(1)))
        assert is_whole(ask(large(2)))
