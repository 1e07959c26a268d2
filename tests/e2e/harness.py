"""Drives Cubecade as a player would: real processes, a real X window and a real browser."""

import contextlib
import copy
import io
import itertools
import json
import math
import os
import re
import subprocess
import threading
import time
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("CUBECADE_BINARY", str(ROOT / "target/debug/cubecade"))
# scripts/in-private-network gives the test host this address.
LAN_ADDRESS = "10.77.0.1"
# Software rendering on a busy machine is slow. No test measures speed.
PATIENCE = int(os.environ.get("PATIENCE", "60"))
HEADLESS = ["--headless", "--json"]


def wait_until(condition, what, timeout=PATIENCE):
    deadline = time.monotonic() + timeout
    while time.monotonic() < deadline:
        if found := condition():
            return found
        time.sleep(0.05)
    raise AssertionError(f"timed out waiting for {what() if callable(what) else what}")


def assert_same_match(host, guest, transport="webrtc"):
    """Both played every tick alike. With no `transport`, each may have ended on either."""
    own = ["rollbacks", "transport"]
    assert {**host, **dict.fromkeys(own)} == {**guest, **dict.fromkeys(own)} and host["ticks"] > 0
    assert transport is None or host["transport"] == guest["transport"] == transport
    # Its aim moves in every tick. In the other games, the input delay can hide every change.
    if host["game"] == "burst":
        assert host["rollbacks"] + guest["rollbacks"] > 0


def start_display(size, network=()):
    """An X server, and its name."""
    screen = ["-screen", "0", "{}x{}x24".format(*size)]
    # No socket file, which another network's tests could take too. The clipboard's library knows
    # no other kind of local socket, so it comes by TCP.
    command = [*network, "Xvfb", "-displayfd", "1", "-listen", "tcp", "-nolisten", "unix", *screen]
    # Or it restarts when the game quits, and turns away whoever calls just then.
    command.append("-noreset")
    xvfb = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    return xvfb, ":" + xvfb.stdout.readline().strip()


