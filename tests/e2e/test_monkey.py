"""Random clicks, keys and resizes from every screen. MONKEY_STEPS and MONKEY_SEED vary it."""

import os
import random
import time

import pytest

from harness import ROOT

STEPS = int(os.environ.get("MONKEY_STEPS", "50"))
SEED = os.environ.get("MONKEY_SEED", "0")
LARGEST = (640, 640)
SIZES = [(360, 640), (640, 360), (480, 320), (640, 640), (90, 600), (600, 60), (8, 8)]
KEYS = [
    *["Escape", "Enter", "Space", "Tab", "Backspace", "Delete", "Home", "End", "Prior", "Next"],
    *["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "F3", "comma", "period", "eacute"],
    *"wasdqerzyhtmfx123890",
]
REPLAY = ROOT / "tests/replays/walker-03.cubecade"

# The command, and then what to press.
STARTS = {
    "menu": ([], []),
    "settings": ([], ["Settings"]),
    "keys": ([], ["Settings", "Controls", "Change keys"]),
    "players": ([], ["Player 1"]),
    "files": ([], ["Files"]),
    "replays": ([], ["Replays"]),
    "join": ([], ["Join"]),
    "hosting": ([], ["Host"]),
    "lobby": ([], ["Host", "Same network"]),
    "seats": ([], ["Cake Sort", "Two players"]),
    "viewer": (["replay", REPLAY], []),
    "burst": (["play", "burst", "--seats", "human,human"], []),
    "cake": (["play", "cake"], []),
    "cake-menu": (["play", "cake"], ["Menu"]),
    "cake-race": (["play", "cake", "--seats", "human,cpu"], []),
    "walker": (["play", "walker", "--level", 3], []),
}


def resize(game, size):
    game.on_display("xdotool", "search", "--name", "^Cubecade$", "windowsize", *size, check=False)


def meddle(game, rng):
    size = LARGEST
    for _ in range(STEPS):
        point = [rng.randrange(length) for length in size]
        # Drawn in any case, so that the seed alone fixes the series.
        share, key, new_size = rng.random(), rng.choice(KEYS), rng.choice(SIZES)
        kind = rng.choices(["label", "click", "key", "drag", "button", "size"], [8, 2, 8, 1, 1, 2])[
            0
        ]
        if kind == "label" and (items := game.items()):
            item = items[int(share * len(items))]
            x, y = item["x"] + item["width"] / 2, item["y"] + item["height"] / 2
            game.click(max(x, 0), max(y, 0))
        elif kind == "click":
            game.click(*point)
        elif kind == "key":
            game.key(key)
        elif kind == "drag":
            game.mouse_down()
            game.move(*point)
            game.mouse_up()
        elif kind == "button":
            game.on_display("xdotool", "click", 2 + int(share * 4))
        elif kind == "size":
            size = new_size
            resize(game, size)
        time.sleep(0.03)


def assert_well(game):
    resize(game, LARGEST)
    game.next_frame()
    assert game.process.poll() in (None, 0) and "panicked" not in "".join(game.errors), game.errors


@pytest.mark.parametrize("start", STARTS)
def test_no_screen_minds_a_monkey(window, start):
    command, presses = STARTS[start]
    game = window(*command, "--quality", "low", size=LARGEST)
    for label in presses:
        game.press(label)
    meddle(game, random.Random(f"{start} {SEED}"))
    assert_well(game)


@pytest.mark.parametrize("key", ["burst", "cake", "walker"])
def test_no_online_match_minds_a_monkey(program, window, server, key):
    host = program("host", key, "--headless", "--server", server, "--ticks", 100_000)
    game = window("join", host.link(), "--quality", "low", size=LARGEST)
    game.sees(r".*\d+ ms")
    meddle(game, random.Random(f"{key} {SEED}"))
    assert_well(game)
    assert "panicked" not in "".join(host.errors)
