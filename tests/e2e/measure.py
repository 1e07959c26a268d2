"""The figures that need a browser, or a process watched from outside. See docs/figures.md."""

import argparse
import itertools
import json
import os
import random
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TypeVar

from playwright.sync_api import sync_playwright

from conftest import CHROMIUM_FLAGS, chromium_path
from harness import HEADLESS, LAN_ADDRESS, Program, Tab, Window, wait_until
from network import Host

PHONE = (360, 640)
WINDOW = (640, 400)
BENCH_LIMIT_MS = 30 * 60 * 1000
# Longer than the music, a toast or a bounce takes to settle.
SETTLE_SECONDS = 15
WATCH_SECONDS = 20
# The round trip in ms, and the per cent that is lost each way.
LINKS = [(100, 0), (100, 20), (200, 0), (200, 10), (300, 0), (300, 5), (300, 10)]
LINK_CHUNKS = 12
LINK_LIMIT_SECONDS = 120

Stoppable = TypeVar("Stoppable", Host, Program)


def browser_bench(folder: Path, query: str, slowdown: int) -> None:
    server = Program(["serve", "--bind", f"{LAN_ADDRESS}:0"], folder)
    try:
        address = server.said(r"http://[\d.:]+")[0]
        with sync_playwright() as playwright:
            launch = playwright.chromium.launch
            browser = launch(executable_path=chromium_path(), args=CHROMIUM_FLAGS)
            tab = Tab(browser, PHONE, touch=True, density=2)
            tab.devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
            with tab.page.expect_console_message(
                lambda message: message.text.startswith('{"results"'), timeout=BENCH_LIMIT_MS
            ) as line:
                tab.page.goto(f"{address}/?{query}&json")
            for figure in json.loads(line.value.text)["results"]:
                row = "{name:26} {value:10.3f} {unit:7} against {baseline:.3f} for {baseline_is}"
                print(row.format(**figure))
    finally:
        server.kill()


def browser(folder: Path) -> None:
    browser_bench(folder, "bench", slowdown=1)


def phone(folder: Path) -> None:
    browser_bench(folder, "bench&frames", slowdown=4)


@contextmanager
def opened(folder: Path, *arguments: str) -> Iterator[Window]:
    window = Window([*arguments, "--quality", "low"], folder, WINDOW)
    try:
        yield window
    finally:
        window.kill()


def cpu_seconds(window: Window) -> float:
    fields = Path(f"/proc/{window.process.pid}/stat").read_text().rpartition(")")[2].split()
    user, system = fields[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def resident_megabytes(window: Window) -> float:
    status = Path(f"/proc/{window.process.pid}/status").read_text()
    return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) / 1000


def idle(folder: Path) -> None:
    screens = {
        "menu": [],
        "puzzle": ["play", "cake", "--level", "20"],
        "Burst in play": ["play", "burst", "--seats", "cpu,cpu"],
    }
    for name, arguments in screens.items():
        with opened(folder, *arguments) as window:
            time.sleep(SETTLE_SECONDS)
            before = cpu_seconds(window)
            time.sleep(WATCH_SECONDS)
            print(f"{name:14} {(cpu_seconds(window) - before) / WATCH_SECONDS:6.1%} of a core")


def hour(folder: Path) -> None:
    """One unbroken match of Cube Burst: a restless mouse against the CPU."""
    rng = random.Random(0)
    with opened(folder, "play", "burst", "--seats", "human,cpu") as window:
        start = time.monotonic()
        for minute in [1, 5, *range(10, 61, 10)]:
            while time.monotonic() < start + minute * 60:
                for _ in range(20):
                    window.move(
                        WINDOW[0] * rng.uniform(0.2, 0.8), WINDOW[1] * rng.uniform(0.3, 0.5)
                    )
                    window.hold_mouse(rng.uniform(0.2, 1))
                scores = [text for text in window.texts() if re.search(r"\d00$", text)]
                window.key("r")
            print(f"minute {minute:2}: {resident_megabytes(window):.1f} MB, scores {scores}")


def share_of_real_time(record: Path) -> float:
    """A recording grows by a chunk of 5 s at a time."""
    wait_until(record.exists, "a match", LINK_LIMIT_SECONDS)
    times, size = [], 0
    while len(times) < LINK_CHUNKS + 2:
        wait_until(lambda old=size: record.stat().st_size > old, "a chunk", LINK_LIMIT_SECONDS)
        times.append(time.monotonic())
        time.sleep(0.5)
        size = record.stat().st_size
    return 5 * LINK_CHUNKS / (times[-1] - times[1])


def link(folder: Path) -> None:
    """Cube Burst between two CPUs. The host is beyond a slow link, and the server is not."""
    folder.mkdir()
    folders = (folder / str(number) for number in itertools.count())
    with ExitStack() as stack, sync_playwright() as playwright, ThreadPoolExecutor(9) as pool:
        chromium = playwright.chromium.launch(executable_path=chromium_path(), args=CHROMIUM_FLAGS)

        def kept(thing: Stoppable) -> Stoppable:
            stack.callback(thing.kill)
            return thing

        # So many cubes that neither CPU ever rests.
        stacks = [{"columns": 10, "rows": 6, "x": 0, "z": z} for z in [-6, -3, 0]]
        (level := folder / "level.json").write_text(json.dumps({"stacks": stacks}))
        here = kept(Host(here=True))
        server = kept(Program(["serve", "--bind", f"{LAN_ADDRESS}:0"], next(folders)))
        options = [*HEADLESS, "--difficulty=hard"]
        address = server.said(r"http://[\d.:]+")[0]
        for kind in ["native", "Chromium"]:
            rows = []
            for round_trip, loss in LINKS:
                (own := next(folders)).mkdir()
                far = kept(Host()).plug_in_slowly(here, own, round_trip // 2, loss)
                record = own / "match.cubecade"
                command = ["host", "burst", "--server", address, "--record", record]
                command += ["--levels", level, "--ticks", 300 * (LINK_CHUNKS + 2)]
                host = kept(Program([*command, *options], own, prefix=far.prefix))
                if kind == "native":
                    guest = kept(Program(["join", host.link(), *options], next(folders)))
                else:
                    guest = Tab(chromium, WINDOW).open(f"{host.link()}&headless&difficulty=hard")
                rows.append(
                    (round_trip, loss, pool.submit(share_of_real_time, record), host, guest)
                )
            for round_trip, loss, share, host, guest in rows:
                speed = f"{share.result():.3f} of real time, by {host.result()['transport']}"
                print(f"{kind:8} {round_trip} ms, {loss:2}% loss: {speed}")
                guest.kill()


MEASUREMENTS: dict[str, Callable[[Path], None]] = {
    measure.__name__: measure for measure in [browser, phone, idle, hour, link]
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/measure", description=__doc__)
    parser.add_argument("what", choices=MEASUREMENTS)
    with tempfile.TemporaryDirectory() as scratch:
        MEASUREMENTS[parser.parse_args().what](Path(scratch) / "data")
