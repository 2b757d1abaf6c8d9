import httpx
import pytest


@pytest.fixture(scope="session")
def api(server_url):
    with httpx.Client(base_url=server_url, trust_env=False, timeout=60) as client:
        yield client
