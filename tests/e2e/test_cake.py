"""Cake Sort, played by touch, mouse and keyboard in Chromium and in a native window."""

import json
import re
import subprocess

import pytest

from harness import BINARY, ROOT, share_of, wait_until

PHONE = (360, 640)
LEVELS = json.loads((ROOT / "levels/cake.json").read_text())
FIRST_LEVEL = [(0, 2), (1, 0), (2, 1)]
PLATE_KEYS = "1234567890"

# Notes each vibration, and each block of music, which alone is given a time to start.
SPIES = """
window.vibrations = [];
navigator.vibrate = (milliseconds) => vibrations.push(milliseconds);
window.blocks = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (time) {
  if (time) blocks.push(this.context);
  start.call(this, time);
};
"""


def solution(plates, folder, **rules):
    file = folder / "board.json"
    file.write_text(json.dumps({"plates": plates, **rules}))
    command = [BINARY, "solve", file, "--json", "--data-dir", folder]
    return json.loads(subprocess.check_output(command))["boards"][0]["moves"]


def plates_on(screen, table=1):
    found = [re.fullmatch(rf"Table {table} plate \d+: (.*)", text) for text in screen.texts()]
    return [json.loads(match[1]) for match in found if match]


def places(screen, table=1):
    screen.sees(f"Table {table} plate 1: .*")
    numbers = range(1, len(plates_on(screen, table)) + 1)
    return [screen.centre(f"Table {table} plate {number}: .*") for number in numbers]


def play(screen, moves, table=1):
    spots = places(screen, table)
    for move in moves:
        for plate in move:
            screen.click(*spots[plate])


def tap_within_one_frame(tab, points):
    """No frame is drawn, and so no tick is played, between any two of these taps."""
    tab.page.evaluate(
        """(points) => points.forEach(([clientX, clientY], identifier) => {
          const target = document.querySelector("#glcanvas");
          const changedTouches = [new Touch({ identifier, target, clientX, clientY })];
          for (const type of ["touchstart", "touchend"]) {
            target.dispatchEvent(new TouchEvent(type, { changedTouches, cancelable: true }));
          }
        })""",
        [list(point) for point in points],
    )


@pytest.mark.core
def test_a_phone_wins_by_touch_and_keeps_its_position_and_progress(server, tab, tmp_path):
    index = next(index for index, level in enumerate(LEVELS) if level["par"] >= 12)
    moves = solution(LEVELS[index]["plates"], tmp_path)
    phone = tab(size=PHONE, touch=True)
    phone.page.add_init_script(SPIES)
    phone.open(f"{server}/?play=cake&level={index}")
    spots = places(phone)
    tap_within_one_frame(phone, [spots[plate] for move in moves[:10] for plate in move])
    phone.sees("10 moves")
    position = plates_on(phone)

    phone.open(f"{server}/?play=cake")
    phone.sees("10 moves")
    assert plates_on(phone) == position
    assert phone.page.evaluate("blocks.length") == 0
    phone.press("Undo")
    phone.sees("9 moves")
    play(phone, moves[9:])
    phone.sees("3 of 3 stars")
    vibrations = phone.page.evaluate("vibrations")
    assert vibrations.count(10) == len(moves) - 9 and vibrations[-1] == 50
    music = "blocks.length > 40 && blocks.at(-1).state === 'running'"
    wait_until(lambda: phone.page.evaluate(music), "the music")
    phone.press("Next level")
    phone.sees(f"Level {index + 2}")
    phone.page.evaluate("blocks.length = 0")
    wait_until(lambda: phone.page.evaluate(music), "the music to go on")

    phone.page.reload()
    phone.sees(f"Level {index + 2}")
    phone.press("Menu")
    phone.press("Leaders")
    phone.press("Overall")
    phone.sees(r"1\. Player 1")
    phone.sees(r"\+0")


@pytest.mark.core
def test_a_phone_wins_the_first_special_of_each_rule_by_touch(server, tab, tmp_path):
    lessons = {
        120: "A saucer holds.*",
        123: "Uncover to see.*",
        126: "A lid lifts.*",
        129: "Four alike make a tart",
        132: "A painted plate.*",
        135: "Cakes leave in.*",
    }
    phone = tab(size=PHONE, touch=True)
    for index, lesson in lessons.items():
        level = dict(LEVELS[index])
        plates = level.pop("plates")
        phone.open(f"{server}/?play=cake&level={index}&quality=low")
        phone.sees(lesson)
        assert (plates_on(phone) == plates) != level.get("hidden", False)
        spots, moves = places(phone), solution(plates, tmp_path, **level)
        tap_within_one_frame(phone, [spots[plate] for move in moves[:-2] for plate in move])
        play(phone, moves[-2:])
        phone.sees("3 of 3 stars")
    phone.press("Next level")
    phone.sees("Special 17")
    assert not phone.find(lessons[135])


def test_the_third_win_offers_a_special_and_an_own_deal_has_an_id(window, tmp_path):
    game = window("play", "cake")
    for index, onward in enumerate(["Next level", "Next level", "New: play a special"]):
        game.sees(f"Level {index + 1}")
        play(game, solution(LEVELS[index]["plates"], tmp_path))
        game.press(onward)
    game.sees("Special 1")
    for label in ["Menu", "Deals", "Custom", "Small", "3 spare", "Lids", "Tarts", "Deal"]:
        game.press(label)
    game.sees("Own deal")
    assert len(plates_on(game)) == 10
    game.press("Menu")
    game.sees(r"This deal is S\d{6}-LTP3")


