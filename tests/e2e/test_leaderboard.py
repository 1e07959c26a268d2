"""The shared leaderboard: real servers, real kills and a real full disk, and players' screens."""

import base64
import contextlib
import json
import random
import re
import shutil
import sqlite3
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from conftest import need
from harness import HEADLESS, LAN_ADDRESS, ROOT, wait_until
from proxies import make_certificate, start_nginx
from test_cake import FIRST_LEVEL, LEVELS, PHONE, play, solution

FILE = "leaderboard.sqlite"
SAMPLE = ROOT / "tests/data/leaderboard-1.sqlite"
BOARD = "cake/level-1"


def sample_runs():
    """Each entry of the sample as a name, its moves and its replay, oldest first."""
    with contextlib.closing(sqlite3.connect(f"file:{SAMPLE}?immutable=1", uri=True)) as sample:
        return sample.execute("SELECT name, moves, replay FROM entries ORDER BY id").fetchall()


RUNS = sample_runs()


def ask(url, question, **options):
    with connect(f"ws{url.removeprefix('http')}/leaderboard", proxy=None, **options) as socket:
        socket.send(json.dumps(question))
        return json.loads(socket.recv())


def submit(url, name, replay, **options):
    entry = {"name": name, "key": "a key", "replay": base64.b64encode(replay).decode()}
    return ask(url, {"submit": entry}, **options)


def entries(url, board=BOARD, **options):
    return ask(url, {"list": {"board": board}}, **options)["entries"]


def names(url, board=BOARD, **options):
    return [entry["name"] for entry in entries(url, board, **options)]


def serve(program, folder, *options, bind=f"{LAN_ADDRESS}:0", **how):
    server = program("serve", "--bind", bind, *options, folder=folder, **how)
    return server, server.said(r"served at (\S+)/")[1]


def with_sample(folder):
    folder.mkdir()
    shutil.copy(SAMPLE, folder / FILE)
    return folder


def opens_a_room(url):
    with connect(f"ws{url.removeprefix('http')}/CS0001?as=host", proxy=None) as socket:
        return any("Welcome" in socket.recv() for _ in range(2))


def test_the_server_ranks_what_it_has_played_and_refuses_the_rest(program, tmp_path):
    _, url = serve(program, tmp_path / "server")
    for name, moves, replay in RUNS:
        placed = submit(url, name, replay)["placed"]
        assert (placed["board"], placed["moves"]) == (BOARD, moves)
    name, _, replay = RUNS[0]
    assert submit(url, name, replay)["placed"]["of"] == len(RUNS)
    assert names(url) == [run[0] for run in sorted(RUNS, key=lambda run: run[1])]

    by_cpu = tmp_path / "cpu.cubecade"
    program("play", "cake", "--level", 0, "--record", by_cpu, *HEADLESS).result()
    for refused, cause in [
        (replay, "another player's entry"),
        (by_cpu.read_bytes(), "CPU"),
        (replay[:-40] + bytes([replay[-40] ^ 1]) + replay[-39:], "damaged"),
        (replay[:-60], "does not clear"),
        (replay + bytes(128 * 1024), "128 KB"),
        ((ROOT / "tests/replays/burst-duel.cubecade").read_bytes(), "has no leaderboard"),
        (b"", "not a Cubecade replay"),
    ]:
        assert cause in submit(url, "Mallory", refused)["refused"]
    assert "needs a name" in submit(url, " \n", replay)["refused"]
    assert "does not know" in ask(url, ["nonsense"])["refused"]

    file = tmp_path / "entry.cubecade"
    file.write_bytes(
        base64.b64decode(ask(url, {"replay": {"id": entries(url)[0]["id"]}})["replay"])
    )
    assert program("replay", file, *HEADLESS).result()["winner"] == 0
    answers = [submit(url, name, replay) for _ in range(30)]
    assert "too many entries" in answers[-1]["later"] and len(entries(url)) == len(RUNS)


def test_an_acknowledged_entry_survives_a_kill_in_mid_write(program, tmp_path):
    def try_to_submit(url, name, replay):
        with contextlib.suppress(OSError, EOFError, WebSocketException):
            return submit(url, name, replay)["placed"] and name

    cut_short = 0
    for attempt in range(8):
        folder = tmp_path / f"server{attempt}"
        server, url = serve(program, folder)
        with ThreadPoolExecutor(len(RUNS)) as pool:
            sent = [pool.submit(try_to_submit, url, name, replay) for name, _, replay in RUNS]
            next(as_completed(sent))
            # The journal is there only while a write is under way.
            while not (folder / f"{FILE}-journal").exists() and not all(it.done() for it in sent):
                pass
            server.kill()
        acknowledged = {it.result() for it in sent} - {None}
        cut_short += len(acknowledged) < len(RUNS)
        server, url = serve(program, folder)
        assert acknowledged and acknowledged <= set(names(url))
        assert not list(folder.glob("*damaged*"))
        server.kill()
    assert cut_short


