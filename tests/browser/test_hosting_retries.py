"""What a page does when the server, or a proxy in front of it, turns a request away."""

import json

import pytest
from playwright.sync_api import expect

from plystep.service.replies import BUSY

BUSY_REPLY = {"status": 503, "content_type": "application/json", "body": BUSY.content}
PROXY_PAGE = {"content_type": "text/html", "body": "<html>nginx</html>"}


def refusing(user, reply, retry_after):
    """Refuses searches until the page is unrouted. Returns the trees that were refused."""
    trees = []

    def refuse(route):
        trees.append(json.loads(route.request.post_data)["tree"])
        route.fulfill(**reply, headers={"Retry-After": retry_after} if retry_after else None)

    user.page.route("**/traces", refuse)
    return trees


@pytest.mark.parametrize(("reply", "retry_after"), [(BUSY_REPLY, "1"), (PROXY_PAGE | {"status": 502}, None)])
def test_the_page_says_that_it_waits_and_then_draws(visit, reply, retry_after):
    user = visit()
    refusing(user, reply, retry_after)
    with user.redrawing():
        user.tree.fill("[41, 42]")
        expect(user.error).to_contain_text("Waiting to try again")
        user.page.unroute("**/traces")
    expect(user.page.locator(".node")).to_have_count(3)
    expect(user.error).to_have_count(0)


def test_cancelling_ends_the_wait(visit):
    user = visit()
    trees = refusing(user, BUSY_REPLY, "20")
    user.tree.fill("[41, 42]")
    expect(user.error).to_contain_text("Waiting to try again")
    user.press("Cancel")
    expect(user.error).to_have_count(0)
    assert trees == ["[41, 42]"]


@pytest.mark.parametrize(
    ("reply", "words"), [(BUSY_REPLY, "Please try"), (PROXY_PAGE | {"status": 504}, "504")]
)
def test_the_page_gives_up_in_the_end(visit, reply, words):
    user = visit()
    trees = refusing(user, reply, "0")
    user.tree.fill("[41, 42]")
    expect(user.error).to_contain_text(words)
    assert trees == ["[41, 42]"] * 7
