import itertools
import os
import shutil
import subprocess

import pytest
from playwright.sync_api import sync_playwright

from harness import HEADLESS, LAN_ADDRESS, Program, Tab, Window, wait_until
from network import Host

CHROMIUM_FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
]


def cannot_run(remedy):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(remedy)


def need(*programs):
    for program in programs:
        if not shutil.which(program):
            cannot_run(f"{program} is missing: let scripts/test --slow install it")


@pytest.fixture(scope="session", autouse=True)
def private_network():
    """These tests open WebRTC and listen on every address, so no packet may be able to leave."""
    need("ip")
    addresses = subprocess.run(["ip", "-o", "address"], capture_output=True, text=True).stdout
    if not os.environ.get("CUBECADE_PRIVATE_NETWORK") or LAN_ADDRESS not in addresses:
        cannot_run("not in a private network: run the tests through scripts/test")


@pytest.fixture
def keep(tmp_path):
    """Gives each program a folder, and stops everything when the test ends."""
    running, numbers = [], itertools.count()

    def keep(make, folder=None):
        running.append(make(folder or tmp_path / f"player{next(numbers)}"))
        return running[-1]

    yield keep
    for thing in reversed(running):
        thing.kill()
    assert [crash for thing in running for crash in getattr(thing, "crashes", [])] == []


@pytest.fixture
def program(keep):
    def start(*arguments, folder=None, **options):
        return keep(lambda folder: Program(arguments, folder, **options), folder)

    return start


@pytest.fixture
def window(keep):
    need("Xvfb", "xdotool", "import")

    def start(*arguments, size=(640, 400), folder=None, **options):
        return keep(lambda folder: Window(arguments, folder, size, **options), folder)

    return start


def chromium_path():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        cannot_run("Chromium is missing: let scripts/test install it, or set CHROMIUM to its path")
    return path


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=CHROMIUM_FLAGS)


@pytest.fixture
def tab(keep, chromium):
    def start(url=None, size=(640, 360), **options):
        tab = keep(lambda _: Tab(chromium, size, **options))
        return tab.open(url) if url else tab

    return start


@pytest.fixture
def server(program):
    """The address of a room server on the test host's network."""
    return program("serve", "--bind", f"{LAN_ADDRESS}:0").said(r"http://[\d.:]+")[0]


@pytest.fixture
def here(keep):
    need("nft", "nsenter")
    return keep(lambda _: Host(here=True))


@pytest.fixture
def machine(keep, here):
    return lambda: keep(lambda _: Host())


@pytest.fixture
def home(machine, here):
    """Makes a computer behind a router of its own, and returns both."""

    def home(is_strict=False):
        router = machine().plug_into(here).masquerade(is_strict)
        return machine().plug_into(router, "192.168.1"), router

    return home


@pytest.fixture
def host(program, tmp_path):
    """Hosts a recorded headless match. `under_way` waits until it has run for five seconds."""

    def host(*options, ticks=300, **where):
        record = tmp_path / "host.cubecade"
        options = [*HEADLESS, "--ticks", ticks, "--record", record, *options]
        host = program("host", "burst", *options, **where)
        host.record = record
        host.under_way = lambda: wait_until(
            lambda: record.exists() and record.stat().st_size > 500, "the match to get going"
        )
        return host

    return host
