"""The files in deploy/, with the real programs that read them."""

import base64
import contextlib
import hmac
import io
import re
import shlex
import ssl
import subprocess
import time
import urllib.request

import pytest
from PIL import Image
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from conftest import need
from harness import BINARY, HEADLESS, LAN_ADDRESS, ROOT, assert_same_match, wait_until
from proxies import make_certificate, start_nginx
from test_leaderboard import RUNS, names, submit
from test_networks import enter, health, serve

DEPLOY = ROOT / "deploy"
UNIT = (DEPLOY / "cubecade.service").read_text()


def fetch(url, tls=None):
    handlers = [urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=tls)]
    with urllib.request.build_opener(*handlers).open(url) as page:
        return page.read()


def test_the_unit_is_sound_and_has_no_privileges(tmp_path):
    need("systemd-analyze")
    unit = tmp_path / "cubecade.service"
    unit.write_text(UNIT.replace("/usr/local/bin/cubecade", BINARY))
    verdict = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert verdict.returncode == 0 and unit.name not in verdict.stderr + verdict.stdout
    # Out of 100, where a plain unit has 96.
    security = ["systemd-analyze", "security", "--offline=yes", "--threshold=15", unit]
    subprocess.run(security, check=True, capture_output=True)


def test_caddy_and_the_units_command_carry_a_match_an_entry_and_a_preview(
    program, host, home, here, tab, tmp_path
):
    need("caddy")
    command = re.search("ExecStart=.*cubecade (serve.*) --data-dir", UNIT)[1]
    server = program(*shlex.split(command), "--metrics", "127.0.0.1:0")
    figures = server.said(r"figures are at (\S+)")[1]
    # For an address in place of a name, Caddy issues the certificate itself.
    folders = [f"{name}={tmp_path}" for name in ["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"]]
    caddyfile, log = tmp_path / "Caddyfile", tmp_path / "caddy.log"
    # Or it would add its authority to this machine's own.
    text = (DEPLOY / caddyfile.name).read_text()
    caddyfile.write_text(text.replace("\n{\n", "\n{\n\tskip_install_trust\n", 1))
    caddy = ["env", *folders, f"CUBECADE_DOMAIN={LAN_ADDRESS}", "caddy", "run", "--config"]
    with log.open("w") as errors:
        here.start(*caddy, caddyfile, stderr=errors)
    wait_until(lambda: "certificate obtained" in log.read_text(), log.read_text)
    url, root = f"https://{LAN_ADDRESS}", next(tmp_path.rglob("root.crt"))
    trust, tls = {"SSL_CERT_FILE": str(root)}, ssl.create_default_context(cafile=root)

    assert "certificate" in program("host", "burst", "--server", url, *HEADLESS).failure()
    (one, router), (two, _) = home(), home(is_strict=True)
    first = host("--server", url, "--players", 3, prefix=one.prefix, env=trust)
    page = fetch(first.link(), tls).decode()
    preview = dict(re.findall(r'property="og:(\w+)" content="(.*)"', page))
    assert preview["title"] == "Come and play Cubecade!"
    assert Image.open(io.BytesIO(fetch(preview["image"], tls))).size == (1200, 630)
    second = program("join", first.link(), *HEADLESS, prefix=two.prefix, env=trust)
    third = tab(first.link() + "&headless&json")
    for guest in [second, third]:
        assert_same_match(first.result(), guest.result(), transport=None)
    server.said(f"{router.address} entered as host")
    assert re.search(r"\ncubecade_relayed_bytes_total [1-9]", fetch(figures).decode())

    name, _, replay = RUNS[0]
    submit(url, name, replay, ssl=tls)
    assert names(url, ssl=tls) == [name]

    server.kill()
    late = program("join", first.link(), *HEADLESS, env=trust)
    assert "it is not running (HTTP 502)" in late.failure()
    wait_until(lambda: "connection refused" in log.read_text(), "Caddy to log it")
    assert first.link()[-6:] not in log.read_text()


@pytest.fixture
def coturn(here, machine, tmp_path):
    need("turnserver")
    (tmp_path / "secret").write_text("open-sesame\n")
    recipe = (DEPLOY / "turnserver.conf").read_text().replace("=syslog", "=stdout")
    (tmp_path / "turn.conf").write_text(f"{recipe}static-auth-secret=open-sesame\n")
    turn = machine().plug_into(here)
    files = ["-c", tmp_path / "turn.conf", f"--pidfile={tmp_path}/pid", f"--db={tmp_path}/db"]
    turn.start("turnserver", *files, "-L", turn.address)
    wait_until(lambda: ":3478" in turn.sh("ss -uln"), "coturn")
    turn.options = [
        "--turn",
        f"turn:{turn.address}:3478",
        "--turn-secret-file",
        tmp_path / "secret",
    ]
    return turn


