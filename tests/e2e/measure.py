"""The figures that need a browser, or a process watched from outside. See docs/figures.md."""

import argparse
import json
import os
import random
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from conftest import CHROMIUM_FLAGS, chromium_path
from harness import LAN_ADDRESS, Program, Tab, Window

PHONE = (360, 640)
WINDOW = (640, 400)
BENCH_LIMIT_MS = 30 * 60 * 1000
# Longer than the music, a toast or a bounce takes to settle.
SETTLE_SECONDS = 15
WATCH_SECONDS = 20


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


MEASUREMENTS: dict[str, Callable[[Path], None]] = {
    measure.__name__: measure for measure in [browser, phone, idle, hour]
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/measure", description=__doc__)
    parser.add_argument("what", choices=MEASUREMENTS)
    with tempfile.TemporaryDirectory() as scratch:
        MEASUREMENTS[parser.parse_args().what](Path(scratch) / "data")
