"""Safari's engine, in WebKitGTK's own small browser, with real input on an X display.

WebDriver is not used, as it answers file dialogs itself. A script in the page prints its texts.
"""

import json
import os
import subprocess
import threading
import time
from pathlib import Path

from harness import OnDisplay, wait_until

REPORTER = """<script>
  window.alert = (text) => console.log(`CRASH alert: ${text}`);
  addEventListener("error", ({ message }) => console.log(`CRASH ${message}`));
  setInterval(() => {
    const items = window.cubecadeScreenText ?? "[]";
    console.log(`SCREEN {"at":${Date.now()},"items":${items}}`);
  }, 150);
</script>"""


def browser_path():
    return next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)


class WebKit(OnDisplay):
    def __init__(self, url, folder, size):
        folder.mkdir(exist_ok=True)
        self.size = size
        homes = {f"XDG_{kind}_HOME": str(folder) for kind in ["DATA", "CACHE", "CONFIG"]}
        self.open_display(size, homes | {"NO_AT_BRIDGE": "1"}, folder / "managed")
        self.report, self.console, self.crashes = {"items": [], "at": 0}, [], []
        options = ["--full-screen", "--enable-write-console-messages-to-stdout=true"]
        self.process = subprocess.Popen(
            [browser_path(), *options, url + ("&" if "?" in url else "?") + "screen-text=on"],
            env=os.environ | self.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        threading.Thread(target=self.read_console, daemon=True).start()
        wait_until(self.items, lambda: f"the game to start: {self.console}")

    def read_console(self):
        for line in self.process.stdout:
            if "SCREEN " in line:
                self.report = json.loads(line.partition("SCREEN ")[2])
            else:
                (self.crashes if "CRASH" in line else self.console).append(line)

    def items(self):
        return self.report["items"]

    def next_frame(self):
        last = self.report["at"]
        wait_until(lambda: self.report["at"] != last, "another report")

    def reload(self):
        self.key("F5")
        wait_until(lambda: not self.items(), "the page to go")

    def choose_file(self, label, path):
        self.press(label)
        find_dialog = ["xdotool", "search", "--onlyvisible", "--name", "Select File"]
        wait_until(lambda: self.on_display(*find_dialog, check=False), "the file dialog")
        # Typing would race with the dialog's completion.
        self.copy(str(path))
        self.key("ctrl+l")
        self.key("ctrl+v")

        def accept():
            # An Enter after the dialog has closed would reach the page.
            time.sleep(1)
            is_open = self.on_display(*find_dialog, check=False)
            return self.key("Enter") if is_open else True

        wait_until(accept, "the dialog to close")

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.close_display()