class Program:
    """A native cubecade process."""

    def __init__(self, arguments, folder, env=None, prefix=(), binary=None):
        self.folder = folder
        folder.mkdir(exist_ok=True)
        self.process = subprocess.Popen(
            [*prefix, binary or BINARY, *map(str, arguments), "--data-dir", str(folder)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env={**os.environ, **(env or {})},
        )
        self.lines, self.errors = [], []
        self.readers = [
            threading.Thread(target=lambda s=stream, into=into: into.extend(s), daemon=True)
            for stream, into in [
                (self.process.stdout, self.lines),
                (self.process.stderr, self.errors),
            ]
        ]
        for reader in self.readers:
            reader.start()

    def said(self, pattern):
        """The first match in anything that it has printed, once there is one."""
        return wait_until(
            lambda: re.search(pattern, "".join(self.lines + self.errors)),
            lambda: f"{pattern!r} in {self.lines + self.errors}",
        )

    def link(self):
        return self.said(r"Link: (\S+)")[1]

    def exit_status(self, timeout=PATIENCE * 2):
        status = self.process.wait(timeout)
        for reader in self.readers:
            reader.join()
        assert "panicked" not in "".join(self.errors)
        return status

    def result(self):
        assert self.exit_status() == 0, self.errors
        return json.loads(self.lines[-1])

    def failure(self):
        assert self.exit_status() == 1, self.lines
        return self.errors[-1].strip()

    def kill(self):
        self.process.kill()
        self.process.wait()


class Screen:
    """Reads what `--screen-text` says, and presses things by their labels."""

    def find(self, pattern):
        """The topmost text that matches whole."""
        found = [item for item in self.items() if re.fullmatch(pattern, item["text"])]
        return found[-1] if found else None

    def texts(self):
        return [item["text"] for item in self.items()]

    def sees(self, pattern):
        return wait_until(lambda: self.find(pattern), lambda: f"{pattern!r} in {self.texts()}")

    def seeing(self, pattern):
        self.sees(pattern)
        return self

    def stops_seeing(self, pattern):
        wait_until(lambda: not self.find(pattern), f"{pattern!r} to go")

    def centre(self, pattern):
        item = self.sees(pattern)
        return item["x"] + item["width"] / 2, item["y"] + item["height"] / 2

    def press(self, pattern):
        """A player lets a button come to rest: one that slides in can dodge a click."""

        def resting_place():
            place = self.centre(pattern)
            self.reach_for(*place)
            self.next_frame()
            return math.dist(place, self.centre(pattern)) < 2 and place

        self.click(*wait_until(resting_place, f"{pattern!r} to rest"))

    def reach_for(self, x, y):
        self.move(x, y)

    def hold_mouse(self, seconds):
        self.mouse_down()
        time.sleep(seconds)
        self.mouse_up()

    def throw_until_it_scores(self):
        """In Cube Burst, with the mouse."""
        # An earlier throw may have cleared any one line.
        sideways = itertools.cycle([0.5, 0.25, 0.85])

        def throw():
            self.move(self.size[0] * next(sideways), self.size[1] * 0.35)
            self.hold_mouse(1.2)
            return self.find(r"Score: [1-9]\d*00")

        wait_until(throw, "a score")

    def looks_up_while_held(self, hold):
        """In Cube Burst, in the right half. A timed nudge overshoots when frames are slow."""

        def floor():
            picture = self.picture()
            half = picture.crop((picture.width // 2, 0, *picture.size))
            return share_of(half, lambda red, _, blue: red < 70 and 95 < blue < 160)

        before = floor()
        hold()
        wait_until(lambda: floor() < before / 2, "the floor to sink out of view")

    def hold_key(self, key, seconds):
        self.key_down(key)
        time.sleep(seconds)
        self.key_up(key)


class OnDisplay(Screen):
    """Real pointer and key events on an X display. Keys have their browser names."""

    KEYS = {"Enter": "Return", "Space": "space", "Backspace": "BackSpace"}

    # The command that enters the display's network.
    network = ()

    def open_display(self, size, env=None, mark=None):
        """With `mark`, a file for it to make, the display gets a window manager."""
        self.xvfb, display = start_display(size, self.network)
        self.env = {"DISPLAY": display, **(env or {})}
        if mark:
            # It ends when the display does.
            command = ["openbox", "--startup", f"touch {mark}"]
            subprocess.Popen(command, env=os.environ | self.env, stderr=subprocess.DEVNULL)
            wait_until(mark.exists, "a window manager")

    def close_display(self):
        self.xvfb.terminate()
        self.xvfb.wait()

    def on_display(self, *command, check=True):
        command = [str(word) for word in [*self.network, *command]]
        env = {**os.environ, **self.env}
        return subprocess.run(command, env=env, check=check, capture_output=True).stdout

    def copy(self, text):
        # xclip stays on to hold the text, so nothing may wait for its output.
        command, env = ["xclip", "-selection", "clipboard"], os.environ | self.env
        subprocess.run(command, input=text.encode(), env=env, check=True, stderr=subprocess.DEVNULL)

    def clipboard(self, target="UTF8_STRING"):
        command = ["xclip", "-o", "-selection", "clipboard", "-t", target]
        return self.on_display(*command, check=False).decode()

    def move(self, x, y):
        self.on_display("xdotool", "mousemove", round(x), round(y))

    def click(self, x, y):
        self.on_display("xdotool", "mousemove", round(x), round(y), "click", 1)

    def mouse_down(self):
        self.on_display("xdotool", "mousedown", 1)

    def mouse_up(self):
        self.on_display("xdotool", "mouseup", 1)

    def send_key(self, action, key):
        self.on_display("xdotool", action, self.KEYS.get(key, key.removeprefix("Arrow")))

    def key(self, key):
        self.send_key("key", key)

    def key_down(self, key):
        self.send_key("keydown", key)

    def key_up(self, key):
        self.send_key("keyup", key)

    def type(self, text):
        self.on_display("xdotool", "type", text)

    def picture(self):
        png = self.on_display("import", "-silent", "-window", "root", "png:-")
        return Image.open(io.BytesIO(png)).convert("RGB")


class Window(Program, OnDisplay):
    """A native window on an X display of its own."""

    def __init__(self, arguments, folder, size, env=None, desktop=None, layout=None, **options):
        """With `desktop`, the display is that size and has a window manager."""
        self.size, self.network = size, options.pop("network", ())
        options["prefix"] = [*self.network, *options.get("prefix", ())]
        # With no file dialog, an export goes to the home folder.
        env = {"HOME": str(folder.parent), **(env or {})}
        self.open_display(desktop or size, env, desktop and folder.with_suffix(".managed"))
        if layout:
            self.on_display("setxkbmap", layout)
        self.text_file = folder / "screen.json"
        self.text_file.unlink(missing_ok=True)
        shown = ["--size", "{}x{}".format(*size), "--screen-text", self.text_file]
        super().__init__([*arguments, *shown], folder, self.env, **options)
        wait_until(self.text_file.exists, lambda: f"the window to open: {self.errors}")
        # With no window manager, nothing else does this.
        self.do_to_window("windowfocus")

    def do_to_window(self, *command):
        self.on_display("xdotool", "search", "--name", "^Cubecade$", *command, check=False)

    def items(self):
        assert "panicked" not in "".join(self.errors), self.errors
        return json.loads(self.text_file.read_text())

    def next_frame(self):
        """Waits until another frame has been built, or the game has ended."""
        last = self.text_file.stat().st_mtime_ns
        wait_until(
            lambda: self.text_file.stat().st_mtime_ns != last or self.process.poll() is not None,
            "another frame",
        )

    def press(self, pattern):
        """A player sees a button answer before they press the next."""
        super().press(pattern)
        # The first may have begun before the click.
        self.next_frame()
        self.next_frame()

    def kill(self):
        super().kill()
        self.close_display()


class Tab(Screen):
    """A page in a browser profile of its own. Places are in CSS pixels."""

    def __init__(self, browser, size, touch=False, density=1):
        self.size, self.touch, self.density = size, touch, density
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            ignore_https_errors=True,
            has_touch=touch,
            is_mobile=touch,
            device_scale_factor=density,
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.console, self.crashes = [], []
        self.add_page()

    def another(self):
        """A second tab of the same profile."""
        other = copy.copy(self)
        other.add_page()
        return other

    def add_page(self):
        self.page = self.context.new_page()
        self.devtools = self.context.new_cdp_session(self.page)
        self.page.on("console", lambda message: self.console.append(message.text))
        self.page.on("dialog", lambda alert: self.crashes.append(alert.message) or alert.dismiss())
        self.page.on("pageerror", lambda error: self.crashes.append(error.stack or error.message))

    def listen(self):
        """Taps the page's sound for `loudest`. Call it before `open`."""
        self.page.add_init_script("""
            window.loudest = 0;
            const connect = AudioNode.prototype.connect;
            AudioNode.prototype.connect = function (target) {
              if (target instanceof AudioDestinationNode) {
                const ear = connect.call(this, new AnalyserNode(this.context, { fftSize: 32768 }));
                const samples = new Float32Array(ear.fftSize);
                setInterval(() => {
                  ear.getFloatTimeDomainData(samples);
                  window.loudest = Math.max(window.loudest, ...samples);
                }, 100);
              }
              return connect.call(this, target);
            };
        """)

    def loudest(self):
        return self.page.evaluate("window.loudest")

    def open(self, url):
        self.page.goto(url + ("&" if "?" in url else "?") + "screen-text=on")
        return self

    def items(self):
        items = json.loads(self.page.evaluate("window.cubecadeScreenText ?? '[]'"))
        for item in items:
            for key in ["x", "y", "width", "height"]:
                item[key] /= self.density
        return items

    def logged(self, pattern):
        def search():
            self.page.wait_for_timeout(20)
            assert not self.crashes
            return re.search(pattern, "\n".join(self.console))

        return wait_until(search, lambda: f"{pattern!r} in {self.console}", PATIENCE * 3)

    def result(self):
        return json.loads(self.logged(r'\{"game".*')[0])

    def link(self):
        return self.logged(r"Link: (\S+)")[1]

    def next_frame(self):
        """The game asked for its frame first. If it idles, nothing is moving."""
        self.page.evaluate("new Promise(requestAnimationFrame)")

    @contextlib.contextmanager
    def frames_held(self):
        """As on a slow device. The game draws a frame only when the yielded function is called."""
        self.page.evaluate("""() => {
          window.freeFrames = requestAnimationFrame;
          window.requestAnimationFrame = (frame) => void (window.heldFrame = frame);
        }""")

        def held():
            wait_until(lambda: self.page.evaluate("Boolean(window.heldFrame)"), "a frame")

        def draw():
            self.page.evaluate("{ const frame = heldFrame; heldFrame = null; frame(); }")
            held()

        held()
        yield draw
        self.page.evaluate("requestAnimationFrame = freeFrames; heldFrame(); heldFrame = null")

    def reach_for(self, x, y):
        if not self.touch:
            self.move(x, y)

    def move(self, x, y):
        self.page.mouse.move(x, y)

    def click(self, x, y):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(x, y)

    def fingers(self, phase, *points):
        """`phase` is Start, Move or End, and `points` are the fingers that are down."""
        touches = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
        self.devtools.send(
            "Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": touches}
        )

    def mouse_down(self):
        self.page.mouse.down()

    def mouse_up(self):
        self.page.mouse.up()

    def key(self, key):
        self.page.keyboard.press(key)

    def key_down(self, key):
        self.page.keyboard.down(key)

    def key_up(self, key):
        self.page.keyboard.up(key)

    def type(self, text):
        self.page.keyboard.type(text)

    def picture(self):
        return Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")

    def kill(self):
        self.context.close()


def share_of(picture, is_color):
    """How much of a picture has a colour, from 0 to 1."""
    counts = picture.getcolors(picture.width * picture.height)
    return sum(count for count, rgb in counts if is_color(*rgb)) / (picture.width * picture.height)
