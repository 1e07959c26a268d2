"""Cube Walker, played by mouse, by touch and by keys."""

import json
import math
import re
import time

import pytest

from harness import wait_until
from test_files import choose


def tile(face, u, v):
    return re.escape(f"Tile {face} ({u}, {v})")


def steady(screen, pattern):
    """Where something is, once the cube has stopped turning."""

    def place():
        before = screen.centre(pattern)
        time.sleep(0.5)
        after = screen.centre(pattern)
        return after if math.dist(before, after) < 1 else None

    return wait_until(place, f"{pattern!r} to come to rest")


def stands_on(screen, unit, spot):
    """An animal's middle is drawn straight above the tile that it stands on."""
    (x, y), (tile_x, tile_y) = screen.centre(unit), screen.centre(spot)
    return abs(x - tile_x) < 12 and 0 < tile_y - y < screen.sees(unit)["width"]


def level_file(folder, **fields):
    level = {
        "cubeSize": 5,
        "blueTeam": [{"meshType": "HEDGEY_WIZARD", "face": "+Y", "u": 0, "v": 0}],
        "redTeam": [{"meshType": "MEDICAT", "face": "-Y", "u": 0, "v": 0}],
        **fields,
    }
    (folder / "level.json").write_text(json.dumps(level))
    return folder / "level.json"


def test_clicks_win_level_0_in_a_browser_and_the_campaign_is_saved(server, tab):
    page = tab(f"{server}/?play=walker")
    page.sees("First Steps · round 1")
    page.move(*steady(page, "Red Mouse Wizard"))
    page.sees("Hit Mouse Wizard for 30.*")
    page.press("Red Mouse Wizard")
    page.press("End turn")
    page.sees("First Steps · round 2")
    page.move(0, 0)
    page.sees("Hedgey Wizard · 50/60 HP.*")

    page.open(f"{server}/?play=walker")
    page.sees("First Steps · round 2")
    # The mouse has had its turn, and may have run round the back.
    steady(page, "(Hidden|Red) Mouse Wizard")
    if page.find("Hidden Mouse Wizard"):
        page.press("Hidden Mouse Wizard")
    page.move(*steady(page, "Red Mouse Wizard"))
    page.sees("Knock out Mouse Wizard.*")
    page.press("Red Mouse Wizard")
    page.sees(re.escape("Which way is down?"))
    page.press("Skip")
    page.sees("Victory!")
    page.press("Next level")
    page.sees("Round the Bend · round 1")
    page.open(f"{server}/?play=walker")
    page.sees("Round the Bend · round 1")


def test_fingers_rotate_pinch_preview_and_give_an_order(server, tab):
    page = tab(f"{server}/?play=walker&level=1&seats=human,cpu", size=(360, 640), touch=True)
    near, far = tile("+Y", 1, 0), tile("+Y", -1, 0)

    def span():
        return math.dist(steady(page, near), page.centre(far))

    before = steady(page, near)
    page.fingers("Start", (150, 420))
    page.fingers("Move", (190, 430))
    page.fingers("End")
    wait_until(lambda: math.dist(page.centre(near), before) > 8, "the cube to turn")

    narrow = span()
    page.fingers("Start", (130, 400), (230, 400))
    page.fingers("Move", (110, 400), (250, 400))
    page.fingers("End")
    wait_until(lambda: span() > 1.25 * narrow, "the view to zoom in")

    goal = tile("+Y", 0, -1)
    page.press(goal)
    page.sees("Walk 1 step.*tap again")
    assert not stands_on(page, "Blue Hedgey Wizard", goal)
    page.press(goal)
    wait_until(lambda: stands_on(page, "Blue Hedgey Wizard", goal), "the wizard to arrive")


@pytest.mark.core
def test_keys_walk_over_an_edge_undo_and_end_the_turn(window, tmp_path):
    game = window("play", "walker", "--levels", level_file(tmp_path), "--seats", "human,human")
    steady(game, "Blue Hedgey Wizard")
    for key in ["s", "ArrowDown", "s", "d"]:
        game.key(key)
    wait_until(lambda: stands_on(game, "Blue Hedgey Wizard", tile("+Z", 1, 2)), "four steps")
    game.key("z")
    wait_until(lambda: stands_on(game, "Blue Hedgey Wizard", tile("+Y", 0, 0)), "the undo")
    game.key("Space")
    game.sees("Red's turn")
    game.sees("Card Medicat")