def test_two_servers_on_one_file_lose_nothing(program, tmp_path):
    urls = [serve(program, tmp_path / "both")[1] for _ in range(2)]
    with ThreadPoolExecutor(2 * len(RUNS)) as pool:
        sent = [pool.submit(submit, url, name, replay) for name, _, replay in RUNS for url in urls]
    assert all("placed" in it.result() for it in sent)
    assert names(urls[0]) == names(urls[1])
    assert sorted(names(urls[0])) == sorted(run[0] for run in RUNS)


def test_a_released_board_opens_and_comes_back_from_its_backup(program, tmp_path):
    shutil.copy(ROOT / "tests/stored/released" / FILE, tmp_path)
    server, url = serve(program, tmp_path)
    assert names(url) == ["Max", "Max"]
    server.kill()
    (tmp_path / FILE).unlink()
    server, url = serve(program, tmp_path)
    server.said("was missing. The last good copy is used")
    assert names(url) == ["Max", "Max"]


def test_rooms_go_on_beside_a_newer_file_and_a_damaged_one(program, tmp_path):
    file = with_sample(tmp_path / "server") / FILE
    with contextlib.closing(sqlite3.connect(file)) as newer:
        newer.execute("PRAGMA user_version = 2")
    before = file.read_bytes()
    server, url = serve(program, file.parent)
    server.said(f"{FILE} is from a newer Cubecade")
    assert f"{FILE} is from a newer" in submit(url, "Zoë", RUNS[0][2])["later"]
    assert opens_a_room(url) and file.read_bytes() == before

    noise = random.Random(1).randbytes(9000)
    file.write_bytes(noise)
    assert submit(url, "\x1b[2JA very long name indeed", RUNS[0][2])["placed"]["of"] == 1
    assert names(url) == ["[2JA very long n"]
    assert (file.parent / server.said(r"kept as (\S+)\. ")[1]).read_bytes() == noise


def test_a_full_disk_puts_entries_off_while_rooms_go_on(program, tmp_path):
    need("unshare", "mount")
    folder = tmp_path / "server"
    mount = f'mount -t tmpfs -o size=512k small {folder} && exec "$@"'
    server, url = serve(program, folder, prefix=["unshare", "--mount", "sh", "-c", mount, "sh"])
    (first, _, replay), (second, _, other) = RUNS[:2]
    submit(url, first, replay)
    filler = Path(f"/proc/{server.process.pid}/root{folder}/filler")
    subprocess.run(
        ["dd", "if=/dev/zero", f"of={filler}", "bs=4k", "count=200"], capture_output=True
    )
    assert submit(url, second, other) == {"later": "the server's disk is full"}
    server.said("disk is full. Rooms go on")
    assert opens_a_room(url) and names(url) == [first]
    filler.unlink()
    assert submit(url, second, other)["placed"]["of"] == 2


def test_one_of_the_servers_behind_nginx_holds_the_board(program, here, tmp_path):
    _, holder = serve(program, tmp_path / "holder", "--behind-proxy", bind="127.0.0.1:3541")
    options = ["--behind-proxy", "--no-leaderboard"]
    _, other = serve(program, tmp_path / "other", *options, bind="127.0.0.1:3542")
    make_certificate(here, tmp_path, f"IP:{LAN_ADDRESS}")
    site = (ROOT / "deploy/nginx.conf").read_text()
    site = re.sub("/etc/cubecade|/var/log/nginx", str(tmp_path), site)
    # Rooms go to the other alone, so that no lucky hash can stand in for the board's own route.
    site = site.replace("server 127.0.0.1:3541;", "", 1)
    start_nginx(here, tmp_path, site)

    trust = ssl.create_default_context(cafile=tmp_path / "authority.pem")
    name, _, replay = RUNS[0]
    assert submit(f"https://{LAN_ADDRESS}", name, replay, ssl=trust)["placed"]["rank"] == 1
    assert names(holder) == names(f"https://{LAN_ADDRESS}", ssl=trust) == [name]
    assert "keeps no leaderboard" in submit(other, name, replay)["later"]
    assert not list((tmp_path / "other").iterdir())


