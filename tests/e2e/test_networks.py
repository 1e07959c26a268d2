"""Matches on networks that misbehave, and with players and servers that come and go."""

import contextlib
import json
import os
import re
import signal
import subprocess
import time
import urllib.request
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from conftest import CHROMIUM_FLAGS, chromium_path, need
from harness import HEADLESS, LAN_ADDRESS, assert_same_match, start_display, wait_until

WAITING = "Waiting for .*, for up to 5 minutes"


def serve(program, *options, address=LAN_ADDRESS, port=0):
    server = program("serve", "--bind", f"{address}:{port}", *options)
    server.url = server.said(r"served at (\S+)/")[1]
    return server


def test_on_one_network_the_code_alone_is_enough(program, host, here, machine):
    neighbour, first = machine().plug_into(here), host()
    code = first.said(r"Room code: (\w+)")[1]
    second = program("join", code, *HEADLESS, prefix=neighbour.prefix)
    assert_same_match(first.result(), second.result())
    assert (
        "Nobody on this network has room CB0000" in program("join", "CB0000", *HEADLESS).failure()
    )


@pytest.mark.parametrize(("is_strict", "transport"), [(False, "webrtc"), (True, "relay")])
def test_two_homes_behind_separate_routers(program, host, home, is_strict, transport):
    server = serve(program)
    first = host("--server", server.url, prefix=home(is_strict)[0].prefix)
    second = program("join", first.link(), *HEADLESS, prefix=home(is_strict)[0].prefix)
    assert_same_match(first.result(), second.result(), transport)


def start_upnp(computer, router, tmp_path):
    need("miniupnpd")
    router.sh("""nft -f - <<END
        table inet filter {
          chain miniupnpd {}
          chain prerouting_miniupnpd {}
          chain postrouting_miniupnpd {}
          chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
          chain forward { type filter hook forward priority 0; jump miniupnpd; }
        }\nEND""")
    (tmp_path / "upnp.conf").write_text(
        f"ext_ifname=wan\nlistening_ip={computer.device}\nenable_upnp=yes\n"
        "allow 1024-65535 192.168.1.0/24 1024-65535\n"
    )
    router.start("miniupnpd", "-d", "-f", tmp_path / "upnp.conf", "-P", tmp_path / "upnp.pid")
    wait_until(lambda: ":1900" in router.sh("ss -uln"), "miniupnpd")


def test_upnp_opens_the_router_and_closes_it_again(program, host, home, tmp_path):
    computer, router = home()
    failure = program("host", "burst", "--internet", *HEADLESS, prefix=computer.prefix)
    assert failure.exit_status() == 1 and not failure.lines
    assert re.search("No router answered.*\n.*--tunnel.*\n.*--server", "".join(failure.errors))
    private = ["--internet", "--public-url", "192.168.1.2", *HEADLESS]
    assert "private address" in program("host", "burst", *private).said(".*private.*")[0]

    start_upnp(computer, router, tmp_path)
    first = host("--internet", prefix=computer.prefix)
    assert first.link().startswith(f"http://{router.address}:3536/")
    assert router.sh("nft list ruleset").count("dnat") == 2
    second = program("join", first.link(), *HEADLESS, prefix=home()[0].prefix)
    assert_same_match(first.result(), second.result(), "webrtc")
    assert "dnat" not in router.sh("nft list ruleset")


def forwards(router):
    """Each outside port, with the inside address that it leads to."""
    return sorted(re.findall(r"dport (\d+) dnat ip to (\S+)", router.sh("nft list ruleset")))


def test_router_ports_close_on_every_signal_and_at_the_start_after_a_kill(
    program, host, home, tmp_path
):
    computer, router = home()
    start_upnp(computer, router, tmp_path)
    # The tests themselves may run under nohup.
    where = {"prefix": [*computer.prefix, "env", "--default-signal"], "folder": tmp_path / "mine"}
    for number in [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL]:
        first = host("--internet", **where)
        first.link()
        first.process.send_signal(number)
        assert first.exit_status() in (128 + number, -signal.SIGKILL)
        assert len(forwards(router)) == (2 if number == signal.SIGKILL else 0)
    host(**where).link()
    wait_until(lambda: not forwards(router), "the forgotten ports to close")
    wait_until(lambda: not list((tmp_path / "mine/open-ports").iterdir()), "their note to go")


