"""The browser version in WebKit, which has no depth textures and is strict about gestures."""

import json
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from conftest import cannot_run, need
from harness import HEADLESS, LAN_ADDRESS, wait_until
from plays import PLAYS
from test_files import HALVES
from webkit import REPORTER, WebKit, browser_path


@pytest.fixture
def webkit(keep, program, tmp_path):
    """Opens a query on a static copy of the site, whose page also has the reporter."""
    need("Xvfb", "xdotool", "openbox")
    if not browser_path():
        cannot_run("WebKitGTK is missing: let scripts/test --slow install webkit2gtk-driver")
    site = tmp_path / "site"
    assert program("site", site).exit_status() == 0
    page = site / "index.html"
    page.write_text(page.read_text().replace("<body>", "<body>" + REPORTER))
    command = [sys.executable, "-um", "http.server", "0", "--directory", site]
    server = keep(lambda _: subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    port = server.stdout.readline().split(" port ")[1].split()[0]

    def start(query, host=LAN_ADDRESS):
        return keep(lambda folder: WebKit(f"http://{host}:{port}/?{query}", folder, (640, 400)))

    return start


@pytest.mark.parametrize("game", PLAYS)
def test_each_game_is_drawn_and_played(webkit, game):
    page = webkit(f"play={game}")
    PLAYS[game](page)
    if game == "cake":
        page.reload()
        page.sees("Level 2")


def test_a_match_against_a_native_host(webkit, program):
    host = program("host", "cake", "--level", 0, "--difficulty=hard", *HEADLESS)
    link = urlsplit(host.link())
    page = webkit(f"{link.query}&server={link.netloc}&seat=cpu&json")
    line = wait_until(lambda: [it for it in page.console if '{"game"' in it], "the result")[0]
    assert json.loads(line[line.index('{"game"') :])["checksum"] == host.result()["checksum"]


def test_a_file_is_opened(webkit, tmp_path):
    (tmp_path / "mine.json").write_text(json.dumps({"name": "Mine", "plates": HALVES}))
    page = webkit("quality=low")
    page.press("Files")
    page.choose_file("Open a level file", tmp_path / "mine.json")
    page.sees("1. Mine")


# Only the second is a secure address, with a clipboard API.
@pytest.mark.parametrize("host", [LAN_ADDRESS, "localhost"])
def test_a_link_is_copied(webkit, server, host):
    need("xclip")
    page = webkit(f"host=burst&server={server}", host)
    code = page.sees("CB[0-9A-Z]{4}")["text"]
    page.press("Copy link")
    page.sees("The link is copied.")
    assert f"?join={code}&server=" in page.clipboard()
