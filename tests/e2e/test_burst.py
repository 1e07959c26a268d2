"""Cube Burst by mouse, keys and touch, in a window and in a browser."""

import array
import os
import time

import pytest
from PIL import Image

from harness import share_of, wait_until

ROOMY = (900, 560)
SCORED = r"Score: [1-9]\d*00"


def is_green(red, green, blue):
    return green > 120 and red < 90 and blue < 90


def is_orange(red, green, blue):
    return red > 200 and 110 < green < 230 and blue < 90


@pytest.fixture(params=["native", "browser"])
def launch(request):
    """Opens the menu, or starts `game`."""

    def launch(game=None, size=(640, 400), **options):
        if request.param == "native":
            arguments = ["play", game] if game else []
            return request.getfixturevalue("window")(*arguments, size=size, **options)
        url = request.getfixturevalue("server") + (f"/?play={game}" if game else "/")
        return request.getfixturevalue("tab")(url, size=size)

    launch.is_native = request.param == "native"
    return launch


@pytest.mark.core
def test_the_hud_has_its_texts_and_the_mouse_plays(launch):
    game = launch("burst", size=ROOMY)
    game.sees("Score: 0")
    assert set(game.texts()) >= {
        "Cube Burst",
        "Balls: 0",
        "Charge",
        "Hold click to charge — release to throw",
        "R resets the arena.",
        "Cube Texture",
        "Floor Texture",
        "Tip: seamless images work best.",
    }
    wait_until(lambda: share_of(game.picture(), is_orange) > 0.02, "the cubes")
    picture = game.picture()
    assert picture.getpixel((450, 280)) == (255, 255, 255), "the crosshair"
    red, green, blue = picture.getpixel((600, 5))
    assert 130 < red < green < blue, "the sky"
    red, green, blue = picture.getpixel((400, 540))
    assert red < green < blue < 170, "the floor"

    game.click(450, 280)
    game.sees("Balls: 1")
    game.throw_until_it_scores()
    game.key("r")
    game.sees("Score: 0")
    game.sees("Balls: 0")


def test_the_keyboard_alone_plays_pauses_and_leaves(launch):
    game = launch()
    game.sees("Solo")
    game.key("Enter")
    game.sees("Score: 0")

    def held_ball_is(is_color):
        wait_until(
            lambda: share_of(game.picture().crop((320, 260, 520, 340)), is_color) > 0.01, "it"
        )

    game.key("2")
    held_ball_is(lambda red, green, blue: red < 90 and green > 170 and blue > 150)
    game.key("3")
    held_ball_is(lambda red, green, blue: red > 210 and green > 190 and blue < 110)
    game.key("1")
    held_ball_is(lambda red, green, blue: red > 210 and green < 120 and blue < 120)

    wait_until(lambda: game.hold_key("Space", 1.2) or game.find(SCORED), "a score")
    game.looks_up_while_held(lambda: game.key_down("ArrowUp"))
    game.key_up("ArrowUp")
    game.key("Escape")
    game.sees("Controls")
    for key in ["ArrowDown", "ArrowDown", "Enter"]:
        game.key(key)
    game.sees("Solo")


def test_the_volume_is_remembered(window, tmp_path):
    game = window("play", "burst", folder=tmp_path / "mine")
    for label in ["Pause", "Settings", "Sound"]:
        game.press(label)
    x, y = game.centre("80%")
    game.click(x - 30, y)
    game.sees("100%")
    wait_until((tmp_path / "mine/settings.json").exists, "the settings")
    game.kill()
    game = window("play", "burst", folder=tmp_path / "mine")
    for label in ["Pause", "Settings", "Sound"]:
        game.press(label)
    game.sees("100%")


def test_two_share_a_keyboard_and_must_agree_to_reset(launch):
    game = launch()
    game.press("Two players")
    game.press("Start")
    game.sees("Arrows to aim")

    def scores():
        return [text for text in game.texts() if text.startswith("Score")]

    wait_until(lambda: game.hold_key("Enter", 1.2) or game.find(SCORED), "a score")
    assert scores()[0] == "Score: 0"
    game.looks_up_while_held(lambda: game.key_down("ArrowUp"))
    game.key_up("ArrowUp")
    game.key("r")
    game.sees("Player 1 wants to reset. Press Backspace to agree.")
    game.key("Backspace")
    wait_until(lambda: scores() == ["Score: 0"] * 2, "the reset")


def test_a_cpu_takes_a_seat_from_the_menu(window):
    game = window()
    game.press("Two players")
    game.press("CPU")
    game.press("Hard")
    game.press("Start")
    game.sees(r"CPU: [1-9]\d*00")


