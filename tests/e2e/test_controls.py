"""Gamepads, rebound keys and the settings. The gamepads are a stand-in for the browser's own."""

import json
import signal

import pytest

from harness import share_of, wait_until

# In the order of the Gamepad API's standard layout.
BUTTONS = "A B X Y LB RB LT RT Select Start L3 R3 Up Down Left Right Home"
GAMEPADS = """
window.rumbles = [];
window.pads = [0, 1].map((index) => ({
  index, id: "Test pad", mapping: "standard", connected: true, axes: [0, 0, 0, 0],
  buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })),
  vibrationActuator: { playEffect: async () => rumbles.push(index) },
}));
navigator.getGamepads = () => pads;
"""


class Gamepad:
    def __init__(self, tab, index):
        self.page, self.index = tab.page, index

    def change(self, statement):
        """A gamepad is read once a frame, so this waits for one."""
        self.page.evaluate(f"pads[{self.index}].{statement}; new Promise(requestAnimationFrame)")

    def set(self, button, is_down):
        state = json.dumps({"pressed": is_down, "value": int(is_down)})
        self.change(f"buttons[{BUTTONS.split().index(button)}] = {state}")

    def press(self, buttons):
        for button in buttons.split():
            self.set(button, True)
            self.set(button, False)

    def tilt(self, x, y):
        self.change(f"axes = [{x}, {y}, 0, 0]")


def with_gamepads(tab, url, **options):
    page = tab(**options)
    page.page.add_init_script(GAMEPADS)
    page.open(url).sees("2 gamepads are connected.")
    return page, Gamepad(page, 0), Gamepad(page, 1)


def with_settings(folder, **settings):
    folder.mkdir()
    (folder / "settings.json").write_text(json.dumps({"version": 1, **settings}))
    return folder


def stored(folder):
    return json.loads((folder / "settings.json").read_text())


def test_two_gamepads_each_throw_for_their_own_seat_and_unplugging_pauses(server, tab):
    page, first, second = with_gamepads(tab, f"{server}/?play=burst&seats=human,human")

    def scores():
        return [text for text in page.texts() if text.startswith("Score")]

    def throw():
        second.set("RT", True)
        page.page.wait_for_timeout(1100)
        second.set("RT", False)
        return scores()[1] != "Score: 0"

    wait_until(throw, "a score")
    assert scores()[0] == "Score: 0"
    assert set(page.page.evaluate("rumbles")) == {1}
    page.looks_up_while_held(lambda: second.tilt(0, -1))
    second.tilt(0, 0)
    second.press("Select")
    page.sees("Player 2 wants to reset. Press R to agree.")
    first.press("B")
    page.sees("Player 2 wants to reset. Press Select to agree.")
    page.page.evaluate("pads[1] = null")
    page.sees("Paused")


def test_a_gamepad_wins_a_cake_level_and_types_a_name_in_the_settings(server, tab):
    page, pad, _ = with_gamepads(tab, f"{server}/?play=cake&level=0", size=(360, 640))
    pad.press("A")
    pad.tilt(-1, 0)
    pad.tilt(0, 0)
    pad.press("A")
    page.sees(r"Table 1 plate 3: \[1, 1, 1\]")
    pad.press("LB")
    page.sees("0 moves")
    pad.press("RB Left A Left A Right A Right A")
    page.sees("Next level")
    pad.press("A")
    page.sees("Level 2")

    pad.press("Start Up")
    page.sees("Paused")
    pad.press("Left A Down A Down LB A LB Right Right A A X B B")
    page.sees("Paused")
    players = json.loads(page.page.evaluate("localStorage['cubecade/players.json']"))
    assert [person["name"] for person in players["people"]] == ["Qe"]


def test_a_gamepad_plays_walker_and_its_dialogs(server, tab):
    page, pad, _ = with_gamepads(tab, f"{server}/?play=walker&level=0&seats=human,human")
    pad.press("X")
    page.sees("Pick a tile…")
    pad.press("B")
    page.stops_seeing("Pick a tile…")
    pad.press("Y")
    page.sees("Red's turn")
    pad.press("Select")
    page.sees("Resign")
    pad.press("Right A")
    page.sees("Give up")
    pad.press("Right A")
    page.sees("Which way is down.|Red resigned.")


