import pytest
from hypothesis import settings

from plystep_harness.server import serving

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server_url():
    with serving() as url:
        yield url
