"""Settings, read from environment variables such as PLYSTEP_WORKERS and PLYSTEP_LIMITS__TREE_NODES."""

import os

from pydantic import PositiveFloat, PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict

from search.limits import Limits


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PLYSTEP_", env_nested_delimiter="__")

    workers: PositiveInt = min(8, max(2, os.cpu_count() or 2))
    body_bytes: PositiveInt = 4_000_000
    deadline_seconds: PositiveFloat = 60
    limits: Limits = Limits()
