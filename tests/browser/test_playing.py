"""The game so far changes only by the user's actions, and by the one reply to each move."""

import re

from playwright.sync_api import expect

from plystep import run
from plystep_harness.browser import link

START = {"algorithm": "alphabeta", "game": "connect4", "position": "17", "depth": 2, "iterations": 3}


def against_the_computer(visit):
    user = visit(path=link("games", START) + "&opponent=min")
    return user, user.page.get_by_role("textbox", name="Position")


def answered(position):
    return position + run(**START | {"position": position}).result.move


def test_a_reply_stays_through_another_algorithm_a_reload_and_undo(visit, replies):
    user, box = against_the_computer(visit)
    first = answered("171")
    user.press("Play column 1")
    expect(box).to_have_value(first)
    other = run(algorithm="mcts", game="connect4", position="171", iterations=3).result.move
    assert other != first[-1]
    user.page.get_by_role("radio", name="MCTS").check(force=True)
    expect(user.page.get_by_text(f"Reply: {first[-1]} (this search would play {other})")).to_be_visible()
    expect(box).to_have_value(first)
    user.press("Play column 2")
    expect(box).to_have_value(re.compile(rf"^{first}2\d$"))
    user.page.reload()
    user.press("Undo")
    expect(box).to_have_value(first)
    user.press("Undo")
    expect(box).to_have_value("17")
    expect(user.button("Undo")).to_be_disabled()


def test_a_double_click_plays_one_move(visit, replies):
    user = visit(START)
    box = user.page.get_by_role("textbox", name="Position")
    user.button("Play column 3").dblclick(delay=60)
    user.press("Play column 5")
    expect(box).to_have_value("1735")


def test_an_example_opens_as_it_is_and_the_game_can_be_brought_back(visit, replies):
    user, box = against_the_computer(visit)
    user.page.get_by_label("Computer plays").select_option("Blue")
    expect(box).to_have_value(answered("17"))
    with user.redrawing():
        user.page.get_by_label("Example").select_option("Connect Four: an evaluation")
    expect(user.button("Play column 1")).to_be_enabled()
    expect(box).to_have_value("4453")
    user.press("Bring back what I had")
    expect(box).to_have_value(answered("17"))


def test_keyboard_play_keeps_the_focus_and_undoes_a_whole_turn(visit, replies):
    user, box = against_the_computer(visit)
    column = user.button("Play column 2")
    column.focus()
    for position in (answered("172"), answered(answered("172") + "2")):
        expect(column).to_be_enabled()
        user.key("Enter")
        expect(box).to_have_value(position)
        expect(column).to_be_focused()
    user.key("Control+z")
    expect(box).to_have_value(answered("172"))


def test_a_move_with_no_answer_says_so_and_can_be_tried_again_or_given_up(visit):
    user, box = against_the_computer(visit)
    expect(user.button("Play column 1")).to_be_enabled()
    with user.unanswered("positions"):
        user.press("Play column 7")
        expect(user.error).to_contain_text("did not answer")
        user.press("Undo")
        expect(user.error).to_have_count(0)
    with user.unanswered("traces"):
        user.press("Play column 1")
        expect(user.error).to_contain_text("did not answer")
    user.press("Try again")
    expect(box).to_have_value(answered("171"))


def test_a_weight_keeps_the_step_and_its_box_follows_back(visit, replies):
    user = visit(START, step=5)
    user.page.get_by_text("more options").click()
    centre = user.page.get_by_label("centre")
    with user.redrawing():
        centre.fill("7")
    assert user.step == 5
    user.page.go_back()
    expect(centre).to_have_value("")


def test_a_weights_error_is_in_view(visit):
    user = visit(START)
    user.page.get_by_text("more options").click()
    user.page.get_by_label("centre").fill("many")
    expect(user.error).to_be_in_viewport(ratio=0.95)