def test_a_double_click_creates_a_cube_and_the_merchant_sells_a_book(window, tmp_path):
    level = level_file(tmp_path, merchant={"face": "+Y", "u": 2, "v": 0}, coins=4)
    game = window("play", "walker", "--levels", level, "--seats", "human,cpu")
    game.move(*steady(game, tile("+Y", 0, -2)))
    game.on_display("xdotool", "click", "--repeat", 2, "--delay", 60, 1)
    game.sees("This unit has used its action")

    game.press(tile("+Y", 2, 0))
    game.press("Buy for 3")
    game.sees("1 coin")
    game.press("Done")
    game.stops_seeing("Done")
    game.move(0, 399)
    game.sees("Hedgey Wizard.*beam 35.*")

    game.press("Options")
    game.press("Resign")
    game.press("Give up")
    game.sees("Defeat")


def test_the_unfolded_map_takes_orders_for_a_whole_group(window, tmp_path):
    team = [{"meshType": "APE_TANK", "face": "+Y", "u": u, "v": 0} for u in (-1, 1)]
    level = level_file(tmp_path, blueTeam=team)
    game = window("play", "walker", "--levels", level, "--seats", "human,cpu")
    game.press("All")
    game.press("Map")
    game.move(*game.centre(re.escape("Map -Z (0, 0)")))
    game.sees("Gather here")
    game.press(re.escape("Map -Z (0, 0)"))
    game.key("Escape")
    goal = steady(game, tile("-Z", 0, 0))

    def gathered():
        units = [item for item in game.items() if re.fullmatch("Blue .*", item["text"])]
        gaps = [math.dist(goal, (unit["x"], unit["y"])) / unit["width"] for unit in units]
        return len(gaps) == 2 and max(gaps) < 3

    wait_until(gathered, "both to arrive")


def test_menus_push_a_cube_and_heal_a_friend(window, tmp_path):
    def unit(name, u, v):
        return {"meshType": name, "face": "+Y", "u": u, "v": v}

    level = level_file(
        tmp_path,
        blueTeam=[unit("BOARBARIAN", 0, 0), unit("MEDICAT", -2, -2)],
        redTeam=[unit("APE_TANK", 0, 1)],
        buildingCubes=[{"face": "+Y", "u": 1, "v": 0}],
    )
    game = window("play", "walker", "--levels", level, "--seats", "human,human")
    game.press("Actions")
    game.press("Push the cube")
    game.stops_seeing("Pick a tile…")
    game.press("End turn")
    game.sees("Ape Tank · .*")
    game.press("Actions")
    game.press("Hit Boarbarian for 35")
    game.stops_seeing("Pick a tile…")
    game.press("End turn")
    game.press("Card Medicat")
    game.sees("Medicat · .*")
    game.sees("85")
    game.click(*steady(game, "Blue Boarbarian"))
    game.sees("Select Boarbarian")
    game.press("Heal Boarbarian by 30")
    game.sees("115")


def test_a_right_click_lists_what_can_be_done_with_a_tile(window, tmp_path):
    game = window("play", "walker", "--levels", level_file(tmp_path), "--seats", "human,cpu")
    game.move(*steady(game, tile("+Y", 0, -2)))
    game.on_display("xdotool", "click", 3)
    game.sees("Walk 2 steps")
    game.press("Create a cube.*")
    game.stops_seeing("Create a cube.*")
    game.move(*steady(game, tile("+Y", 1, 0)))
    game.on_display("xdotool", "click", 3)
    game.sees("Walk 1 step")
    assert not game.find("Create a cube.*")


