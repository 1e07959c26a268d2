"""Hosting through a tunnel: a stand-in for cloudflared, behind a real TLS proxy."""

import json
import os
import shlex
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from conftest import CHROMIUM_FLAGS, chromium_path, need
from harness import HEADLESS, Tab, assert_same_match, wait_until
from proxies import make_certificate, start_nginx
from test_evening import LOW, PHONE, arrive, scoreboard
from test_networks import serve

EDGE = """server {
    listen 443 ssl; ssl_certificate certificate.pem; ssl_certificate_key key.pem; access_log off;
    location / {
        proxy_pass http://unix:FOLDER/$host:;
        proxy_http_version 1.1;
        proxy_set_header Upgrade $http_upgrade;
        proxy_set_header Connection upgrade;
        proxy_set_header Host $host;
        proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        proxy_set_header X-Forwarded-Proto https;
    }
}"""


def write_script(path, *command):
    path.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, command))} "$@"\n')
    path.chmod(0o755)


class Cloudflare:
    """The edge on a machine of its own, and what a player's computer needs to use it."""

    def __init__(self, edge, folder):
        self.folder = folder
        make_certificate(edge, folder, "DNS:*.trycloudflare.com")
        start_nginx(edge, folder, EDGE.replace("FOLDER", str(folder)))
        names = " ".join(f"tunnel-{number}.trycloudflare.com" for number in range(1, 10))
        (folder / "hosts").write_text(f"127.0.0.1 localhost\n{edge.address} {names}\n")
        (folder / "bin").mkdir()
        self.env = {
            "PATH": f"{folder}/bin",
            "HOME": str(folder),
            "STAND_IN": str(folder),
            "SSL_CERT_FILE": f"{folder}/authority.pem",
        }

    def install(self, folder="bin"):
        (self.folder / folder).mkdir(parents=True, exist_ok=True)
        stand_in = Path(__file__).with_name("cloudflared.py")
        write_script(self.folder / folder / "cloudflared", sys.executable, stand_in)
        return self

    def with_names(self):
        bind = f'mount --bind {self.folder}/hosts /etc/hosts; exec "$@"'
        return ["unshare", "--mount", "sh", "-ec", bind, "-"]

    def on(self, computer, **env):
        """The options for a program there. No real cloudflared is on its PATH."""
        settings = [f"{name}={value}" for name, value in (self.env | env).items()]
        # The tests themselves may run under nohup.
        clean = ["env", "--default-signal", *settings]
        return {"prefix": [*computer.prefix, *self.with_names(), *clean]}

    def runs(self):
        return [json.loads(path.read_text()) for path in sorted(self.folder.glob("*.run"))]

    def is_running(self):
        states = [Path(f"/proc/{run['pid']}/cmdline") for run in self.runs()]
        return any(
            subprocess.run(["grep", "-qs", "cloudflared", it]).returncode == 0 for it in states
        )

    def break_tunnel(self):
        os.kill(self.runs()[-1]["pid"], signal.SIGKILL)


@pytest.fixture
def cloudflare(here, machine):
    # A Unix socket's path must be short.
    with tempfile.TemporaryDirectory() as folder:
        edge = machine().plug_into(here)
        yield Cloudflare(edge, Path(folder))
        edge.kill()


@pytest.fixture
def phone(keep, chromium, cloudflare, home):
    """Makes a phone behind a router of its own, as a function like `tab`."""
    browsers = []

    def phone():
        script = cloudflare.folder / f"chromium{len(browsers)}"
        write_script(script, *home()[0].prefix, *cloudflare.with_names(), chromium_path())
        flags = [*CHROMIUM_FLAGS, "--ignore-certificate-errors"]
        browser = chromium.browser_type.launch(executable_path=script, args=flags)
        browser.kill = browser.close
        browsers.append(keep(lambda _: browser))
        return lambda url, **options: keep(lambda _: Tab(browser, **options)).open(url)

    return phone


def scan(screen, folder):
    need("zbarimg")

    def read():
        screen.picture().resize((2 * screen.size[0], 2 * screen.size[1]), 0).save(folder / "qr.png")
        command = ["zbarimg", "--quiet", "--raw", "--nodbus", folder / "qr.png"]
        return subprocess.run(command, capture_output=True, text=True).stdout.strip()

    return wait_until(read, "a QR code")