def test_a_rebound_key_swaps_shows_in_the_hints_and_is_kept(window, tmp_path):
    folder = tmp_path / "mine"
    game = window("play", "burst", folder=folder, size=(480, 760))
    for label in ["Pause", "Settings", "Controls", "Change keys", "Space"]:
        game.press(label)
    game.sees("Press a key")
    game.key("r")
    game.sees("Reset had R, and now has Space.")
    game.key("n")
    game.sees("Sound off")
    game.kill()

    game = window("play", "burst", folder=folder)
    game.sees("Space resets the arena.")
    game.key("r")
    game.sees("Balls: 1")
    for label in ["Pause", "Unmute", "Settings", "Controls", "Change keys", "Reset all"]:
        game.press(label)
    game.sees("R resets the arena.")
    wait_until(lambda: stored(folder)["keys"] == {}, "the keys to be saved")
    assert not stored(folder)["is_muted"]


def test_one_click_charges_and_reduced_motion_holds_the_camera_still(window, tmp_path):
    comfort = {"clicks_to_charge": True, "reduces_motion": True}
    folder = with_settings(tmp_path / "mine", comfort=comfort, effects_volume=1e300)
    # A step down in quality would change the picture too.
    game = window("play", "burst", "--quality", "low", folder=folder)
    game.sees("Click to charge — click again to throw")

    def picture_with_crosshair_at(x, y):
        game.move(x, y)
        wait_until(lambda: game.picture().getpixel((x, y)) == (255, 255, 255), "the crosshair")
        return game.picture()

    before, after = picture_with_crosshair_at(280, 190), picture_with_crosshair_at(380, 150)
    horizon = (0, 140, 200, 260)
    assert before.crop(horizon) == after.crop(horizon)

    game.click(380, 150)
    meter = (356, 120, 404, 128)
    wait_until(lambda: share_of(game.picture().crop(meter), lambda r, g, b: r > 240) > 0.6, "it")
    assert game.find("Balls: 0")
    game.click(380, 150)
    game.sees("Balls: 1")


def test_the_hosts_handicap_counts_for_the_guest_and_both_see_it(window, tmp_path):
    host = window("host", "burst", folder=with_settings(tmp_path / "host", handicaps=[0, 3]))
    guest = window("join", host.link(), "--seat", "cpu", "--difficulty", "hard")
    guest.sees(r"Score: \d*[2468]00 \(\+100%\)")
    host.sees(r"CPU: \d*[2468]00 \(\+100%\)")
    guest.press("Pause")
    guest.sees(r"CPU: \+100% points")


def test_a_game_and_solo_picked_within_one_frame_start_that_game(window):
    game = window()
    places = [game.centre(label) for label in ["Cake Sort", "Solo"]]
    game.process.send_signal(signal.SIGSTOP)
    for place in places:
        game.click(*place)
    game.process.send_signal(signal.SIGCONT)
    game.sees("0 moves")


@pytest.mark.parametrize("touch", [True, False], ids=["finger", "mouse"])
def test_typing_reaches_the_pressed_field_however_slow_the_frames_are(server, tab, touch):
    page = tab(server, touch=touch)
    page.press("Join")
    code, address = page.centre("Room code or link"), page.centre("Optional")
    with page.frames_held() as draw:
        # In turn: no frame at all, one between the press and the typing, and one after it.
        for frames_before, frames_after, letters in [(0, 0, "aw"), (1, 0, "bx"), (0, 1, "cy")]:
            for field, letter in zip([code, address], letters, strict=True):
                page.click(*field)
                for _ in range(frames_before):
                    draw()
                page.type(letter)
                for _ in range(frames_after):
                    draw()
        draw()
        assert page.find("abc") and page.find("wxy"), page.texts()
        assert page.centre("abc")[1] < page.centre("wxy")[1]

        page.key("Shift+Tab")
        draw()
        page.type("d")
        draw()
        assert page.find("abcd") and page.find("wxy"), page.texts()
