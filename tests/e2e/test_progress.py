"""What only a screen can show about progress. src/app/progress tests the rest."""

import json
import shutil
import time

import pytest

from harness import ROOT, wait_until
from test_cake import FIRST_LEVEL, PHONE, plates_on, play, solution
from test_files import HALVES, choose, move
from test_walker import level_file, steady

RELEASED = ROOT / "tests/stored/released"


def stored(page, name):
    return json.loads(page.page.evaluate(f"localStorage['cubecade/{name}.json'] ?? 'null'"))


def back(page):
    page.page.evaluate("history.back()")


def shows_what_the_release_left(screen):
    for label in ["Cake Sort", "Solo"]:
        screen.press(label)
    screen.sees("Level 4")
    screen.sees("2 moves")
    for label in ["Pause", "Leave", "Cube Walker", "Solo"]:
        screen.press(label)
    screen.sees("Round the Bend · round 2")
    # Hard was picked during this battle.
    screen.sees("Normal CPU")
    for label in ["Pause", "Restart", "Start over"]:
        screen.press(label)
    screen.sees("Hard CPU")
    for label in ["Pause", "Leave", "Replays", "Only favourites"]:
        screen.press(label)
    screen.sees("Let go")
    for label in ["Back", "Zoe"]:
        screen.press(label)
    for text in ["3 wins", "Max", "1 win"]:
        screen.sees(text)


@pytest.mark.core
def test_a_released_data_folder_opens_whole(window, tmp_path):
    folder = shutil.copytree(RELEASED / "desktop", tmp_path / "data")
    shows_what_the_release_left(window(folder=folder))
    tickets = [
        json.loads((it / "tickets.json").read_text()) for it in [folder, RELEASED / "desktop"]
    ]
    assert tickets[0] == tickets[1]


@pytest.mark.core
def test_a_released_browser_storage_opens_whole(server, tab):
    page = tab(f"{server}/manifest.json")
    items = json.loads((RELEASED / "browser.json").read_text())
    page.page.evaluate("(items) => void Object.assign(localStorage, items)", items)
    shows_what_the_release_left(page.open(server))


@pytest.mark.core
def test_games_that_were_left_are_marked_and_resumed(window, tmp_path):
    game = window("play", "cake", "--level", 3, folder=tmp_path / "data")
    play(game, solution(plates_on(game.seeing("0 moves")), tmp_path)[:2])
    game.sees("2 moves")
    for label in ["Menu", "Deals", "Daily deal"]:
        game.press(label)
    daily = game.sees(r"Deal D\d{6}")["text"]
    empty = 1 + plates_on(game).index([])
    move(game, 1, empty)
    game.sees("1 move")
    for label in ["Menu", "Deals", "Daily deal"]:
        game.press(label)
    game.stops_seeing("Close")
    assert game.find(daily) and game.find("1 move")
    game.kill()

    game = window("play", "cake", folder=game.folder)
    game.sees(daily)
    game.sees("1 move")
    game.press("Menu")
    game.press("Levels")
    game.sees("Unfinished: 4")
    game.press("4")
    game.sees("Level 4")
    game.sees("2 moves")


@pytest.mark.core
def test_two_tabs_keep_each_others_positions_and_show_each_others_wins(server, tab):
    older = tab(f"{server}/?play=cake&level=0")
    older.sees("0 moves")
    newer = older.another().open(f"{server}/?play=cake&level=1")
    move(newer, 1, 1 + plates_on(newer.seeing("0 moves")).index([]))
    newer.sees("1 move")
    play(older, FIRST_LEVEL)
    older.sees("3 of 3 stars")
    newer.press("Menu")
    newer.sees("Stars of 1: 3")
    older.open(f"{server}/?play=cake").sees("Level 2")
    older.sees("1 move")


@pytest.mark.core
def test_the_browsers_back_goes_one_screen_back_and_a_typed_name_is_kept(server, tab):
    page = tab(server, size=PHONE, touch=True)
    page.press("Settings")
    page.press("What friends see")
    page.type("Noor")
    page.sees("Noor")
    # Nothing has ended the typing.
    wait_until(lambda: stored(page, "players")["people"][0]["name"] == "Noor", "the name")
    back(page)
    page.sees("Solo")
    page.sees("Noor")
    for label in ["Cake Sort", "Solo", "Menu"]:
        page.press(label)
    page.sees("Close")
    back(page)
    page.stops_seeing("Close")
    assert not page.find("Paused")
    back(page)
    page.sees("Paused")
    back(page)
    page.sees("Solo")
    wait_until(lambda: not page.page.evaluate("history.state?.depth"), "Back to leave the site")


