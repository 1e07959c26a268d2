"""The Windows download, unpacked in an empty folder and run under Wine."""

import json
import os
import struct
import subprocess
from pathlib import Path

import pytest
from archives import assert_a_browser_joins, assert_has_notices, unpack

from conftest import need
from harness import HEADLESS, LAN_ADDRESS, ROOT, assert_same_match, wait_until
from plays import PLAYS
from test_devices import name_field, strike
from test_files import move

REPLAYS = sorted((ROOT / "tests/replays").iterdir())
STRICT = ["-Wall", "-Wextra", "-Werror"]


@pytest.fixture(scope="session")
def wine(tmp_path_factory):
    """The options that make `program` and `window` start the Windows program."""
    need("wine", "x86_64-w64-mingw32-gcc")
    unpacked = unpack("cubecade-windows-x86_64.zip", tmp_path_factory.mktemp("download"))
    folder = tmp_path_factory.mktemp("wine")
    for compiler, library in [
        ("x86_64-w64-mingw32-gcc", "bcryptprimitives.dll"),
        ("cc", "v6only.so"),
    ]:
        source = Path(__file__).with_name(library).with_suffix(".c")
        command = [compiler, *STRICT, "-shared", "-fPIC", source, "-o", folder / library]
        subprocess.run(command, check=True)
    env = {
        "LD_PRELOAD": str(folder / "v6only.so"),
        "WINEPREFIX": str(folder / "prefix"),
        "WINEPATH": str(folder),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=",
        "LC_ALL": "C.UTF-8",
    }
    subprocess.run(["wineboot"], env=os.environ | env, check=True, capture_output=True)
    prefix = ["env", *(f"{name}={value}" for name, value in env.items()), "wine"]
    yield {"prefix": prefix, "binary": unpacked / "cubecade.exe"}
    subprocess.run(["wineserver", "--kill"], env=os.environ | env)


@pytest.fixture
def wine_window(window, wine):
    """Wine's server belongs to one display, and every window here has its own."""

    def stop_wine():
        for order in ["--kill", "--wait"]:
            subprocess.run([*wine["prefix"][:-1], "wineserver", order])

    def start(*arguments, **options):
        stop_wine()
        game = window(*arguments, "--quality", "medium", **wine, **options)
        # Wine leaves room for a title bar.
        game.do_to_window("windowmove", 0, 0)
        return game

    yield start
    stop_wine()


def test_the_menu_opens_and_a_browser_joins(wine_window, tab):
    assert_a_browser_joins(wine_window(), tab)


def test_it_has_its_notices_and_its_icon_and_needs_no_library_of_the_compilers(wine):
    folder = wine["binary"].parent
    assert_has_notices(folder, "\ngilrs ", "MinGW-w64")
    # An icon ends with its last picture.
    assert (folder / "cubecade.ico").read_bytes()[-1000:] in wine["binary"].read_bytes()
    headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", wine["binary"]])
    assert b"DLL Name: " in headers and b"DLL Name: lib" not in headers


def test_a_tunnel_is_found_where_winget_puts_it_and_ends_with_a_killed_host(program, wine):
    host = ["host", "burst", "--tunnel", *HEADLESS]
    assert program(*host, **wine).failure() == "winget install --id Cloudflare.cloudflared"
    prefix = dict(word.split("=", 1) for word in wine["prefix"][1:-1])["WINEPREFIX"]
    installed = Path(prefix, "drive_c/Program Files (x86)/cloudflared/cloudflared.exe")
    installed.parent.mkdir()
    source = Path(__file__).with_name("cloudflared.c")
    subprocess.run(["x86_64-w64-mingw32-gcc", *STRICT, source, "-o", installed], check=True)

    def is_running():
        return subprocess.run(["pgrep", "-f", "cloudflared.* tunnel --url"]).returncode == 0

    first = program(*host, **wine)
    assert first.link().startswith("https://wine.trycloudflare.com/?join=") and is_running()
    first.kill()
    wait_until(lambda: not is_running(), "the tunnel to end")


@pytest.mark.parametrize("replay", REPLAYS, ids=lambda path: path.stem)
def test_replays_give_their_snapshots_result(program, wine, replay):
    expected = (ROOT / "snapshots" / f"{replay.stem}.snap").read_text().splitlines()[3]
    assert program("replay", replay, *HEADLESS, **wine).result() == json.loads(expected)


@pytest.mark.parametrize("game", PLAYS)
def test_each_game_is_drawn_and_played(wine_window, game):
    PLAYS[game](wine_window("play", game))


def test_a_save_outlasts_the_program(wine_window, tmp_path):
    game = wine_window("play", "cake", folder=tmp_path / "mine")
    move(game, 1, 3)
    game.sees("1 move")
    wait_until((tmp_path / "mine/cake-progress.json").exists, "the save")
    wine_window("play", "cake", folder=tmp_path / "mine").sees("1 move")


def test_a_french_keyboard_plays_by_place_and_types_with_dead_keys(wine_window):
    game = wine_window(layout="fr")
    strike(name_field(game), *"q[en")
    game.sees("aên")
    for label in ["Back", "Cake Sort", "Solo"]:
        game.press(label)
    game.sees("Level 1")
    strike(game, "1", "3")
    game.sees("1 move")


def test_a_link_is_copied(wine_window):
    game = wine_window("host", "burst")
    game.press("Copy link")
    game.sees("The link is copied.")
    wait_until(lambda: game.clipboard() == game.link(), "the link to reach the clipboard")


@pytest.mark.parametrize("is_host", [True, False], ids=["hosting", "joining"])
def test_a_match_with_linux(program, wine, is_host):
    hosts, joins = (wine, {}) if is_host else ({}, wine)
    host = program("host", "burst", "--ticks", 480, *HEADLESS, **hosts)
    assert host.link().startswith(f"http://{LAN_ADDRESS}:")
    guest = program("join", host.link(), *HEADLESS, **joins)
    assert_same_match(host.result(), guest.result())


def test_it_asks_for_no_console_and_prints_in_one_that_it_is_started_from(wine, tmp_path):
    file = wine["binary"].read_bytes()
    (header,) = struct.unpack_from("<I", file, 0x3C)
    windows_gui = (2,)
    assert struct.unpack_from("<H", file, header + 92) == windows_gui
    # `script` gives it a terminal, for which Wine makes a console.
    (tmp_path / "run.bat").write_text(f"@start /b /wait Z:{wine['binary']} --version\r\n")
    command = " ".join([*wine["prefix"], "cmd", "/c", "run.bat"])
    shown = subprocess.check_output(["script", "-qc", command, "/dev/null"], cwd=tmp_path)
    assert b"cubecade" in shown
