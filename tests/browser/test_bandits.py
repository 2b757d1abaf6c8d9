from playwright.sync_api import expect

from plystep import run
from plystep_harness.browser import link

REQUEST = {"algorithm": "bandit", "arms": "0\n1", "pulls": 40}


def test_shuffling_leaves_a_header_in_its_place(visit):
    user = visit(path=link("bandits", {"algorithm": "bandit", "arms": "arm,p\nA,0.1\nB,0.5\nC,0.9"}, 0))
    for _ in range(4):
        user.page.locator("#own-shuffle").dispatch_event("click")
        header, *rows = user.page.get_by_role("textbox", name="Arms").input_value().split("\n")
        assert (header, sorted(rows)) == ("arm,p", ["A,0.1", "B,0.5", "C,0.9"])


def test_step_through_a_choice_and_its_payout(visit):
    user = visit(path=link("bandits", REQUEST))
    user.press("Next pull", 3)
    expect(user.caption).to_contain_text("1 + √(2 ln 2 / 1) = 2.18")
    assert user.texts(".arm .top-line") == ["1.18", "2.18"]
    user.press("Next step")
    expect(user.page.locator(".arm.active")).to_contain_text("n = 2")
    user.key("End")
    expect(user.caption).to_have_text(list(run(**REQUEST).captions())[-1])
    expect(user.page.locator(".key")).to_have_text("Solid: true mean.")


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


def test_the_true_means_are_hidden_while_the_user_plays(visit):
    user = visit(path=link("bandits", REQUEST))
    true_means = user.page.locator('.truth:not([d=""])')
    expect(true_means).to_have_count(2)
    user.press("Shuffle and hide them")
    expect(true_means).to_have_count(0)
    for arm in (1, 2):
        user.press(f"Pull arm {arm}")
    expect(user.page.get_by_text("won 1 from 2")).to_be_visible()
    assert sorted(user.texts(".arm b")) == ["0.00", "1", "1", "1.00"]
    expect(user.page.get_by_role("textbox", name="Arms")).to_have_css("color", "rgba(0, 0, 0, 0)")
    user.press("Stop, and show the arms")
    expect(true_means).to_have_count(2)