def test_a_port_that_the_router_has_given_away_is_left_alone(program, host, home, tmp_path):
    computer, router = home()
    start_upnp(computer, router, tmp_path)
    computer.sh("ip address add 192.168.1.9/24 dev wan")
    add = ["upnpc", "-m", "192.168.1.9", "-a", "192.168.1.9", "8000", "3536", "UDP"]
    need("upnpc")
    computer.sh(" ".join(add))
    theirs = forwards(router)
    assert theirs == [("3536", "192.168.1.9:8000")]

    first = host("--internet", prefix=computer.prefix)
    assert first.link().startswith(f"http://{router.address}:3537/")
    outside = home()[0].prefix
    stranger = ["host", "cake", "--server", f"{router.address}:3537", *HEADLESS]
    assert "one player's own room" in program(*stranger, prefix=outside).failure()
    second = program("join", first.link(), *HEADLESS, prefix=outside)
    assert first.result()["checksum"] == second.result()["checksum"]
    assert forwards(router) == theirs


def test_the_link_has_the_adapter_with_the_gateway(host, here, machine):
    computer = machine()
    computer.sh("""ip link add VMware type veth peer name inner
        ip address add 192.168.77.1/24 dev VMware; ip link set VMware up; ip link set inner up""")
    first = host(prefix=computer.plug_into(here).prefix)
    assert first.link().startswith(f"http://{computer.address}:3536/")
    first.said("A friend on VMware needs 192.168.77.1")


def test_the_lobby_offers_the_other_adapters(window, here, machine):
    neighbour = machine().plug_into(here)
    game = window("host", "burst", "--check-layout", size=(360, 640))
    game.press("v0")
    adapters = r"down\d+"
    while game.sees(adapters)["text"] != neighbour.device:
        game.press(adapters)
    game.sees(f"http://{neighbour.gateway}:3536/.*")
    assert not [line for line in game.errors if line.startswith("Layout")]


@pytest.mark.parametrize("fault", ["no udp", "udp dies", "no default route"])
def test_the_relay_carries_the_match(program, host, here, machine, fault):
    guest = machine().plug_into(here, has_route=fault != "no default route")
    if fault == "no udp":
        guest.block_udp()
    first = host("--public-url", f"{guest.gateway}:3536", ticks=540 if fault == "udp dies" else 200)
    second = program("join", first.link(), *HEADLESS, prefix=guest.prefix)
    if fault == "udp dies":
        first.under_way()
        guest.block_udp()
    ours, theirs = first.result(), second.result()
    assert ours["checksum"] == theirs["checksum"] and "backtrace" not in "".join(second.errors)
    # WebRTC can do without a route when both are on one network.
    assert fault == "no default route" or ours["transport"] == theirs["transport"] == "relay"


def test_150_ms_with_10_percent_loss(program, host, here, machine, tmp_path):
    need("vde_switch", "wirefilter")
    guest = machine().plug_in_slowly(here, tmp_path, one_way_ms=75, loss_percent=10)
    first = host(ticks=480)
    second = program("join", first.link(), *HEADLESS, prefix=guest.prefix)
    ours, theirs = first.result(), second.result()
    assert (
        ours["checksum"] == theirs["checksum"] and min(ours["rollbacks"], theirs["rollbacks"]) > 20
    )


def test_a_peer_frozen_for_15_seconds(program, host):
    first = host(ticks=480)
    second = program("join", first.link(), *HEADLESS)
    first.under_way()
    second.process.send_signal(signal.SIGSTOP)
    time.sleep(15)
    first.said(WAITING)
    second.process.send_signal(signal.SIGCONT)
    assert first.result()["checksum"] == second.result()["checksum"]