def layout_faults(window):
    return [line for line in window.errors if line.startswith("Layout")]


def test_three_homes_get_from_the_menu_to_a_finished_match_and_outlast_the_tunnel(
    window, home, phone, cloudflare, tmp_path
):
    computer = home()[0]
    where = cloudflare.install().on(computer)
    host = window(
        "--quality=low", "--check-layout", size=(844, 390), network=computer.prefix, **where
    )
    for label in ["Host", "Internet"]:
        host.press(label)
    host.sees("No router answered.*")
    host.sees(".*Cloudflare.*no guarantee.*traffic passes through.*")
    assert not cloudflare.runs()
    host.press("Use a tunnel")
    link = scan(host, tmp_path)
    assert link.startswith("https://tunnel-1.trycloudflare.com/?join=") and link in host.texts()

    phones = {"Bo": phone(), "Cy": phone()}
    guests = [arrive(tab, link, name) for name, tab in phones.items()]
    host.sees("What is your name.*")
    host.type("Ana")
    host.key("Enter")
    host.stops_seeing("What is your name.*")
    for label in ["Games", "1 arena", "More CPUs", "Normal CPU", "Done", "Start"]:
        host.press(label)
    for guest in guests:
        guest.sees(r"Relay \d+ ms")
    host.sees(".* takes the arena")
    host.sees("Podium")
    totals = scoreboard(host)
    assert set(totals) == {"Ana", "Bo", "Cy"} and min(totals.values()) > 0
    for guest in guests:
        wait_until(lambda guest=guest: scoreboard(guest) == totals, "the same scoreboard")

    cloudflare.break_tunnel()
    host.sees("The tunnel has closed.*")
    guests[0].sees("The link has stopped working.*")
    host.sees("There is a new link.*")
    new_link = scan(host, tmp_path)
    assert new_link == link.replace("tunnel-1", "tunnel-2")
    bo = arrive(lambda url, **_: guests[0].open(url), new_link, "Bo")
    wait_until(lambda: scoreboard(bo) == scoreboard(host) == totals, "Bo's points to be his again")

    for label in ["Back", "Leave it"]:
        host.press(label)
    bo.sees(".*The host has left.*")
    wait_until(lambda: not cloudflare.is_running(), "the tunnel to end with the room")
    assert not layout_faults(host)


@pytest.mark.parametrize("size", [(360, 640), (640, 360)], ids=str)
def test_each_failure_has_a_button_for_what_to_try_next(window, home, cloudflare, size):
    need("xclip")
    computer = home()[0]
    where = {"network": computer.prefix, **cloudflare.on(computer)}
    host = window("host", "cake", "--internet", "--check-layout", size=size, **where)
    host.press("Use a tunnel")
    line = host.sees("curl .*cloudflared-linux-.*")["text"]
    host.press("Copy the line")
    wait_until(lambda: host.clipboard() == line, "the line to be copied")
    cloudflare.install(".local/bin")
    for fault, words in [("offline", "cannot be reached"), ("too many", "too many tunnels")]:
        (cloudflare.folder / "fault").write_text(fault)
        host.press("Try again")
        host.sees(f"Cloudflare.*{words}.*")
    host.press("Same network")
    assert host.link().startswith(f"http://{computer.address}:")
    assert len(cloudflare.runs()) == 2 and not layout_faults(host)


def test_a_page_offers_no_tunnel_and_no_router(server, tab):
    page = tab(f"{server}/?{LOW}", **PHONE)
    for label in ["Host", "Internet"]:
        page.press(label)
    page.sees("Host from a computer")
    page.open(f"{server}/?host=burst&tunnel").sees("A browser cannot open a tunnel.*")
    assert not page.find("Use a tunnel")


