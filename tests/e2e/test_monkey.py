"""Random clicks, keys and resizes from every screen, with the layout of every frame checked.

MONKEY_STEPS and MONKEY_SEED vary it.
"""

import os
import random
import time

import pytest

from harness import ROOT

STEPS = int(os.environ.get("MONKEY_STEPS", "50"))
SEED = os.environ.get("MONKEY_SEED", "0")
LARGEST = (640, 640)
PHONES = [(360, 640), (375, 553), (640, 360), (560, 360), (640, 400)]
SIZES = [*PHONES, (480, 320), (640, 640), (90, 600), (600, 60), (8, 8)]
OPTIONS = ["--quality", "low", "--check-layout"]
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
    "picker": ([], ["Host", "Same network", "Games", "Cube Walker"]),
    "picker-switch": ([], ["Host", "Same network", "Games", "Cube Walker", "Cake Sort"]),
    "seats": ([], ["Cake Sort", "Two players"]),
    "seats-three": ([], ["Two players", "More players"]),
    "viewer": (["replay", REPLAY], []),
    "burst": (["play", "burst", "--seats", "human,human"], []),
    "burst-four": (["play", "burst", "--seats", "human,human,human,cpu"], []),
    "cake-eight": (["play", "cake", "--seats", "human" + ",cpu" * 7], []),
    "cake-five": (["play", "cake", "--seats", "human" + ",human" * 4], []),
    "cake": (["play", "cake"], []),
    "cake-menu": (["play", "cake"], ["Menu"]),
    "cake-race": (["play", "cake", "--seats", "human,cpu"], []),
    "cake-deals": (["play", "cake"], ["Menu", "Deals"]),
    "cake-gallery": (["play", "cake"], ["Menu", "Gallery"]),
    "cake-custom": (["play", "cake"], ["Menu", "Deals", "Custom"]),
    "cake-specials": (["play", "cake", "--level", 191], ["Menu"]),
    "cake-every-rule": (["play", "cake", "--level", 191, "--seats", "human,cpu"], []),
    "walker": (["play", "walker", "--level", 3], []),
    "walker-levels": (["play", "walker"], ["Levels"]),
    "walker-map": ([], ["Cube Walker", "Levels", "Second campaign"]),
    "walker-upgrades": ([], ["Cube Walker", "Levels", "Second campaign", "Upgrades"]),
    "walker-seats": ([], ["Cube Walker", "Two players"]),
    "walker-goals": (["play", "walker", "--level", 27], ["Actions"]),
    "walker-draft": (["play", "walker", "--draft", "--level", 15], []),
    "walker-realtime": (["play", "walker", "--mode", "realtime", "--level", 15], []),
    "walker-four": (
        ["play", "walker", "--mode", "realtime", "--seats", "human" + ",human" * 3],
        [],
    ),
    "walker-actions": (["play", "walker", "--level", 8], ["Actions"]),
    "topple": (["play", "topple", "--level", 25], []),
    "topple-castles": (["play", "topple", "--level", 40], ["Levels"]),
    "topple-siege": (["play", "topple", "--seats", "human,human,cpu"], []),
}


def resize(game, size):
    game.do_to_window("windowsize", *size)


def try_every_phone(game):
    for size in [*PHONES, LARGEST]:
        resize(game, size)
        game.next_frame()
        game.next_frame()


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
    try_every_phone(game)
    assert game.process.poll() in (None, 0) and "panicked" not in "".join(game.errors), game.errors
    faults = "".join(line for line in game.errors if line.startswith("Layout"))
    assert not faults, faults


@pytest.mark.parametrize("start", STARTS)
def test_no_screen_minds_a_monkey(window, start):
    command, presses = STARTS[start]
    game = window(*command, *OPTIONS, size=LARGEST)
    for label in presses:
        game.press(label)
    try_every_phone(game)
    meddle(game, random.Random(f"{start} {SEED}"))
    assert_well(game)


@pytest.mark.parametrize("key", ["burst", "cake", "walker", "topple"])
def test_no_online_match_minds_a_monkey(program, window, server, key):
    host = program("host", key, "--headless", "--server", server, "--ticks", 100_000)
    game = window("join", host.link(), *OPTIONS, size=LARGEST)
    game.sees(r".*\d+ ms")
    meddle(game, random.Random(f"{key} {SEED}"))
    assert_well(game)
    assert "panicked" not in "".join(host.errors)


def test_no_screen_of_a_full_room_minds_a_monkey(program, window):
    game = window(*OPTIONS, size=LARGEST)
    for label in ["Host", "Same network"]:
        game.press(label)
    for number in range(7):
        program(
            "join", game.link(), "--name", f"Maximiliana Wu {number}", "--headless", "--matches", 9
        )
    game.sees("What is your name.*")
    for labels, then in [
        (["That's me"], "7 of 7 friends ready"),
        (["Games", "1 arena", "Done", "Start"], ".* the arena"),
        ([], "Podium"),
        (["Podium"], "Play on"),
        (["Play on", "Maximiliana Wu 3"], "Remove from the room"),
        (["Remove from the room", "Say"], "Mute everyone"),
    ]:
        try_every_phone(game)
        for label in labels:
            game.press(label)
        game.sees(then)
    try_every_phone(game)
    meddle(game, random.Random(f"room {SEED}"))
    assert_well(game)