def test_a_change_of_address(program, host, here, machine):
    guest = machine().plug_into(here)
    first = host(ticks=480)
    second = program("join", first.link(), *HEADLESS, prefix=guest.prefix)
    first.under_way()
    guest.sh("ip link delete wan")
    guest.plug_into(here)
    assert first.result()["checksum"] == second.result()["checksum"]


@pytest.mark.parametrize("killed", ["host", "guest", "both"])
def test_a_killed_player_gets_their_seat_back_and_a_stranger_does_not(
    program, host, tmp_path, killed
):
    players = {"host": host(ticks=540)}
    link = players["host"].link()
    players["guest"] = program("join", link, *HEADLESS, "--record", tmp_path / "guest.cubecade")
    players["host"].under_way()
    victims = list(players) if killed == "both" else [killed]
    for victim in victims:
        players[victim].kill()
    for victim in victims:
        if victim == "guest":
            stranger = program("join", link, *HEADLESS)
            time.sleep(2)
        options = [*HEADLESS, "--record", tmp_path / f"{victim}.cubecade"]
        players[victim] = program("join", link[-6:], *options, folder=players[victim].folder)
        if victim == "host":
            assert players["host"].link() == link
            time.sleep(2)
    results = [player.result() for player in players.values()]
    assert killed == "host" or stranger.result()["rollbacks"] == 0, "they only watched"
    for name, result in zip(players, results, strict=True):
        replayed = program("replay", tmp_path / f"{name}.cubecade", *HEADLESS).result()
        assert (replayed["ticks"], replayed["checksum"]) == (540, result["checksum"])
        assert result["checksum"] == results[0]["checksum"]
        assert not list(players[name].folder.glob("seat-*"))


def test_two_copies_with_one_data_folder_take_different_seats(program, host):
    first = host(ticks=120)
    second = program("join", first.link(), *HEADLESS, folder=first.folder)
    assert_same_match(first.result(), second.result())


@pytest.mark.parametrize("page_is_host", [False, True])
def test_a_reload(program, host, tab, tmp_path, page_is_host):
    server, record = serve(program), tmp_path / "host.cubecade"
    if page_is_host:
        page = tab(f"{server.url}/?host=burst&seat=cpu&ticks=600&json", size=(320, 200))
        native = program("join", page.link(), *HEADLESS, "--record", record)
    else:
        native = host("--server", server.url, ticks=600)
        page = tab(native.link() + "&seat=cpu&json", size=(320, 200))
    wait_until(lambda: record.exists() and record.stat().st_size > 500, "the match to get going")
    page.page.reload()
    assert page.result()["checksum"] == native.result()["checksum"]
    assert native.result()["ticks"] == 600


@contextlib.contextmanager
def desktop_browser(*command):
    """A browser with a window and no remote control, which would keep its tabs visible."""
    xvfb, display = start_display((500, 400))
    env = {**os.environ, "DISPLAY": display}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    browser = subprocess.Popen(command, env=env, start_new_session=True, **quiet)
    try:
        yield lambda *words: subprocess.run(["xdotool", *words], env=env, check=True)
    finally:
        os.killpg(browser.pid, signal.SIGKILL)
        browser.wait()
        xvfb.terminate()
        xvfb.wait()


def test_a_really_hidden_tab(host, tmp_path):
    need("Xvfb", "xdotool")
    native = host(ticks=600)
    flags = [*CHROMIUM_FLAGS, "--no-first-run", "--window-size=500,400", "--window-position=0,0"]
    flags += [f"--user-data-dir={tmp_path}/profile"] + ["--no-sandbox"] * (os.geteuid() == 0)
    with desktop_browser(chromium_path(), *flags, native.link() + "&seat=cpu") as xdotool:
        native.under_way()
        xdotool("mousemove", "250", "300", "click", "1", "key", "ctrl+t")
        native.said(WAITING)
        assert native.process.poll() is None
        xdotool("key", "ctrl+w")
        assert native.result()["ticks"] == 600


