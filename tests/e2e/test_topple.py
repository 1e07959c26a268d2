"""Cube Topple by touch, mouse and keys."""

import time

import pytest

from harness import HEADLESS, assert_same_match, share_of, wait_until

PHONE = {"size": (320, 560), "touch": True}
LOW = ["--quality", "low"]


def is_gem(red, green, blue):
    return red > 190 and green < 140 and blue > 140


def throw_by_touch(phone):
    phone.fingers("Start", phone.centre("Throw"))
    time.sleep(1.2)
    phone.fingers("End")


@pytest.mark.core
def test_a_finger_misses_restarts_and_wins_a_puzzle_whose_medal_outlasts_a_reload(server, tab):
    phone = tab(f"{server}/?quality=low", **PHONE)
    for label in [".*Topple", "Solo"]:
        phone.press(label)
    phone.sees("Gems: 1")
    wait_until(lambda: share_of(phone.picture(), is_gem) > 0.001, "the gem")
    throws = int(phone.sees(r"Throws: \d+")["text"].split()[1])

    def drag(start, end):
        for phase, points in [("Start", [start]), ("Move", [end]), ("End", [])]:
            phone.fingers(phase, *points)
            phone.next_frame()

    drag((160, 300), (260, 300))
    throw_by_touch(phone)
    phone.sees(f"Throws: {throws - 1}")
    phone.press("Restart")
    phone.sees(f"Throws: {throws}")
    drag((260, 300), (160, 300))
    throw_by_touch(phone)
    phone.sees("Gold!")

    phone.open(f"{server}/?play=topple&quality=low").sees(r"2\. .*")
    phone.press("Levels")
    phone.sees("Medal of 1: Gold")


def test_a_puzzle_is_resumed_after_a_kill_with_its_throw_spent(window):
    game = window("play", "topple", *LOW)
    throws = int(game.sees(r"Throws: \d+")["text"].split()[1])
    game.hold_key("d", 1.5)
    game.key("Space")
    game.sees(f"Throws: {throws - 1}")
    wait_until((game.folder / "topple.json").exists, "the save")
    game.kill()
    window("play", "topple", *LOW, folder=game.folder).sees(f"Throws: {throws - 1}")


def test_a_siege_of_four_with_a_browser_among_them(program, tab):
    options = ["--difficulty=hard", *HEADLESS]
    host = program("host", "topple", "--players", 4, "--ticks", 900, *options)
    page = tab(host.link() + "&seat=cpu&quality=low&json", size=(320, 200))
    guests = [program("join", host.link(), *options) for _ in range(2)]
    assert host.link()[-6:].startswith("CT")
    for guest in [page, *guests]:
        assert_same_match(guest.result(), host.result(), transport=None)
    assert len(host.result()["scores"]) == 4