def test_strict_routers_get_through_by_coturn(program, host, home, coturn):
    server = serve(program, *coturn.options)
    first = host("--server", server.url, prefix=home(is_strict=True)[0].prefix, ticks=480)
    second = program("join", first.link(), *HEADLESS, prefix=home(is_strict=True)[0].prefix)
    assert_same_match(first.result(), second.result(), "webrtc")
    assert "sesame" not in "".join(server.errors)


def test_coturn_denies_private_peers_and_keeps_each_address_to_its_quota(program, coturn):
    turn = enter(serve(program, *coturn.options), "CB0001", "host")[1]["Welcome"]["turn"]
    assert turn["username"].endswith(f":{LAN_ADDRESS}")

    def relay_to(peer, *options, user=turn["username"]):
        password = base64.b64encode(hmac.digest(b"open-sesame", user.encode(), "sha1")).decode()
        command = ["turnutils_uclient", "-c", "-n1", "-u", user, "-w", password, "-e", peer]
        client = ["timeout", "20", *command, *options, coturn.address]
        return subprocess.run(client, capture_output=True, text=True).stdout

    assert "error 403" in relay_to(LAN_ADDRESS)
    assert "error 486" in relay_to(coturn.gateway, "-m", "70")
    other = relay_to(coturn.gateway, user=f"{int(time.time()) + 600}:someone-else")
    assert "tot_send_msgs=1" in other and "error" not in other


def test_two_servers_behind_nginx_with_tls(program, here, tab, tmp_path):
    url = f"https://{LAN_ADDRESS}"
    for port in [3541, 3542]:
        serve(program, "--behind-proxy", "--public-url", url, address="127.0.0.1", port=port)
    make_certificate(here, tmp_path, f"IP:{LAN_ADDRESS}")
    site = (DEPLOY / "nginx.conf").read_text()
    start_nginx(here, tmp_path, re.sub("/etc/cubecade|/var/log/nginx", str(tmp_path), site))

    first = tab(f"{url}/?host=burst&ticks=120&headless&json")
    assert first.link().startswith(f"{url}/?join=")
    second = tab(first.link() + "&headless&json")
    assert first.result()["checksum"] == second.result()["checksum"]

    # Rooms spread over both servers, and each room's guest finds its host.
    first.page.evaluate("""async () => {
        const enter = (code, role) => new Promise((resolve, reject) => {
          const socket = new WebSocket(`wss://${location.host}/${code}?as=${role}`);
          (window.sockets ??= []).push(socket);
          socket.onmessage = ({ data }) => {
            if (data.includes("Welcome")) resolve();
            if (data.includes("Refused")) reject(new Error(data));
          };
        });
        for (let room = 10; room < 30; room++) {
          await enter(`CB00${room}`, "host");
          await enter(`CB00${room}`, "guest");
        }
    }""")
    counts = [int(health(f"http://127.0.0.1:{port}").split()[-1]) for port in [3541, 3542]]
    assert sum(counts) == 20 and min(counts) > 0
    assert "key=" not in (tmp_path / "cubecade.log").read_text()


def test_nginx_listens_on_ipv6_and_limits_an_addresss_connections(program, here, tmp_path):
    for port in [3541, 3542]:
        serve(program, "--behind-proxy", "--max-per-address", 999, address="127.0.0.1", port=port)
    make_certificate(here, tmp_path, "IP:::1")
    site = (DEPLOY / "nginx.conf").read_text()
    start_nginx(here, tmp_path, re.sub("/etc/cubecade|/var/log/nginx", str(tmp_path), site))
    tls = ssl.create_default_context(cafile=tmp_path / "authority.pem")
    with contextlib.ExitStack() as sockets:

        def open_room(number):
            url = f"wss://[::1]/CB0{number:03}?as=host"
            sockets.enter_context(connect(url, ssl=tls, proxy=None, close_timeout=0))

        for number in range(128):
            open_room(number)
        with pytest.raises(InvalidStatus, match="429"):
            open_room(128)
