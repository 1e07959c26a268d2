"""The list of replays and the viewer, in a window and in a page."""

import base64
import json
import re
import time

import pytest

from harness import HEADLESS, ROOT, wait_until
from test_cake import FIRST_LEVEL, play

DUEL = ROOT / "tests/replays/burst-duel.cubecade"


def shown_tick(screen):
    return int(screen.sees(r"tick \d+")["text"].split()[1])


def seek(screen, share):
    track = screen.sees("Timeline")
    screen.click(track["x"] + track["width"] * share, track["y"] + track["height"] / 2)


def drop(tab, name, contents):
    tab.page.evaluate(
        """([name, text]) => {
          const dataTransfer = new DataTransfer();
          const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
          dataTransfer.items.add(new File([bytes], name));
          canvas.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        [name, base64.b64encode(contents).decode()],
    )


@pytest.mark.core
def test_a_match_is_listed_watched_stepped_and_taken_over(program, window, tmp_path):
    folder = tmp_path / "data"
    (folder / "replays").mkdir(parents=True)
    record = folder / f"replays/{time.time_ns() // 10**6}-00000000-0000.cubecade"
    options = ["--seats", "cpu,cpu", "--ticks", 1200, "--seed", 1, "--record", record, *HEADLESS]
    first = program("play", "burst", *options).result()["scores"][0]
    game = window(folder=folder)
    game.press("Replays")
    game.sees("CPU 1 and CPU 2")
    game.sees(rf"Recorded · \d+ \w+ {time.strftime('%Y')}, \d\d:\d\d")
    game.press("Keep")
    game.sees("Let go")
    game.press("Cube Burst")
    game.sees("0:20")

    game.key("End")
    game.sees("tick 1200")
    game.sees(f"Score: {first}")
    game.key("comma")
    game.sees("tick 1199")
    game.press("One tick on")
    game.sees("tick 1200")
    game.key("Home")
    game.sees("tick 0")
    game.sees("Score: 0")
    game.key("Next")
    wait_until(lambda: 0 < shown_tick(game) < 600, "the first burst")
    for _ in range(5):
        game.press("Faster")
    game.sees("16×")
    game.press("Play")
    game.sees("tick 1200")
    seek(game, 0.5)
    wait_until(lambda: abs(shown_tick(game) - 600) < 10, "the middle")

    game.press("Take over")
    game.press("Play on")
    game.stops_seeing("Timeline")
    assert game.find("Practice") and not game.find("Score: 0")
    game.key("Escape")
    game.press("Leave")
    game.sees("Timeline")
    game.key("Escape")
    game.sees("Practice · Player 1 and CPU")
    for file in (folder / "replays").iterdir():
        assert program("replay", file, *HEADLESS).result()["ticks"] > 590
    index = json.loads((folder / "replays.json").read_text())["replays"]
    assert [entry["is_favourite"] for entry in index.values()] == [True, False]


def test_a_killed_game_leaves_a_replay_that_plays(window, program):
    game = window("play", "burst", "--seats", "human,cpu", size=(320, 200))
    wait_until(
        lambda: any(f.stat().st_size > 400 for f in game.folder.glob("replays/*")), "a chunk"
    )
    game.kill()
    [file] = (game.folder / "replays").iterdir()
    assert re.search(r"sound up to tick [36]00", program("replay", file, *HEADLESS).failure())
    game = window(folder=game.folder)
    game.press("Replays")
    game.press("Cut short.*")
    game.sees("This replay was cut short.*")


def test_replays_cross_between_the_page_and_the_desktop(server, tab, program, tmp_path):
    page = tab(f"{server}/?play=cake&level=0&json", size=(360, 640), touch=True)
    play(page, FIRST_LEVEL)
    result = page.result()
    page.open(server).press("Replays")
    page.sees("Won.*")
    page.press("More")
    with page.page.expect_download() as download:
        page.press("Save as a file")
    download.value.save_as(tmp_path / "saved")
    assert program("replay", tmp_path / "saved", *HEADLESS).result() == result

    with page.page.expect_file_chooser() as chooser:
        page.press("Open a file")
    chooser.value.set_files(DUEL)
    page.press("Hold")
    seek(page, 1.02)
    desktop = program("replay", DUEL, *HEADLESS).result()
    page.sees(f"tick {desktop['ticks']}")
    page.sees(f"Score: {desktop['scores'][0]}")

    drop(page, "broken.cubecade", DUEL.read_bytes()[:20])
    page.sees("Cannot play broken.cubecade: it is cut short.*")
    drop(page, "battle.cubecade", (ROOT / "tests/replays/walker-00.cubecade").read_bytes())
    page.sees("Timeline")