def test_a_dead_end_behind_face_down_slices_is_told_only_as_a_hint(window, tmp_path):
    game = window("play", "cake", "--level", 124)
    play(game, [(1, 4), (3, 5)])
    game.sees("2 moves")
    assert plates_on(game)[0] == [None, None, None, None, 0, 0]
    game.press("Hint")
    game.sees("No way on from here.*")
    assert not game.find("Dead end")
    for _ in range(2):
        game.press("Undo")
    game.sees("0 moves")
    assert plates_on(game)[1] == [None, None, None, None, 0, 5]
    play(game, solution(LEVELS[124]["plates"], tmp_path))
    game.sees("Moves .* · hinted")


def test_two_thumbs_race_on_one_phone_at_the_same_time(server, tab):
    phone = tab(f"{server}/?play=cake&level=0&seats=human,human", size=PHONE, touch=True)
    near, far = places(phone, 1), places(phone, 2)
    for plate in [0, 2]:
        phone.fingers("Start", near[plate], far[plate])
        phone.fingers("End")
    moved = [[0, 0, 0], [1, 1, 1, 0, 0, 0], [1, 1, 1]]
    wait_until(lambda: plates_on(phone, 1) == plates_on(phone, 2) == moved, "both moves")
    phone.fingers("Start", far[1])
    phone.fingers("Move", far[0])
    phone.fingers("End")
    play(phone, [(2, 1)], table=2)
    phone.sees("Player 2 wins the round")


@pytest.mark.core
def test_the_first_level_teaches_and_takes_drags_clicks_and_keys(window):
    game = window("play", "cake")
    game.sees("Pick a plate to lift its top slices")
    game.sees(r"Move plate \d to plate 3")
    # The frame has red velvet and blueberry in it.
    wait_until(lambda: share_of(game.picture(), lambda r, g, b: r - g > 150) > 0.01, "red")
    assert share_of(game.picture(), lambda r, g, b: b - r > 150) > 0.01
    spots = places(game)
    game.move(*spots[0])
    game.mouse_down()
    game.move(*spots[2])
    game.mouse_up()
    game.sees("1 move")
    play(game, [(1, 2), (1, 0)])
    game.sees("2 moves")
    for key, text in [("r", "0 moves"), ("z", "2 moves"), ("z", "1 move"), ("x", "2 moves")]:
        game.key(key)
        game.sees(text)
    for key in ["3", "ArrowLeft", "Space"]:
        game.key(key)
    game.sees("3 of 3 stars")
    game.sees("The best on this device")
    game.key("Enter")
    game.sees("Level 2")


def test_dead_ends_hints_and_names(window, tmp_path):
    plates = [[0, 1, 0, 1, 0, 1], [0, 1, 1, 1, 0, 0], []]
    file = tmp_path / "mine.json"
    file.write_text(json.dumps({"plates": plates}))
    game = window("play", "cake", "--levels", file)
    game.sees("par 9")
    play(game, [(0, 2)])
    game.sees("Dead end")
    game.press("Menu")
    game.press("Options")
    game.press("Keep quiet")
    game.stops_seeing("Dead end")
    game.press("Your name")
    game.type("Zoe")
    game.press("Save")
    game.sees("Playing as Zoe")
    game.press("Close")
    game.stops_seeing("Close")
    game.press("Undo")
    game.sees("0 moves")
    game.press("Hint")
    game.sees("Move plate 2 to plate 3")
    play(game, solution(plates, tmp_path))
    game.sees("Moves 9 · par 9 · .* · hinted")
    game.press("Menu")
    game.press("Leaders")
    game.sees(r"1\. Zoe")
    game.sees("Hinted")


def test_a_deals_id_gives_the_same_deal_in_a_window_and_a_browser(window, server, tab):
    game = window("play", "cake")
    game.press("Menu")
    game.press("Deals")
    game.press("Large")
    deal = game.sees(r"Deal L\d{6}")["text"]
    friend = tab(f"{server}/?play=cake")
    friend.press("Menu")
    friend.press("Deals")
    friend.press("Deal id")
    friend.type(deal.removeprefix("Deal ").lower())
    friend.sees(deal.removeprefix("Deal ").lower())
    friend.press("Play")
    friend.sees(deal)
    assert plates_on(friend) == plates_on(game) and len(plates_on(game)) == 12
    game.press("Menu")
    game.press("Daily deal")
    game.sees(r"Deal D\d{6}")


def test_two_at_one_keyboard_race_for_the_best_of_three(window, tmp_path):
    game = window("play", "cake", "--level", 0, "--seats", "human,human")
    game.sees("Player 2")
    # Going left wraps round, so this picks plates 1, 3, 2, 1, 3 and 2.
    for key in ["Enter", *["ArrowLeft", "Enter"] * 5]:
        game.key(key)
    game.sees("Player 2 wins the round")
    for title in ["Player 1 wins the round", "Player 1 wins the race!"]:
        game.press("Next round")
        game.stops_seeing("Next round")
        for move in solution(plates_on(game), tmp_path):
            for plate in move:
                game.key(PLATE_KEYS[plate])
        game.sees(title)
    game.sees("Player 1  2 : 1  Player 2")


def test_a_person_and_the_cpu_take_turns_at_one_table(window):
    game = window()
    for label in ["Cake Sort", "Two players", "Together"]:
        game.press(label)
    game.press("CPU")
    game.press("Start")
    game.sees("Your turn")
    play(game, [(0, 2)])
    game.sees("2 moves")
    play(game, [(2, 1)])
    game.sees("3 of 3 stars")
