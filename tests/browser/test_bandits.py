import pytest
from playwright.sync_api import expect

from plystep import run
from plystep.service.examples import BANDIT_EXAMPLES
from plystep_harness.browser import link
from tests.arithmetic import check_equations, work_out

REQUEST = {"algorithm": "bandit", "arms": "0\n1", "pulls": 40}


def test_arms_on_one_line_are_shuffled_and_the_text_stays(visit):
    arms = ", ".join(str(arm / 20) for arm in range(20))
    user = visit(path=link("bandits", {"algorithm": "bandit", "arms": arms}, 0))
    with user.page.expect_response("**/traces"):
        user.press("Shuffle and hide them")
    expect(user.page.locator(".stage.stale")).to_have_count(0)
    user.press("Stop, and show the arms")
    user.press("Last step")
    expect(user.page.locator(".key")).to_have_text("Solid: true mean.")
    means = [float(text) for text in user.texts(".arm p:has(.word) b")]
    assert means != sorted(means) == [arm / 20 for arm in range(20)]
    expect(user.page.get_by_role("textbox", name="Arms")).to_have_value(arms)


@pytest.mark.anywhere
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


@pytest.mark.anywhere
def test_pull_the_arms_yourself_and_chart_another_policy(visit):
    user = visit(path=link("", REQUEST))  # a link to the wrong page finds the right one
    for arm in (1, 1, 2):
        user.press(f"Pull arm {arm}")
    user.press("Stop, and show the arms")
    expect(user.page.locator("#own")).to_contain_text("gaps: 2 × 1 + 1 × 0 = 2.")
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
    expect(user.page.locator("#own")).not_to_contain_text("regret")
    assert sorted(user.texts(".arm b")) == ["0.00", "1", "1", "1.00"]
    mine = user.page.locator(".main-side").inner_html()
    for step in (1, 2, 41, 80, 81, 0):
        user.slider.fill(str(step))
        assert user.page.locator(".main-side").inner_html() == mine
        expect(user.caption).to_contain_text("The policy’s run is hidden")
        expect(user.page.locator(".plot:visible")).to_have_count(0)
    expect(user.page.get_by_role("textbox", name="Arms")).to_have_css("color", "rgba(0, 0, 0, 0)")
    user.press("Stop, and show the arms")
    expect(true_means).to_have_count(2)
    expect(user.page.locator(".plot:visible")).to_have_count(2)


def test_quick_pulls_are_all_kept_and_end_with_the_example(visit, replies):
    user, pulls = visit(path=link("bandits", REQUEST)), [1, 0, 1, 1, 0, 1, 1]
    for arm in pulls:
        user.button(f"Pull arm {arm + 1}").dispatch_event("click")
    expect(user.page.locator("#own")).to_have_text("Arm 2 paid 1. You have won 5 from 7.")
    user.press("Pull arm 1")
    user.page.get_by_label("Example").select_option("UCB1, pull by pull")
    expect(user.page.locator('.truth:not([d=""])')).to_have_count(3)
    expect(user.page.locator("#own")).to_contain_text("Pull the arms yourself")
    user.press("Bring back what I had")
    expect(user.page.locator("#own")).to_have_text("Arm 1 paid 0. You have won 5 from 8.")


def test_a_failed_pull_is_kept_and_can_be_tried_again(visit):
    user = visit(path=link("bandits", REQUEST))
    with user.unanswered("traces"):
        user.press("Pull arm 2", 2)
        expect(user.error).to_contain_text("did not answer")
    user.press("Try again")
    expect(user.page.locator("#own")).to_contain_text("won 2 from 2")


def test_the_jackpot_says_why_ucb1_is_flat(visit):
    user = visit(path=link("bandits", BANDIT_EXAMPLES["A rare jackpot"] | {"runs": 2}))
    expect(user.page.get_by_text("UCB1 is still exploring")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("count", [3, 10, 20])
def test_the_arms_fit_and_their_numbers_add_up(visit, count):
    arms = "\n".join(f"0.37: {1 + arm / 7:.3f}, 0.63: 0.01" for arm in range(count))
    user = visit(path=link("bandits", {"algorithm": "bandit", "arms": arms, "pulls": 300}, 501))
    for _ in range(6):
        tops, means, bonuses = (
            user.page.locator(f".arm {part}").all_text_contents()
            for part in (".top-line", "p:has(.word) b", ".added")
        )
        for top, mean, bonus in zip(tops, means, bonuses, strict=True):
            assert check_equations(f"{mean} {bonus} = {top}") == 1
        assert len(set(map(work_out, tops))) == len(set(zip(means, bonuses, strict=True)))
        assert check_equations(user.caption.inner_text())
        assert not user.page.locator(".bars, .arm, .arm p").evaluate_all(
            "all => all.filter(it => it.scrollWidth > it.clientWidth"
            " || (it.matches('div') && it.scrollHeight > it.clientHeight)).length"
        )
        user.press("Next step")
