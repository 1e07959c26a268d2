"""The browser version as a site: on a static host, offline, updated, and on a phone."""

import json
import os
import re
import subprocess
import threading
import urllib.request
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import quote

import pytest

from conftest import CHROMIUM_FLAGS, cannot_run, chromium_path, need
from harness import BINARY, HEADLESS, Tab, wait_until
from test_cake import LEVELS, PHONE, plates_on, play, solution

SMALL = (480, 270)
SUB_PATH = "some/games"
# Ends at once and draws nothing, for tests that only need the game to have run.
QUICK = "?play=burst&ticks=1&headless&json"


class Files(SimpleHTTPRequestHandler):
    """Python's own file server, which compresses nothing."""

    def log_message(self, *_):
        pass

    def do_GET(self):
        # A browser opens connections ahead of need, and those outlive the listener.
        if not self.server.is_down:
            super().do_GET()

    def end_headers(self):
        if self.path.endswith(".gz") and self.server.labels_gzip:
            self.send_header("Content-Encoding", "gzip")
        super().end_headers()

    def copyfile(self, source, output):
        data = source.read()
        self.server.sent.append(self.path)
        output.write(data[: len(data) // 2])
        if self.path.endswith(".gz"):
            self.server.second_half.wait()
        output.write(data[len(data) // 2 :])


class StaticHost(ThreadingHTTPServer):
    """On the loopback address, which a browser trusts as it does https."""

    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), partial(Files, directory=root))
        self.folder, self.url = root / SUB_PATH, f"http://127.0.0.1:{self.server_port}/{SUB_PATH}/"
        self.sent, self.labels_gzip, self.second_half = [], False, threading.Event()
        self.second_half.set()
        self.is_down = False
        self.publish()
        threading.Thread(target=partial(self.serve_forever, 0.05), daemon=True).start()

    def publish(self, *options):
        subprocess.run([BINARY, "site", self.folder, *options], check=True, capture_output=True)

    def version(self):
        (folder,) = self.folder.glob("app-*")
        return folder.name

    def release(self, version):
        """Changes the site as a new build would."""
        old = self.version()
        (self.folder / old).rename(self.folder / version)
        for file in [self.folder / "index.html", self.folder / "service-worker.js"]:
            # This server's dates are in whole seconds.
            later = file.stat().st_mtime + 2
            file.write_text(file.read_text().replace(old, version))
            os.utime(file, (later, later))

    def kill(self):
        self.is_down = True
        self.second_half.set()
        self.shutdown()
        self.server_close()


@pytest.fixture
def site(keep):
    return keep(StaticHost)


@pytest.fixture
def browser(keep, chromium, tmp_path):
    """Starts a browser whose profile outlives it, which a private window's does not."""
    launch = partial(
        chromium.browser_type.launch_persistent_context,
        tmp_path / "profile",
        executable_path=chromium_path(),
        args=CHROMIUM_FLAGS,
    )
    return lambda: keep(lambda _: Tab(SimpleNamespace(new_context=launch), SMALL))


def wait_for_offline_copy(tab, version):
    """Until a worker is in charge, and this version's is the only cache of ours."""
    script = """async () => navigator.serviceWorker.controller?.state === "activated"
      && (await caches.keys()).filter((name) => name.includes(location.pathname))"""

    def versions():
        return [name.split()[-1] for name in tab.page.evaluate(script) or []]

    wait_until(lambda: versions() == [version], lambda: f"{version} in {versions()}")


def versions_loaded(tab):
    urls = tab.page.evaluate("performance.getEntriesByType('resource').map((it) => it.name)")
    return {url.split("/")[-2] for url in urls if "/app-" in url}


def run_quickly(tab, url):
    tab.console.clear()
    assert tab.open(url + QUICK).result()["ticks"] == 1


def canvas_pixels(tab):
    return tab.page.evaluate("[canvas.width, canvas.height]")


def test_it_can_be_installed_and_a_puzzle_resumes_offline(site, browser, tmp_path):
    first = browser().open(site.url + "?play=cake")
    play(first, solution(LEVELS[0]["plates"], tmp_path)[:1])
    first.sees("1 moves?")
    position = plates_on(first)
    wait_for_offline_copy(first, site.version())
    assert first.devtools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
    assert first.devtools.send("Page.getAppManifest")["manifest"]["startUrl"] == site.url
    assert len([path for path in site.sent if path.endswith(".gz")]) == 1
    first.devtools.send("Network.clearBrowserCache")
    first.kill()
    site.kill()

    second = browser().open(site.url)
    second.press("Cake Sort")
    second.press("Solo")
    second.sees("1 moves?")
    assert plates_on(second) == position


def test_an_update_comes_whole_with_the_next_visit_and_leaves_a_match_alone(site, tab):
    player = tab(site.url + "?play=cake", size=SMALL)
    player.sees("0 moves")
    old = site.version()
    wait_for_offline_copy(player, old)
    neighbour = "cubecade http://127.0.0.1/elsewhere/ app-1"
    player.page.evaluate("(name) => void (window.mark = caches.open(name))", neighbour)

    site.release("app-new")
    guest = player.context.new_page()
    guest.goto(site.url + "?join=CB7K3M")
    guest.get_by_text("so a code is not enough").wait_for()
    assert versions_loaded(SimpleNamespace(page=guest)) == {"app-new"}
    wait_for_offline_copy(player, "app-new")
    assert player.page.evaluate("(name) => window.mark && caches.has(name)", neighbour)
    assert versions_loaded(player) == {old}

    # A release that lacks a file says so, and does not take the working copy's place.
    site.release("app-broken")
    (site.folder / "app-broken/sound.js").unlink()
    player.open(site.url).page.get_by_text("the download broke off").wait_for()
    state = player.page.evaluate("""async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      if (installing) await new Promise((resolve) => (installing.onstatechange = resolve));
      return installing?.state ?? "redundant";
    }""")
    assert state == "redundant"
    assert all("app-broken" in crash for crash in player.crashes)
    player.crashes.clear()
    site.kill()
    player.devtools.send("Network.clearBrowserCache")
    run_quickly(player, site.url)
    assert versions_loaded(player) == {"app-new"}


@pytest.mark.parametrize("labels_gzip", [False, True])
def test_the_bar_follows_the_download(site, tab, labels_gzip):
    site.labels_gzip = labels_gzip
    site.second_half.clear()
    page = tab(site.url + QUICK)
    share = partial(page.page.evaluate, "document.querySelector('progress').position")
    wait_until(lambda: 0.2 < share() < 0.9, lambda: f"a bar half full, and not {share()}")
    site.second_half.set()
    assert page.result()["ticks"] == 1 and share() == 1


def test_a_download_that_is_cut_short_can_be_tried_again(site, tab):
    game = site.folder / site.version() / "cubecade.wasm.gz"
    whole = game.read_bytes()
    game.write_bytes(whole[:1000])
    os.utime(game, (0, 0))
    page = tab(site.url + QUICK)
    page.page.get_by_text("the download failed").wait_for()
    game.write_bytes(whole)
    page.page.get_by_text("Try again").click()
    assert page.result()["ticks"] == 1


# Drawing traps while `window.traps` is set, as it is for the first so many visits.
TRAP = """
    sessionStorage.visits = Number(sessionStorage.visits ?? 0) + 1;
    window.traps = sessionStorage.visits <= %d;
    const { clear } = WebGLRenderingContext.prototype;
    WebGLRenderingContext.prototype.clear = function (mask) {
        if (window.traps) throw new WebAssembly.RuntimeError("a trap for the test");
        clear.call(this, mask);
    };
"""


@pytest.mark.parametrize("bad_starts", [1, 2])
def test_a_start_that_traps_gets_one_second_try_and_any_other_trap_is_told(site, tab, bad_starts):
    def reaches_visit(number):
        page.page.wait_for_function(f"sessionStorage.visits == {number}")

    def is_told_and_goes_on():
        page.page.get_by_text("Cubecade has stopped because of a fault.").wait_for()
        assert len(page.crashes) == 1 and "a trap for the test" in page.crashes.pop()
        page.page.get_by_text("Try again").click()

    page = tab()
    page.page.add_init_script(TRAP % bad_starts)
    page.open(site.url + "?quality=low")
    if bad_starts == 2:
        is_told_and_goes_on()
    reaches_visit(bad_starts + 1)
    page.press("Solo")
    page.throw_until_it_scores()
    page.page.evaluate("window.traps = true")
    is_told_and_goes_on()
    reaches_visit(bad_starts + 2)
    page.sees("Solo")


def test_the_room_server_sends_it_compressed_and_once(server, tab):
    page = tab()
    script = """Object.fromEntries(performance.getEntriesByType("resource")
      .filter(({ name }) => name.includes("/app-"))
      .map((it) => [it.name.split("/").pop(), [it.transferSize, it.decodedBodySize]]))"""
    run_quickly(page, server + "/")
    sent, plain = page.page.evaluate(script)["gl.js"]
    assert 0 < sent < plain / 3
    run_quickly(page, server + "/")
    again = page.page.evaluate(script)
    assert "cubecade.wasm.gz" in again and {sent for sent, _ in again.values()} == {0}
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(server) as answer:
        assert answer.headers["Cache-Control"] == "no-cache"


def test_a_phone_with_no_room_server_is_told_the_choices_and_names_one(site, server, tab, program):
    phone = tab(size=PHONE, touch=True)
    # iOS shows its keyboard only for a focus that is given while a touch is being handled.
    phone.page.add_init_script("""
      const focus = HTMLInputElement.prototype.focus;
      HTMLInputElement.prototype.focus = function () {
        (window.focusedIn ??= []).push(window.event?.type);
        focus.call(this);
      };""")
    phone.open(site.url).press("Join")
    phone.sees("This page has no room server.*")
    for hint, text in [("The host's", "a.example"), ("Room code or link", "cb7k3m")]:
        phone.press(hint)
        phone.page.keyboard.insert_text(text)
        phone.sees(text)
    assert phone.find("a.example")
    assert phone.page.evaluate("focusedIn") == ["touchend"] * 2

    phone.press("Back")
    phone.press("Host")
    phone.sees("Host from a computer")
    phone.press("Server address")
    phone.page.keyboard.insert_text(server)
    phone.sees(server)
    phone.press("Use it")
    phone.press("Same network")
    assert phone.link().startswith(f"{site.url}?join=CB")
    program("join", phone.link(), *HEADLESS)
    phone.sees("1 of 1 friends ready")


def test_a_link_or_the_site_names_the_room_server(site, server, tab):
    host = tab(f"{site.url}?server={quote(server)}", size=SMALL)
    host.press("Host")
    host.press("Same network")
    code = host.sees("CB[0-9A-Z]{4}")["text"]
    site.publish("--server", server)
    tab(f"{site.url}?join={code}&headless")
    host.sees("1 of 1 friends ready")


def test_notches_rotation_density_and_full_screen(site, tab):
    phone = tab(size=(320, 480), touch=True, density=2)

    def hold(size, **insets):
        insets = {"top": 0, "left": 0, "bottom": 0, "right": 0, **insets}
        phone.page.set_viewport_size({"width": size[0], "height": size[1]})
        phone.devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
        width = size[0] - insets["left"] - insets["right"]
        height = size[1] - insets["top"] - insets["bottom"]
        wait_until(lambda: canvas_pixels(phone) == [2 * width, 2 * height], "the canvas to fit")
        box = phone.page.locator("#glcanvas").bounding_box()
        assert box == {"x": insets["left"], "y": insets["top"], "width": width, "height": height}

    phone.open(site.url).sees("Solo")
    hold((320, 480), top=47, bottom=34)
    upright = phone.centre("Join")
    hold((480, 320), left=47, bottom=21)
    wait_until(lambda: phone.centre("Join") != upright, "a new layout")
    hold((480, 320), right=47, bottom=21)
    phone.press("Join")
    phone.sees("Join a room")

    for is_full in [True, False]:
        phone.key("F11")
        phone.page.wait_for_function(
            f"Boolean(document.fullscreenElement) === {json.dumps(is_full)}"
        )


def test_a_native_window_fills_the_screen_and_comes_back(window):
    need("openbox")
    game = window(size=(400, 300), desktop=(640, 400))
    game.sees("Solo")

    def is_active_at(size):
        query = ["xdotool", "getactivewindow", "getwindowgeometry"]
        return size.encode() in game.on_display(*query, check=False)

    wait_until(partial(is_active_at, "400x300"), "the window")
    for size in ["640x400", "400x300"]:
        game.key("F11")
        wait_until(partial(is_active_at, size), size)


def test_a_first_visit_fetches_under_2_mb_and_not_the_picture_for_chats(server):
    def fetch(path, **headers):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(urllib.request.Request(f"{server}/{path}", headers=headers)) as file:
            return file.read()

    kept = re.search('FILES = "(.*)".split', fetch("service-worker.js").decode())[1].split()
    sizes = {path: len(fetch(path, **{"Accept-Encoding": "gzip"})) for path in ["", *kept]}
    assert "preview.jpg" not in kept and max(sizes, key=sizes.get).endswith(".wasm.gz")
    if os.environ.get("CUBECADE_WEB") == "dev":
        cannot_run("a quick build of the browser version is far larger: unset CUBECADE_WEB")
    assert sum(sizes.values()) < 2_000_000
