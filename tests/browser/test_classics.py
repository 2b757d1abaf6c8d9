"""Checkers and backgammon are played by mouse, touch and keyboard, and their weights are learned."""

import re

import pytest
from playwright.sync_api import expect

from plystep_harness.browser import link
from tests.browser.visitor import PHONE

JUMP = {"algorithm": "alphabeta", "game": "checkers", "position": "B:W14,22,23,32:B1,9", "depth": 2}
OPENING = {"algorithm": "alphabeta", "game": "backgammon", "position": "", "depth": 1}


def status(user):
    return user.page.locator("#game-status")


def position(user):
    return user.page.get_by_role("textbox", name="Position")


def spot(user, name):
    return user.page.locator(f'[data-target="{name}"]')


@pytest.mark.anywhere
def test_a_jump_takes_a_click_for_each_hop_and_the_computer_replies(visit, replies):
    user = visit(path=f"{link('games', JUMP)}&opponent=min")
    expect(user.page.locator(".targets button")).to_have_count(1)  # only the piece that must capture
    for name in ("From square 9", "To square 18", "Take back", "From square 9", "To square 18"):
        user.press(name)
    expect(user.page.locator("#board .checker.white")).to_have_count(3)
    user.press("To square 27")
    expect(status(user)).to_contain_text("Reply: 32x23 · Black to move")
    expect(position(user)).to_have_value("B:W22,23:B1")
    user.press("Undo")
    expect(position(user)).to_have_value(JUMP["position"])


def test_checkers_by_keyboard_alone(visit):
    user = visit(JUMP)
    user.button("From square 9").focus()
    user.key("Enter", "Enter", "Escape", "Enter", "Enter")
    expect(user.button("To square 25")).to_be_focused()
    user.key("Enter")
    expect(position(user)).to_have_value("W:W23,32:B1,25")
    expect(user.page.locator("#board button").first).to_be_focused()


@pytest.mark.anywhere
def test_a_play_is_entered_in_any_order_and_the_computer_rolls_and_replies(visit, replies):
    user = visit(path=f"{link('games', OPENING)}&opponent=min")
    user.page.get_by_label("Choose the roll").select_option("3-1")
    user.press("Roll 3-1")
    expect(status(user)).to_contain_text("White to play 3-1")
    for name in ("From point 6", "To point 5", "From point 8", "To point 5"):
        spot(user, name).click()
    expect(status(user)).to_contain_text(re.compile(r"Reply: \d+/.* · White to roll"))
    expect(position(user)).to_have_value(re.compile(r"XGID=.....BD.B.*:1:00:"))


def test_the_same_seed_rolls_the_same_dice(visit):
    def first_roll():
        user.press("Roll")
        expect(status(user)).to_contain_text("White to play")
        roll = status(user).text_content()
        user.press("Undo")
        expect(status(user)).to_contain_text("White to roll")
        return roll

    user = visit(OPENING)
    roll = first_roll()
    user.page.reload()
    assert first_roll() == roll
    others = set()
    for seed in "234":
        user.page.get_by_label("Seed of the dice").fill(seed)
        others.add(first_roll())
    assert others - {roll}
    assert "dice=4" in user.page.url


@pytest.mark.parametrize("how", ["touch", "keyboard"])
def test_a_bear_off_by_touch_and_by_keyboard(visit, how):
    asked = OPENING | {"position": "XGID=--A--A------------------a-:0:0:1:52:0:0:0:0:10"}
    user = visit(asked, **(PHONE if how == "touch" else {}))
    for name in ("2/off", "5/off"):
        user.button(name).tap() if how == "touch" else user.button(name).press("Enter")
    expect(status(user)).to_contain_text("Game over: White has won")


def test_choosing_backgammon_opens_a_bear_off_with_an_exact_value(visit):
    user = visit(JUMP)
    expect(user.page.get_by_label("Seed of the dice")).to_be_hidden()
    with user.redrawing():
        user.page.get_by_role("combobox", name="Game").select_option("backgammon")
    user.press("Last step")
    expect(user.caption).to_contain_text("The value is 0.5")


@pytest.mark.parametrize("world", ["checkers", "backgammon"])
def test_learned_weights_go_to_the_games_page(visit, world):
    user = visit(path=link("learning", {"algorithm": "td", "world": world, "episodes": 4}), wait=False)
    expect(user.page.locator(".world .checker").first).to_be_visible()
    expect(user.page.get_by_text("TD-Gammon’s was a neural network")).to_be_visible(
        visible=world == "backgammon"
    )
    user.page.get_by_role("link", name="Search with these weights").click()
    expect(user.page.get_by_role("combobox", name="Game")).to_have_value(world)
    expect(user.page.locator("#weights input").first).to_have_value(re.compile(r"\d"))
    expect(user.page.locator(".node .checker").first).to_be_visible()


def test_the_computer_rolls_for_itself_when_it_starts(visit, replies):
    user = visit(OPENING)
    expect(status(user)).to_contain_text("White to roll")
    user.page.get_by_label("Computer plays").select_option("max")
    expect(status(user)).to_contain_text(re.compile("Reply: .* · Black to roll"))
    first = position(user).input_value()
    user.press("New game")
    expect(position(user)).not_to_have_value(first)
    expect(status(user)).to_contain_text(re.compile("Reply: .* · Black to roll"))


def test_a_seed_gives_the_same_game_after_new_as_from_a_link(visit):
    user, other = visit(OPENING), visit(path=f"{link('games', OPENING)}&dice=2")
    for each, name, words in (
        (user, "Roll", "play"),
        (user, "New game", "roll"),
        (user, "Roll", "play"),
        (other, "Roll", "play"),
    ):
        each.press(name)
        expect(status(each)).to_contain_text(f"White to {words}")
    assert status(user).text_content() == status(other).text_content()
    user.page.reload()
    seed = user.page.get_by_label("Seed of the dice")
    expect(seed).to_have_value("2")
    expect(seed).to_be_visible()
    user.press("Undo", times=2)
    expect(seed).to_have_value("")
