"""Settings, read from environment variables such as PLYSTEP_WORKERS and PLYSTEP_LIMITS__TREE_NODES."""

import math
import os
from contextlib import suppress
from pathlib import Path
from typing import Self

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, ValidationError, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from plystep.errors import InputError
from plystep.limits import Limits


def available_cores(quota_file: Path = Path("/sys/fs/cgroup/cpu.max")) -> int:
    """The cores that this process may run on, or fewer if its container has a quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # no such file, or a quota of "max"
        quota, period = map(int, quota_file.read_text().split())
        cores = min(cores, math.ceil(quota / period))
    return cores


class SearchSettings(BaseSettings):
    """All that a command needs which does not serve."""

    model_config = SettingsConfigDict(env_prefix="PLYSTEP_", env_nested_delimiter="__")

    limits: Limits = Limits()

    @classmethod
    def read(cls) -> Self:
        try:
            return cls()
        except ValidationError as error:
            fault = error.errors()[0]
            name = f"PLYSTEP_{'__'.join(map(str, fault['loc'])).upper()}: " if fault["loc"] else ""
            raise InputError(name + fault["msg"].removeprefix("Value error, ")) from None
        except SettingsError as error:
            raise InputError(f"""{error}. Write a list as JSON, such as '["a.example"]'.""") from None


class Settings(SearchSettings):
    # The default is capped: idle workers hold memory too, and one person needs only a few.
    workers: PositiveInt = Field(default_factory=lambda: min(4, available_cores()))
    queue_jobs: int = Field(1_000, ge=2)
    queue_bytes: PositiveInt = 128_000_000
    reply_bytes: PositiveInt = 200_000_000
    cache_bytes: NonNegativeInt = 64_000_000
    body_bytes: PositiveInt = 4_000_000
    deadline_seconds: PositiveFloat = 60
    stall_seconds: PositiveFloat = 30
    hosts: list[str] | None = None
    cors_origins: list[str] = []

    @model_validator(mode="after")
    def _queue_can_take_any_body(self) -> Self:
        if self.queue_bytes < 2 * self.body_bytes:
            raise ValueError("PLYSTEP_QUEUE_BYTES must be at least twice PLYSTEP_BODY_BYTES.")
        return self