def test_a_phone_is_asked_once_shares_a_win_and_watches_another(program, tab, tmp_path):
    _, url = serve(program, with_sample(tmp_path / "server"))
    phone, calls = tab(size=PHONE, touch=True), []
    phone.page.on("websocket", lambda socket: calls.append(socket.url))
    phone.open(f"{url}/?play=cake&level=0")
    play(phone, FIRST_LEVEL)
    phone.sees(f"Sharing sends your name and your winning moves to {url}.*")
    phone.press("Name: Player 1")
    assert phone.page.evaluate("document.activeElement.tagName") == "INPUT"
    phone.type("Noor")
    phone.sees("Noor")
    assert calls == []
    phone.press("Share")
    place = 1 + sum(moves == 3 for _, moves, _ in RUNS)
    phone.sees(f"Place {place} of {len(RUNS) + 1}")
    assert names(url)[place - 1] == "Noor" and len(calls) == 1

    phone.press("Shared board")
    phone.sees(r"1\. Zoë")
    phone.sees(rf"{place}\. Noor \(you\)")
    phone.press("Next page")
    phone.stops_seeing(r"1\. Zoë")
    phone.press("Daily")
    phone.sees("Nobody has shared a win here yet.*")
    phone.press("By level")
    phone.click(*beside(phone, r"1\. Zoë", "Watch"))
    phone.sees("Played by Zoë")
    phone.page.evaluate("history.back()")
    phone.sees(r"1\. Zoë")

    # After a reload nothing is sent again, and the question does not come back.
    calls.clear()
    phone.open(f"{url}/?play=cake&level=0")
    phone.press("Hint")
    phone.sees(r"Move plate \d to plate 3")
    play(phone, FIRST_LEVEL)
    phone.sees("Runs with hints are not ranked.")
    assert calls == []

    for label in ["Menu", "Options", "Your name"]:
        phone.press(label)
    phone.type("Noora")
    phone.sees("Noora")
    phone.press("Save")
    wait_until(lambda: names(url)[place - 1] == "Noora", "the new name")
    for label in ["Leaders", "Shared", "Sharing", "Withdraw my wins", "Delete them"]:
        phone.press(label)
    wait_until(lambda: len(names(url)) == len(RUNS), "the withdrawal")


def beside(screen, row, label):
    """The place of the button with this label that is nearest to a row."""
    _, y = screen.centre(row)
    buttons = [item for item in screen.items() if item["text"] == label]
    button = min(buttons, key=lambda item: abs(item["y"] + item["height"] / 2 - y))
    return button["x"] + button["width"] / 2, button["y"] + button["height"] / 2


def test_a_win_made_offline_is_sent_later_but_only_if_shared(program, window, tmp_path):
    folder, address = tmp_path / "player", f"{LAN_ADDRESS}:3550"
    folder.mkdir()
    (folder / "settings.json").write_text(
        json.dumps({"version": 1, "name": "Noor", "host_server": address})
    )
    game = window("play", "cake", "--level", 0, folder=folder)
    play(game, FIRST_LEVEL)
    game.press("No thanks")
    game.sees("Your wins stay on this device.")
    game.press("Next level")
    game.sees("Level 2")
    for label in ["Menu", "Leaders", "Shared"]:
        game.press(label)
    game.sees("The server is out of reach: nothing is listening there.")
    for label in ["Sharing", "Share my wins", "Done"]:
        game.press(label)
    game.sees("Your wins are shared")
    game.press("Close")
    game.stops_seeing("Close")
    play(game, solution(LEVELS[1]["plates"], tmp_path))
    game.sees("Kept to send later")
    game.kill()

    _, url = serve(program, tmp_path / "server", bind=address)
    window(folder=folder)
    wait_until(lambda: names(url, "cake/level-2") == ["Noor"], "the win")
    wait_until(lambda: '"outbox":[]' in (folder / "sharing.json").read_text(), "a receipt")
    assert names(url) == []


def test_a_player_with_no_server_types_one_and_races_a_ghost(program, window, tmp_path):
    _, url = serve(program, with_sample(tmp_path / "server"))
    record = tmp_path / "records" / "race.cubecade"
    record.parent.mkdir()
    game = window("play", "cake", "--level", 0, "--record", record)
    for label in ["Menu", "Leaders", "Shared"]:
        game.press(label)
    game.sees("A room server keeps the shared leaderboard.*")
    game.press("Server address")
    game.type(url)
    game.sees(re.escape(url))
    game.key("Enter")
    game.click(*beside(game, r"1\. Zoë", "Race"))
    game.sees("Zoë's ghost wins the race!")
    race = program(
        "replay", max(record.parent.iterdir(), key=lambda it: it.stat().st_mtime), *HEADLESS
    ).result()
    assert (race["winner"], race["ticks"]) == (1, 180 + entries(url)[0]["ticks"])
    game.press("Play alone")
    game.stops_seeing("Zoë's ghost")
    game.sees("Pick a plate to lift its top slices")