def test_firefox_on_a_plain_http_address(host, tmp_path):
    need("firefox-esr", "Xvfb")
    native = host(ticks=480)
    assert native.link().startswith(f"http://{LAN_ADDRESS}")
    (tmp_path / "profile").mkdir()
    # Either notice would come up in front of the game.
    notices = [
        "termsofuse.bypassNotification",
        "datareporting.policy.dataSubmissionPolicyBypassNotification",
    ]
    (tmp_path / "profile/user.js").write_text(
        "".join(f'user_pref("{it}", true);' for it in notices)
    )
    options = ["--no-remote", "--profile", tmp_path / "profile"]
    with desktop_browser("firefox-esr", *options, native.link() + "&seat=cpu"):
        # A match ends only once both sides have sent the same last checksum.
        result = native.result()
    assert result["ticks"] == 480 and result["scores"][1] > 0 and result["rollbacks"] > 0


@pytest.mark.parametrize("is_direct", [True, False])
def test_a_killed_room_server(program, host, here, machine, is_direct):
    server, guest = serve(program, port=4000), machine().plug_into(here)
    if not is_direct:
        guest.block_udp()
    first = host("--server", server.url, ticks=540)
    second = program("join", first.link(), *HEADLESS, prefix=guest.prefix)
    first.under_way()
    server.kill()
    if not is_direct:
        first.said(WAITING)
        serve(program, port=4000)
    assert_same_match(first.result(), second.result(), "webrtc" if is_direct else "relay")


def test_a_stock_matchbox_server(program, host, here):
    need("matchbox_server")
    here.start("matchbox_server", f"{LAN_ADDRESS}:4001", stdout=subprocess.DEVNULL)
    wait_until(lambda: ":4001" in here.sh("ss -tln"), "matchbox_server")
    first = host("--server", f"{LAN_ADDRESS}:4001")
    second = program("join", first.link(), *HEADLESS)
    assert_same_match(first.result(), second.result())
    wrong = program("join", "CB0000", "--server", f"{LAN_ADDRESS}:4001", *HEADLESS)
    assert "no such room" in wrong.failure()


def test_eight_spectators_come_late_and_a_frozen_one_slows_nobody(program, host):
    first = host(ticks=720)
    second = program("join", first.link(), *HEADLESS)
    frozen = program("join", first.link(), "--watch", *HEADLESS)
    first.under_way()
    frozen.process.send_signal(signal.SIGSTOP)
    watchers = [program("join", first.link(), "--watch", *HEADLESS) for _ in range(8)]
    assert_same_match(first.result(), second.result())
    refused = [watcher for watcher in watchers if watcher.exit_status() == 1]
    assert len(refused) == 1 and "8 spectators" in refused[0].failure()
    seen = {watcher.result()["checksum"] for watcher in watchers if watcher not in refused}
    assert seen == {first.result()["checksum"]}


def test_the_window_shows_the_relay_the_debug_overlay_and_a_wait(program, window, here, machine):
    guest = machine().plug_into(here)
    guest.block_udp()
    first = window("host", "burst")
    second = program("join", first.link(), *HEADLESS, prefix=guest.prefix)
    first.sees(r"Relay \d+ ms")
    first.key("F3")
    for line in ["Room: CB", "Peers: 2 here", "Transport: relay", "Rollback: depth", "Checksum: "]:
        first.sees(line + ".*")
    first.sees(r"00:\d\d\.\d  Playing from tick 0")
    first.key("F3")
    second.process.send_signal(signal.SIGSTOP)
    first.sees("Waiting for CPU 2…")
    first.press("Leave for now")
    first.press("Join")
    second.process.send_signal(signal.SIGCONT)
    first.press("Back to room CB.*")
    first.sees(r"Relay \d+ ms")


