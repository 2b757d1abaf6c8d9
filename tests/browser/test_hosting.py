"""Two replicas behind nginx, configured by the block in docs/hosting.md."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from plystep_harness.server import server_process
from tests.live_server import eventually

GUIDE = Path(__file__).parents[2] / "docs" / "hosting.md"
REQUEST = {"algorithm": "alphabeta", "tree": "[[3,12,8],[2,4,6],[14,5,2]]"}
# What Debian's nginx.conf would supply, with every file in the test's own folder.
MAIN = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    log_format replica $upstream_addr;
    access_log replicas.log replica;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    include plystep.conf;
}
"""


@contextmanager
def nginx(folder, urls):
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    [site] = re.findall(r"```nginx\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.S)
    ours = [address, *(httpx.URL(url).netloc.decode() for url in urls)]
    for documented, actual in zip(("8080", "127.0.0.1:8001", "127.0.0.1:8002"), ours, strict=True):
        assert f" {documented};" in site
        site = site.replace(f" {documented};", f" {actual};")
    (folder / "plystep.conf").write_text(site)
    (folder / "nginx.conf").write_text(MAIN)
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            eventually((folder / "nginx.pid").exists)  # written once it is listening
            yield f"http://{address}/plystep/"
        finally:
            proxy.terminate()


@pytest.fixture(scope="module")
def replicas():
    settings = {"PLYSTEP_WORKERS": "1"}
    with server_process(settings) as first, server_process(settings) as second:
        yield dict([first, second])


@pytest.fixture
def server_url(replicas, tmp_path):
    """In this module, `visit` goes through nginx, and fails a page that asks for anything off the prefix."""
    with nginx(tmp_path, replicas.values()) as url:
        yield url


@pytest.fixture
def site(server_url):
    with httpx.Client(base_url=server_url, trust_env=False, timeout=60) as client:
        yield client


def test_every_page_works_from_both_replicas_at_once(visit, server_url, tmp_path):
    user = visit()
    for name in ("Games", "Practice", "Bandits", "Learning", "Trees"):
        user.page.get_by_role("link", name=name, exact=True).click()
        expect(user.page).to_have_title(re.compile(name))
        user.page.wait_for_selector(".node, .arm, .cell")
    assert user.page.url.startswith(server_url)
    assert len(set((tmp_path / "replicas.log").read_text().split())) == 2


def test_links_embeds_and_pictures(visit, server_url, tmp_path):
    user = visit(REQUEST, step=17)
    caption = user.caption.text_content()
    user.press("Export")
    with user.page.expect_download() as picture:
        user.press("PNG of this step")
    assert picture.value.path().read_bytes().startswith(b"\x89PNG")
    user.press("Share")
    copied = user.page.get_by_label("What was copied")
    user.press("Copy the link")
    expect(copied).to_have_value(re.compile(f"^{server_url}#"))
    expect(visit(path=copied.input_value().removeprefix(server_url)).caption).to_have_text(caption)
    user.press("Copy an iframe to embed")
    expect(copied).to_have_value(re.compile(f"{server_url}embed#"))
    (tmp_path / "slides.html").write_text(copied.input_value())
    user.page.goto((tmp_path / "slides.html").as_uri())
    expect(user.page.frame_locator("iframe").get_by_role("status")).to_have_text(caption)

    (tmp_path / "slides.html").write_text(f'<iframe src="{server_url}games"></iframe>')
    with user.page.expect_console_message(lambda note: "frame-ancestors" in note.text):
        user.page.reload()
    user.problems = [problem for problem in user.problems if "frame-ancestors" not in problem]


def test_the_api_page_runs_an_example(visit, server_url):
    user = visit(path="docs")
    user.page.locator(".opblock-summary", has_text="/api/v1/traces").click()
    with user.page.expect_response(f"{server_url}api/v1/traces") as reply:
        user.press("Execute")
    assert "result" in reply.value.json()


@pytest.mark.parametrize(
    ("asked", "reached"), [("", "/"), ("/games/", "/games"), ("/docs/?a=1", "/docs?a=1")]
)
def test_a_missing_or_extra_slash_stays_under_the_prefix(site, server_url, asked, reached):
    prefix = server_url.removesuffix("/")
    reply = site.get(prefix + asked, follow_redirects=True)
    assert (reply.status_code, str(reply.url)) == (200, prefix + reached)


@pytest.mark.parametrize("path", ["", "static/js/api.js", "openapi.json"])
def test_the_replicas_agree_on_validators(replicas, path):
    assert len({httpx.get(url + path, trust_env=False).headers["etag"] for url in replicas.values()}) == 1


def test_the_largest_body_passes_and_a_page_explains_the_refusal_of_a_larger_one(site, visit):
    assert site.post("api/v1/traces", content='{"tree": [7]}'.ljust(4_000_000)).json()["result"]["value"] == 7
    user = visit(REQUEST)
    message = user.page.evaluate(
        """async () => {
            const { Endpoint } = await import("./static/js/api.js");
            const { api } = await import("./static/js/page.js");
            return (await new Endpoint(api, "traces").post({ tree: " ".repeat(5e6) })).message;
        }"""
    )
    assert "too large" in message


def test_requests_outlive_a_replica(site, replicas):
    """Last, since it leaves one replica."""
    before = site.post("api/v1/traces", json=REQUEST).content
    stopped = next(iter(replicas))
    stopped.terminate()
    stopped.wait()
    assert [site.post("api/v1/traces", json=REQUEST).content for _ in range(4)] == [before] * 4