def test_holding_a_finger_on_a_tile_lists_what_can_be_done_there(server, tab):
    page = tab(f"{server}/?play=walker&level=1&seats=human,cpu", size=(360, 640), touch=True)
    goal = tile("+Y", 0, -1)
    page.fingers("Start", steady(page, goal))
    page.sees("Create a cube.*")
    page.fingers("End")
    assert not stands_on(page, "Blue Hedgey Wizard", goal)
    page.press("Walk 1 step")
    page.sees("Walk 1 step.*tap again")
    page.press("Walk 1 step")
    wait_until(lambda: stands_on(page, "Blue Hedgey Wizard", goal), "the wizard to arrive")


def test_fingers_push_an_enemy_off_the_merchant_and_win_three_medals(server, tab, tmp_path):
    def unit(name, u, v):
        return {"meshType": name, "face": "+Y", "u": u, "v": v}

    # The mouse has one line to the merchant, all on the top face, and can be pushed out of it.
    walls = [("+Y", 2, 1), ("+Y", 2, -1), ("+X", 0, 2), ("-X", 0, 2)]
    level = level_file(
        tmp_path,
        announces=True,
        goal={"type": "protect", "rounds": 1},
        sideGoals=[{"type": "unhurt"}, {"type": "noLosses"}],
        blueTeam=[unit("BOARBARIAN", -2, -2)],
        redTeam=[unit("MOUSE_WIZARD", -2, 0)],
        merchant={"face": "+Y", "u": 2, "v": 0},
        merchantHP=25,
        buildingCubes=[{"face": face, "u": u, "v": v} for face, u, v in walls],
    )
    page = tab(server, size=(360, 640), touch=True)
    page.press("Files")
    choose(page, "Open a level file", level)
    page.press("Solo")
    page.sees("-25 KO")
    steady(page, "Red Mouse Wizard")
    page.press("Red Mouse Wizard")
    for _ in range(2):
        page.press("Push Mouse Wizard.*")
    page.stops_seeing("-25 KO")
    page.sees("Boarbarian · .*")
    page.press("End turn")
    for medal in [1, 2, 3]:
        page.sees(f"Medal {medal}")


def test_the_map_opens_the_second_campaign_at_the_strength_that_is_picked(window, tmp_path):
    folder = tmp_path / "player"
    folder.mkdir()
    (folder / "walker.json").write_text('{"version": 1, "won": 6}')
    game = window(folder=folder)
    for label in ["Cube Walker", "Levels"]:
        game.press(label)
    game.sees("Market Day: 1 of 3 medals")
    for label in ["Second campaign", "Hard", "1"]:
        game.press(label)
    game.sees("Hard CPU")
    game.sees("Round 1 of .")


def test_one_tap_gives_an_order_in_real_time_and_a_frozen_clock_holds_it(server, tab):
    page = tab(f"{server}/?play=walker&mode=realtime&difficulty=easy", size=(360, 640), touch=True)
    page.press("Freeze")
    page.press("Card Boarbarian")
    goal, clock = tile("+Y", 0, 1), page.sees(r"\d:\d\d")["text"]
    steady(page, goal)
    page.press(goal)
    time.sleep(1.5)
    assert page.find(clock) and not stands_on(page, "Blue Boarbarian", goal)
    page.press("Go on")
    wait_until(lambda: stands_on(page, "Blue Boarbarian", goal), "the tank to arrive")


def test_two_steer_at_once_in_real_time_with_half_the_keys_each(window, tmp_path):
    enemy = {"meshType": "BOARBARIAN", "face": "-Y", "u": 0, "v": 0}
    level = level_file(tmp_path, redTeam=[enemy])
    game = window("play", "walker", "--levels", level, "--mode=realtime", "--seats=human,human")
    game.sees("2:59")
    before = [steady(game, unit) for unit in ["Blue Hedgey Wizard", "Red Boarbarian"]]
    for key in ["a", "ArrowRight"]:
        game.key(key)
    wait_until(lambda: game.centre("Blue Hedgey Wizard")[0] < before[0][0] - 10, "blue's step")
    wait_until(lambda: game.centre("Red Boarbarian")[0] > before[1][0] + 10, "red's step")
    for key in ["c", "period"]:
        game.key(key)
    game.sees("Red has 1")