def enter(server, code, role, **options):
    """A raw client, with its id and what the server answered."""
    url = f"{server.url.replace('http', 'ws')}/{code}?as={role}&key=KEY-{role}"
    socket = connect(url, proxy=None, **options).__enter__()
    socket.our_id = json.loads(socket.recv(10))["IdAssigned"]
    return socket, json.loads(socket.recv(10))


def await_offer(socket):
    while "Offer" not in str(socket.recv(30)):
        pass


def last_words(socket):
    with contextlib.suppress(ConnectionClosed):
        while "Refused" not in (text := socket.recv(10)):
            pass
    return json.loads(text)["Refused"]


def health(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{url}/health") as page:
        return page.read().decode()


def test_the_server_states_each_limit_and_frees_its_rooms(program):
    server = serve(program, "--max-rooms", 2, "--max-per-address", 3)
    one, two = (enter(server, code, "host")[0] for code in ["CB0001", "CB0002"])
    assert enter(server, "CB0003", "host")[1] == {"Refused": "ServerFull"}
    guest = enter(server, "CB0001", "guest")[0]
    assert enter(server, "CB0002", "guest")[1] == {"Refused": "TooManyConnections"}
    assert health(server.url) == "ok\nrooms 2\n"

    guest.send(bytes(97 * 1024))
    assert last_words(guest) == "TooLarge"
    with contextlib.suppress(ConnectionClosed):
        for _ in range(30):
            two.send(bytes(90 * 1024))
    assert last_words(two) == "TooFast"
    one.close()
    wait_until(lambda: health(server.url) == "ok\nrooms 0\n", "the rooms to be freed")

    answers = [enter(server, f"CB10{guess:02}", "guest")[1]["Refused"] for guess in range(21)]
    assert answers == ["NoSuchRoom"] * 20 + ["TooManyGuesses"]
    for path in ["Cargo.toml", "../../etc/passwd", "%2e%2e/Cargo.toml"]:
        with pytest.raises(urllib.error.HTTPError, match="404"):
            health(f"{server.url}/{path}?")
    log = "".join(server.errors)
    assert "refused" in log and "KEY" not in log and "CB0001" not in log


@pytest.mark.parametrize("is_page", [False, True])
def test_a_guest_who_talks_nonsense_does_not_stop_the_next_one(program, tab, is_page):
    server = serve(program)
    if is_page:
        first = tab(f"{server.url}/?host=burst&seat=cpu&ticks=120&json", size=(320, 200))
    else:
        first = program("host", "burst", "--server", server.url, "--ticks", 120, *HEADLESS)
    socket, _ = enter(server, first.link()[-6:], "guest")
    partner = json.loads(socket.recv(10))["Partner"]
    await_offer(socket)
    for data in [{"Answer": "nonsense"}, {"IceCandidate": "{"}, {"Offer": ""}, 7]:
        socket.send(json.dumps({"Signal": {"receiver": partner, "data": data}}))
    for length in range(200):
        socket.send(bytes.fromhex(partner[:8])[::-1] + bytes([length % 3]) * (length % 9))
    time.sleep(1)
    socket.close()
    second = program("join", first.link(), *HEADLESS)
    assert first.result()["checksum"] == second.result()["checksum"]


def test_a_hundred_visits_leak_no_thread_socket_or_memory(program):
    server = serve(program)
    first = program("host", "burst", "--server", server.url, "--ticks", 120, *HEADLESS)
    code, process = first.link()[-6:], Path(f"/proc/{first.process.pid}")

    def holdings_after(visits):
        for _ in range(visits):
            socket, answer = enter(server, code, "guest")
            assert "Welcome" in answer
            await_offer(socket)
            socket.close()
        time.sleep(2)
        kilobytes = int(re.search(r"VmRSS:\s*(\d+)", (process / "status").read_text())[1])
        return len(os.listdir(process / "task")), len(os.listdir(process / "fd")), kilobytes

    before, after = holdings_after(10), holdings_after(100)
    assert after[0] <= before[0] and after[1] <= before[1] and after[2] < before[2] + 4096
    second = program("join", first.link(), *HEADLESS)
    assert_same_match(first.result(), second.result())