def test_a_full_browser_gives_up_replays_for_progress_and_offers_an_export(server, tab):
    page = tab(f"{server}/manifest.json")
    replay = next(
        text
        for key, text in json.loads((RELEASED / "browser.json").read_text()).items()
        if key.endswith(".cubecade")
    )
    page.open(f"{server}/?play=cake&level=0").sees("0 moves")
    page.page.evaluate(
        """(replay) => {
          const fill = (key, text) => {
            try {
              for (let n = 1000; ; n++) localStorage[key(n)] = text;
            } catch {}
          };
          const name = (n) => `cubecade/replays/170000000${n}-00000000-0000.cubecade`;
          fill(name, replay.padEnd(100_000, "A"));
          for (const size of [1000, 1]) fill((n) => `other-${size}-${n}`, "x".repeat(size));
        }""",
        replay.rstrip("="),
    )
    page.page.reload()
    play(page, FIRST_LEVEL)
    page.sees("3 of 3 stars")
    assert not page.find("Nothing can be saved.*")

    # A plain http address cannot ask for its storage to be kept.
    page.open(server).sees("This browser may erase your progress.*")
    with page.page.expect_download() as download:
        page.press("Export")
    assert download.value.suggested_filename == "cubecade-progress.json"
    page.stops_seeing("This browser may erase.*")
    page.open(f"{server}/?play=cake").sees("Level 2")


def test_a_browser_that_agrees_to_keep_the_storage_offers_no_export(server, tab):
    page = tab()
    page.page.add_init_script("navigator.storage = { persist: async () => (window.asked = true) }")
    play(page.open(f"{server}/?play=cake&level=0"), FIRST_LEVEL)
    for label in ["3 of 3 stars", "Pause", "Leave"]:
        page.press(label)
    page.sees("Solo")
    assert page.page.evaluate("window.asked") and not page.find("This browser may erase.*")


def test_a_files_levels_come_back_by_name_with_their_own_stars(server, tab, tmp_path):
    file = tmp_path / "party.json"
    turned = [HALVES[2], HALVES[0], HALVES[1]]
    file.write_text(
        json.dumps([{"name": "Tea", "plates": HALVES}, {"name": "Pie", "plates": turned}])
    )
    page = tab(server)
    page.press("Files")
    choose(page, "Open a level file", file)
    for label in [r"1\. Tea", "Solo"]:
        page.press(label)
    play(page, solution(HALVES, tmp_path))
    page.press("Next level")
    page.sees("Pie")
    move(page, 2, 1)
    page.sees("1 move")
    page.open(f"{server}/?play=cake").sees("Pie")
    page.sees("1 move")
    page.press("Menu")
    page.sees("Stars of .*Tea: 3")
    page.sees("Unfinished: .*Pie")


@pytest.mark.core
def test_a_second_click_ends_no_second_turn_and_resigns_no_battle(window, tmp_path):
    game = window("play", "walker", "--levels", level_file(tmp_path), "--seats", "human,human")
    game.move(*steady(game, "End turn"))
    game.on_display("xdotool", "click", "--repeat", 2, "--delay", 250, 1)
    game.sees("Red's turn")
    time.sleep(2)
    assert game.find(".* · round 1") and game.find("Red's turn")

    game.press("Options")
    place = game.centre("Resign")
    game.press("Resign")
    game.sees("Give up")
    game.click(*place)
    game.next_frame()
    game.next_frame()
    assert not game.find(".* resigned.")


def test_a_one_level_file_names_its_level_when_won(window, tmp_path):
    level = level_file(
        tmp_path,
        name="Orchard",
        blueTeam=[{"meshType": "APE_TANK", "face": "+Y", "u": 0, "v": 0}],
        redTeam=[{"meshType": "MOUSE_WIZARD", "face": "+Y", "u": 1, "v": 0, "maxHP": 1}],
    )
    game = window("play", "walker", "--levels", level)
    steady(game, "Red Mouse Wizard")
    game.press("Red Mouse Wizard")
    game.sees("Victory!")
    game.sees("Orchard is won in round 1.")


def test_a_second_click_deletes_no_replay(window, tmp_path):
    folder = shutil.copytree(RELEASED / "desktop", tmp_path / "data")
    game = window(folder=folder)
    for label in ["Replays", "Only favourites", "More"]:
        game.press(label)
    before, place = sorted((folder / "replays").iterdir()), game.centre("Delete")
    game.press("Delete")
    game.sees("Delete it for good")
    game.click(*place)
    game.next_frame()
    game.key("Escape")
    game.stops_seeing("Delete it for good")
    game.kill()
    assert sorted((folder / "replays").iterdir()) == before


def test_a_watched_campaign_win_leads_back_to_the_list(window, tmp_path):
    game = window(folder=shutil.copytree(RELEASED / "desktop", tmp_path / "data"))
    for label in ["Replays", "Player 1 won.*", "Hold"]:
        game.press(label)
    game.key("End")
    game.press("Skip")
    game.sees("Victory!|Blue wins!")
    assert not game.find("Next level|Play again")
    game.press("Leave")
    game.sees("Only favourites")