def test_the_command_names_what_is_missing_and_keeps_the_players_own_settings_out(
    program, home, cloudflare
):
    command, computer = ["host", "burst", "--tunnel", *HEADLESS], home()[0]
    assert program(*command, **cloudflare.on(computer)).failure().startswith("curl ")
    (cloudflare.install().folder / "fault").write_text("offline")
    assert program("host", "burst", "--internet", *HEADLESS, **cloudflare.on(computer)).failure()
    assert not cloudflare.runs()
    failed = program(*command, **cloudflare.on(computer, TUNNEL_NAME="mine"))
    assert "Cloudflare cannot be reached" in failed.failure() and not failed.lines
    (run,) = cloudflare.runs()
    assert run["settings"] == [] and run["arguments"][-2:] == ["--config", ""]
    assert "--no-autoupdate" in run["arguments"]


def test_the_tunnel_ends_on_every_signal(program, home, cloudflare):
    where, hosts = cloudflare.install().on(home()[0]), {}
    for number in [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGKILL]:
        hosts[number] = program("host", "burst", "--tunnel", *HEADLESS, **where)
        wait_until(lambda: len(cloudflare.runs()) == len(hosts), "a tunnel")
    for number, host in hosts.items():
        host.link()
        assert cloudflare.is_running()
        host.process.send_signal(number)
    wait_until(lambda: not cloudflare.is_running(), "every tunnel to end", timeout=10)


def test_each_guest_has_limits_of_their_own_and_no_stun(host, home, cloudflare):
    first = host("--tunnel", **cloudflare.install().on(home()[0]))
    site, code = first.link().replace("https", "wss").split("?join=")
    knock = """if True:
        import sys
        from websockets.sync.client import connect
        for number, url in enumerate(sys.argv[1:]):
            forged = {"X-Forwarded-For": f"11.0.0.{number}"}
            with connect(url, proxy=None, additional_headers=forged) as socket:
                print([socket.recv(), socket.recv()][1])"""

    def answers(*codes):
        urls = [f"{site}{it}?as=guest" for it in codes]
        command = [*cloudflare.on(home()[0])["prefix"], sys.executable, "-c", knock, *urls]
        return [json.loads(line) for line in subprocess.check_output(command).splitlines()]

    guesses = [f"CZ00{number:02}" for number in range(20)]
    assert answers(*guesses, code)[-2:] == [
        {"Refused": "NoSuchRoom"},
        {"Refused": "TooManyGuesses"},
    ]
    welcome = answers(code)[0]["Welcome"]
    assert (welcome["stun_port"], welcome["public_url"]) == (None, None)


@pytest.mark.parametrize("has_stun", [True, False], ids=["direct", "relayed"])
def test_a_match_goes_on_when_the_tunnel_dies(program, host, home, cloudflare, has_stun):
    stun = ["--stun", serve(program).url.removeprefix("http://")] * has_stun
    where = cloudflare.install().on(home()[0])
    first = host("--tunnel", *stun, ticks=1200 if has_stun else 480, **where)
    elsewhere = cloudflare.on(home()[0])
    second = program("join", first.link(), *HEADLESS, **elsewhere)
    first.under_way()
    cloudflare.break_tunnel()
    first.said("The tunnel has closed")
    new_link = first.said(r"Link: (https://tunnel-2\S+)")[1]
    if has_stun:
        tickets = second.folder / "tickets.json"
        wait_until(lambda: "tunnel-2" in tickets.read_text(), "the guest to follow by themselves")
    else:
        second.kill()
        second = program("join", new_link, *HEADLESS, folder=second.folder, **elsewhere)
    assert_same_match(first.result(), second.result(), "webrtc" if has_stun else "relay")
    assert not cloudflare.is_running()


def test_a_host_who_crashes_takes_the_match_up_with_a_new_link(program, host, home, cloudflare):
    where, elsewhere = cloudflare.install().on(home()[0]), cloudflare.on(home()[0])
    first = host("--tunnel", ticks=480, **where)
    second = program("join", first.link(), *HEADLESS, **elsewhere)
    first.under_way()
    for player in [first, second]:
        player.kill()
    again = program("join", first.link()[-6:], *HEADLESS, folder=first.folder, **where)
    assert again.link() == first.link().replace("tunnel-1", "tunnel-2")
    again.said("There is a new link")
    second = program("join", again.link(), *HEADLESS, folder=second.folder, **elsewhere)
    assert_same_match(again.result(), second.result(), "relay")