def test_a_phone_plays_by_touch(tab, server):
    game = tab(f"{server}/", size=(360, 640), touch=True)
    game.press("Solo")
    throw = game.centre("Throw")
    game.fingers("Start", (180, 400))
    game.fingers("Move", (180, 340))
    game.fingers("End")

    def hold_throw():
        game.fingers("Start", throw)
        time.sleep(1.2)
        game.fingers("End")

    game.press("Yellow")
    wait_until(lambda: hold_throw() or game.find(SCORED), "a score")
    game.press("Reset")
    game.sees("Score: 0")
    game.press("Textures")
    game.sees("Floor Texture")


def test_textures_are_replaced_and_bad_files_change_nothing(launch, tmp_path):
    # Natively the dialog is another program. This one answers with the file named in `answer`.
    answer, zenity = tmp_path / "answer", tmp_path / "zenity"
    zenity.write_text(f"#!/bin/sh\nsleep 0.5\ncat {answer}\n")
    zenity.chmod(0o755)
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
    game = launch("burst", size=ROOMY, env=env)

    def pick(label, name):
        if launch.is_native:
            answer.write_text(f"{tmp_path / name}\n")
            return game.press(label)
        with game.page.expect_file_chooser() as chooser:
            game.press(label)
        chooser.value.set_files(tmp_path / name)

    def green_share():
        return share_of(game.picture(), is_green)

    Image.new("RGB", (300, 200), "lime").save(tmp_path / "green.png")
    Image.new("RGB", (64, 64), "lime").save(tmp_path / "green.jpg")
    Image.new("RGB", (8193, 2)).save(tmp_path / "wide.png")
    (tmp_path / "notes.png").write_text("not a picture")
    (tmp_path / "huge.png").write_bytes(bytes(32 * 2**20 + 1))

    pick("Cube Texture", "green.png")
    wait_until(lambda: green_share() > 0.02, "green cubes")
    for name, cause in [("notes", "not a PNG or JPEG"), ("wide", "8193 by 2"), ("huge", "32 MB")]:
        pick("Cube Texture", f"{name}.png")
        game.sees(f"Cannot use {name}.png: .*{cause}.*")
    assert 0.01 < green_share() < 0.15
    pick("Floor Texture", "green.jpg")
    wait_until(lambda: green_share() > 0.2, "a green floor")


def test_a_replay_ends_in_a_screenshot_and_no_sound_card_costs_one_line(program, window, tmp_path):
    record, picture = tmp_path / "match", tmp_path / "last.png"
    played = program("play", "burst", "--headless", "--ticks", 200, "--record", record, "--json")
    expected = played.result()
    env = {"ALSA_CONFIG_PATH": "/dev/null"}
    watched = window("replay", record, "--screenshot", picture, "--json", env=env)
    assert watched.result() == expected
    assert watched.errors == ["No sound device was found, so Cubecade is silent.\n"]
    with Image.open(picture) as frame:
        assert (frame.size, frame.mode) == ((640, 400), "RGB")
        assert share_of(frame, is_orange) > 0.01


def test_a_throw_is_heard_natively(window, tmp_path):
    # ALSA writes into a reader that takes the sound at its real speed.
    heard, config, reader = tmp_path / "heard", tmp_path / "alsa.conf", tmp_path / "reader"
    reader.write_text(f"#!/bin/sh\nwhile head -c 8820 >>{heard}; do sleep 0.05; done\n")
    reader.chmod(0o755)
    config.write_text(
        f'pcm.default {{ type file; slave.pcm {{ type null }}; file "|timeout 60 {reader}" }}'
    )
    folder = tmp_path / "no-music"
    folder.mkdir()
    (folder / "settings.json").write_text('{"version": 1, "music_volume": 0}')
    game = window("play", "burst", folder=folder, env={"ALSA_CONFIG_PATH": str(config)})

    def peak():
        data = heard.read_bytes() if heard.exists() else b""
        return max(array.array("h", data[: len(data) // 2 * 2]), default=-1)

    wait_until(lambda: peak() == 0, "silence")
    game.hold_key("Space", 1)
    wait_until(lambda: peak() > 1000, "a sound")
    assert game.errors == []


def test_a_throw_is_heard_in_the_browser(tab, server):
    game = tab()
    game.listen()
    # Drops the music, which alone is given a time to start.
    game.page.add_init_script("""const start = AudioBufferSourceNode.prototype.start;
      AudioBufferSourceNode.prototype.start = function (time) { if (!time) start.call(this); };""")
    game.open(f"{server}/?play=burst").sees("Score: 0")
    game.hold_key("Space", 1)
    wait_until(lambda: game.loudest() > 0.02, "a sound")
