import json

import pytest
from hypothesis import settings

from plystep_harness.server import serving
from plystep_harness.site import build_site, serving_site

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server_url():
    with serving() as url:
        yield url


COURSE = {
    "Week 4 <b>.json": {"algorithm": "alphabeta", "tree": "[[41, 5], [2, 9]]", "preset": "cs188", "seed": 3},
    "week5/Nim.json": {"game": "nim", "position": "1 2"},
    "practice/Quiz.json": {"algorithm": "alphabeta", "tree": [[7, 8], [1, 2]]},
}


@pytest.fixture(scope="session")
def site_host(tmp_path_factory):
    """A web folder with the static site in it, built beside a course's own search.py and examples."""
    host = tmp_path_factory.mktemp("host")
    (host / "search.py").write_text("raise SystemExit")
    for name, request in COURSE.items():
        (host / "examples" / name).parent.mkdir(parents=True, exist_ok=True)
        (host / "examples" / name).write_text(json.dumps(request), encoding="utf-8-sig")
    build_site(host, "--examples", "examples")
    return host


@pytest.fixture(scope="session")
def site_url(site_host):
    with serving_site(site_host) as url:
        yield url
