from playwright.sync_api import expect

from search import run
from tests.browser.visitor import link

REQUEST = {"algorithm": "bandit", "arms": "0\n1", "pulls": 40}


def test_step_through_a_choice_and_its_payout(visit):
    user = visit(path=link("bandits", REQUEST))
    user.press("Next pull", 3)
    expect(user.caption).to_contain_text("1 + √(2 ln 2 / 1) = 2.18")
    assert user.texts(".arm .top-line") == ["1.18", "2.18"]
    user.press("Next step")
    expect(user.page.locator(".arm.active")).to_contain_text("n = 2")
    user.key("End")
    expect(user.caption).to_have_text(list(run(**REQUEST).captions())[-1])


def test_pull_the_arms_yourself_and_chart_another_policy(visit):
    user = visit(path=link("", REQUEST))  # a link to the wrong page finds the right one
    for arm in (1, 1, 2):
        user.press(f"Pull arm {arm}")
    expect(user.page.get_by_text("won 1 from 3, with a regret of 2")).to_be_visible()
    user.page.get_by_role("checkbox", name="Rotation").check()
    user.page.reload()
    expect(user.page.get_by_role("img", name="Rotation 0.5")).to_be_visible()
    expect(user.page.get_by_text("won 1 from 3")).to_be_visible()
    user.page.get_by_role("textbox", name="Arms").fill("0.5\n1/2: 3")
    expect(user.error).to_contain_text("add up to 0.5")
