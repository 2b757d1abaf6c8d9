"""What the server and a worker say to each other, over the worker's standard input and output."""

import pickle
import struct
from typing import IO, NamedTuple

from plystep.service.replies import Reply


class Job(NamedTuple):
    """Everything that a reply depends on."""

    path: str
    parameters: tuple[object, ...]
    may_gzip: bool
    body: bytes


class Stop(NamedTuple):
    """Give up the running job, if it has had this much processor time."""

    after_seconds: float


# A worker says this when it has started, and again when it has cleared up after each job.
READY = Reply(0, b"")
HEAD = struct.Struct("<H??Q")


def write_order(pipe: IO[bytes], order: Job | Stop) -> None:
    pickle.dump(order, pipe)
    pipe.flush()


def read_order(pipe: IO[bytes]) -> Job | Stop | None:
    """None once the server has gone."""
    try:
        order: Job | Stop = pickle.load(pipe)
    except (EOFError, pickle.UnpicklingError):
        return None
    return order


def write_reply(pipe: IO[bytes], reply: Reply) -> None:
    """The content may be tens of megabytes, so it goes as it is, and is read straight into its bytes."""
    pipe.write(HEAD.pack(reply.status, reply.gzipped, reply.repeatable, len(reply.content)))
    pipe.write(reply.content)
    pipe.flush()


def read_reply(pipe: IO[bytes]) -> Reply | None:
    """None once the worker has gone."""
    head = pipe.read(HEAD.size)
    if len(head) < HEAD.size:
        return None
    status, gzipped, repeatable, size = HEAD.unpack(head)
    content = pipe.read(size)
    return Reply(status, content, gzipped, repeatable) if len(content) == size else None
