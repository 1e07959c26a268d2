"""Level files and progress, brought in and taken out through the menu, and storage that fails."""

import json
import os

import harness
from conftest import need
from harness import HEADLESS, ROOT

SAMPLE_EXPORT = ROOT / "tests/stored/export.v1.json"
ORCHARD = """// Saved by Notepad
{"levels": [
  {"cubeSize": 2, "blueTeam": [{"meshType": "MEDICAT", "face": "+Y", "u": 0, "v": 0}],
   "redTeam": [{"meshType": "APE_TANK", "face": "-Y", "u": 0, "v": 0}]},
  {"Name": "Zoë's 果樹園", "cube_size": "3", "hnit": "Look round the back",
   "blueTeam": [{"meshType": "hedgeyWizard", "face": "+y", "u": −1, "v": 0.0}],
   "redTeam": [{"meshType": "ape tank", "face": "−y", "u": 0, "v": 0},],},
]}"""
HALVES = [[0, 0, 0, 1, 1, 1], [1, 1, 1, 0, 0, 0], []]
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError"); },
})"""


def choose(page, label, path):
    with page.page.expect_file_chooser() as chooser:
        page.press(label)
    chooser.value.set_files(path)


def dialog_that_answers(folder):
    """Natively the dialog is another program. This one answers with the path in `answer`."""
    answer, zenity = folder / "answer", folder / "zenity"
    zenity.write_text(f"#!/bin/sh\nsleep 0.5\ncat {answer}\n")
    zenity.chmod(0o755)
    path = f"{folder}:{os.environ['PATH']}"
    return answer, {"PATH": path, "DBUS_SESSION_BUS_ADDRESS": "disabled:"}


def move(screen, *plates):
    for plate in plates:
        screen.press(f"Table 1 plate {plate}: .*")


def test_a_phone_shows_a_files_faults_and_plays_it_once_it_is_mended(server, tab, tmp_path):
    file = tmp_path / "orchard.json"
    file.write_text(ORCHARD.replace("ape tank", "ape").replace("0.0", "0.5"), "utf-16")
    phone = tab(server, size=(360, 640), touch=True)
    phone.press("Files")
    choose(phone, "Open a level file", file)
    phone.sees("2 faults in orchard.json")
    phone.sees("Fault on line 6, level 2")
    phone.sees(r"blueTeam\[0\].v: 0.5 is not a whole number.")
    phone.sees(r'redTeam\[0\].meshType: "ape" is not one of .*')
    phone.press("OK")

    file.write_text(ORCHARD, "utf-16")
    choose(phone, "Open a level file", file)
    phone.press("1 warning")
    phone.sees('the unknown key "hnit" is ignored; the nearest known one is "hint".')
    phone.press("OK")
    phone.press("2. Zoë's 果樹園")
    phone.press("Solo")
    phone.sees("Zoë's 果樹園 · round 1")


def test_a_window_plays_its_own_level_with_two_and_hosts_it(window, program, tmp_path):
    answer, env = dialog_that_answers(tmp_path)
    file = tmp_path / "cakes.json"
    plates = [["Pavlova" if kind else "Cassata" for kind in plate] for plate in HALVES]
    file.write_text(json.dumps([{"plates": HALVES}, {"name": "Mine", "plates": plates}]))
    answer.write_text(f"{file}\n")
    game = window(env=env)
    for label in ["Files", "Open a level file", "2. Mine", "Two players", "Back", "Host"]:
        game.press(label)
    game.press("Together")
    game.press("Same network")
    guest = program("join", game.link(), *HEADLESS, "--difficulty=hard")
    game.press("That's me")
    game.sees("1 of 1 friends ready")
    game.press("Start")
    game.sees(r"Table 1 plate 1: \[2, 2, 2, 8, 8, 8\]")
    assert not game.find("Table 2 .*")
    move(game, 1, 3)
    game.sees("2 moves")
    assert guest.process.poll() is None


def test_progress_goes_from_a_browser_to_a_desktop_and_back(server, tab, window, tmp_path):
    page = tab(f"{server}/?play=cake")
    move(page, 1, 3, 2, 1, 2, 3)
    page.press("Next level")
    page.sees("Level 2")
    move(page, 1, 3)
    page.sees("1 move")
    page.open(server).press("Files")
    with page.page.expect_download() as download:
        page.press("Export")
    assert download.value.suggested_filename == "cubecade-progress.json"
    download.value.save_as(tmp_path / "browser.json")

    answer, env = dialog_that_answers(tmp_path)
    desktop = window(env=env)
    desktop.press("Files")
    for file in [SAMPLE_EXPORT, tmp_path / "browser.json"]:
        answer.write_text(f"{file}\n")
        desktop.press("Import")
        desktop.sees(f"The progress in {file.name} is merged with yours.")
        if file != SAMPLE_EXPORT:
            desktop.sees(".*unfinished Cake Sort game is kept, but Solo goes on where you are.*")
            desktop.press("Use the file's game")
            desktop.stops_seeing("Use the file's game")
        desktop.press("OK")
    answer.write_text(f"{tmp_path / 'desktop.json'}\n")
    desktop.press("Export")
    desktop.sees("Saved as .*desktop.json.")

    other = tab(server)
    other.press("Files")
    choose(other, "Import", tmp_path / "desktop.json")
    other.sees("The progress in desktop.json is merged with yours.")
    other.open(f"{server}/?play=cake").sees("Level 2")
    other.sees("1 move")
    other.open(f"{server}/?play=walker").sees("Round the Bend · round 1")


def plays_on_after_one_notice(game):
    notice = "Nothing can be saved: .*"
    game.sees("Level 1")
    # A browser fails at the first read, and a disk at the first write.
    is_told = game.find(notice)
    move(game, 1, 3)
    assert is_told or game.sees(notice)
    game.stops_seeing(notice)
    move(game, 2, 1, 2, 3)
    game.sees("3 of 3 stars")
    assert not game.find(notice)
    game.press("Next level")
    game.sees("Level 2")


def test_blocked_browser_storage_gives_one_notice_and_play_goes_on(server, tab):
    page = tab()
    page.page.add_init_script(BLOCK_STORAGE)
    plays_on_after_one_notice(page.open(f"{server}/?play=cake"))


def test_a_full_disk_gives_one_notice_and_play_goes_on(window, tmp_path, monkeypatch):
    need("unshare", "mount")
    # The program gets a data folder on a disk of one page, which is full.
    disk, launcher = tmp_path / "disk", tmp_path / "launcher"
    disk.mkdir()
    fill = f"mount -t tmpfs -o size=4k tmpfs {disk} && echo full >{disk}/filler"
    launcher.write_text(
        f"""#!/bin/bash
        exec unshare --mount sh -c '{fill} && exec "$@"' sh {harness.BINARY} "${{@:1:$#-1}}" {disk}
        """
    )
    launcher.chmod(0o755)
    monkeypatch.setattr(harness, "BINARY", str(launcher))
    plays_on_after_one_notice(window("play", "cake"))
