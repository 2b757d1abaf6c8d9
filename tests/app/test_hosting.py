import os

import httpx
import pytest

from plystep.service.endpoints import ENDPOINTS
from plystep_harness.server import server_process
from tests.live_server import copy_of_project

PAGES = ["/", "/games", "/practice", "/bandits", "/learning", "/embed", "/docs"]
FILES = ["/static/js/api.js", "/static/css/base.css", "/static/swagger/swagger-ui.css", "/openapi.json"]
TRACES = "/api/v1/traces"
COURSE = "https://course.example"


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    return tmp_path_factory.mktemp("installation")


@pytest.fixture(scope="module")
def department(installation):
    settings = {
        "PLYSTEP_WORKERS": "1",
        "PLYSTEP_CORS_ORIGINS": f'["{COURSE}"]',
        "PLYSTEP_HOSTS": '["plystep.example"]',
    }
    with (
        server_process(settings | copy_of_project(installation)) as (_, url),
        httpx.Client(base_url=url, headers={"host": "plystep.example"}, trust_env=False) as client,
    ):
        yield client


@pytest.mark.parametrize("path", [*PAGES, *FILES])
def test_pages_and_files_are_compressed_and_revalidated(api, path):
    packed, plain = (api.get(path, headers={"accept-encoding": how}) for how in ("br, gzip", "gzip;q=0"))
    assert (packed.headers["content-encoding"], plain.headers.get("content-encoding")) == ("gzip", None)
    assert packed.content == plain.content
    again, head = api.get(path, headers={"if-none-match": packed.headers["etag"]}), api.head(path)
    assert (again.status_code, head.status_code, head.content) == (304, 200, b"")
    for reply in (packed, again, head):
        assert (reply.headers["cache-control"], reply.headers["vary"]) == ("no-cache", "Accept-Encoding")
        assert reply.headers.get("content-security-policy") == plain.headers.get("content-security-policy")


@pytest.mark.parametrize(("path", "file"), [(FILES[0], FILES[0][1:]), ("/games", "templates/games.html")])
def test_a_validator_follows_the_content_and_not_the_date(api, department, installation, path, file):
    file, known = installation / file, {"if-none-match": api.get(path).headers["etag"]}
    os.utime(file, (1000, 1000))
    assert department.get(path, headers=known).status_code == 304
    file.write_bytes(file.read_bytes().replace(b"outcome", b"OUTCOME").replace(b"Games", b"GAMES"))
    os.utime(file, (2000, 2000))
    assert department.get(path, headers=known).status_code == 200


@pytest.mark.parametrize("path", [*PAGES, "/healthz", "/nothing", TRACES, "/static/icon.svg"])
def test_the_policy_is_strict_and_only_the_embed_may_be_framed(api, path):
    headers = api.get(path).headers
    policy = headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert ("frame-ancestors 'none'" in policy) == (path != "/embed")
    assert headers["x-content-type-options"] == "nosniff"


def test_health_answers_head(api):
    assert api.head("/healthz").status_code == 200


@pytest.mark.parametrize(
    ("method", "path", "status", "loc"),
    [
        ("GET", "/nothing", 404, []),
        ("GET", "/static/%2e%2e/pyproject.toml", 404, []),
        ("GET", TRACES, 405, []),
        ("POST", "/api/v1/exports/pdf", 422, ["path", "format"]),
        ("POST", "/api/v1/exports/dot?step=-1", 422, ["query", "step"]),
    ],
)
def test_the_router_refuses_in_the_usual_form(api, method, path, status, loc):
    reply = api.request(method, path)
    [fault] = reply.json()["detail"]
    assert (reply.status_code, fault["loc"], set(fault)) == (status, loc, {"type", "msg", "loc"})


def test_an_extra_slash_is_redirected_with_the_query_and_the_body(api):
    reply = api.post("/api/v1/exports/dot/?view=blank", json={"tree": [1, 2]}, follow_redirects=True)
    assert reply.history[0].headers["location"] == "../dot?view=blank"
    assert reply.text == api.post("/api/v1/exports/dot?view=blank", json={"tree": [1, 2]}).text


@pytest.mark.parametrize("headers", [{}, {"content-type": "text/plain;application/json"}])
def test_a_page_cannot_post_without_asking_first(api, headers):
    assert api.post(TRACES, content='{"tree": [1]}', headers=headers).status_code == 200
    assert api.post(TRACES, content='{"tree": [1]}', headers=headers | {"origin": COURSE}).status_code == 415


def test_cors_is_off_until_a_site_is_listed(api, department):
    def allowed(site, origin):
        asking = {"access-control-request-method": "POST", "access-control-request-headers": "content-type"}
        reply = site.options(TRACES, headers=asking | {"origin": origin})
        return reply.is_success and reply.headers["access-control-allow-origin"] == origin

    assert allowed(department, COURSE)
    assert not allowed(department, "https://other.example")
    assert not allowed(api, COURSE)


def test_a_sandboxed_frame_may_use_only_what_an_embed_needs(api, department):
    asking = {"origin": "null", "access-control-request-method": "POST"}
    for site in (api, department):
        allowed = [path for path in ENDPOINTS if site.options(f"/api/v1{path}", headers=asking).is_success]
        assert allowed == ["/traces"]
        readable = [
            path
            for path in (FILES[0], "/", "/healthz")
            if "access-control-allow-origin" in site.get(path, headers={"origin": "null"}).headers
        ]
        assert readable == [FILES[0]]
    assert api.post(TRACES, content='{"tree": [1]}', headers={"origin": "null"}).status_code == 415


def test_by_default_it_listens_on_loopback_and_answers_only_to_those_names(api, department, server_url):
    assert httpx.URL(server_url).host == "127.0.0.1"
    names = {"localhost:1234": 200, "[::1]:1234": 200, "course.example": 400}
    assert {name: api.get("/healthz", headers={"host": name}).status_code for name in names} == names
    assert department.get("/healthz").status_code == 200
    assert department.get("/healthz", headers={"host": "localhost"}).status_code == 400
