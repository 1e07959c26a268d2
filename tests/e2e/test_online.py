"""Matches over real WebRTC, and the ways that meeting can fail."""

import socket
from urllib.parse import urlencode

import pytest

from harness import HEADLESS, LAN_ADDRESS, ROOT, assert_same_match, wait_until

GAMES = sorted(path.stem for path in (ROOT / "levels").glob("*.json"))
# A match in which both sides keep acting, so that someone is sure to roll back.
TICKS = 480
BUSY = {game: {"level": 0 if game == "burst" else 8, "ticks": TICKS} for game in GAMES}
HARD = "--difficulty=hard"
IN_A_PAGE = "&seat=cpu&difficulty=hard&json"


def busy(game):
    return [HARD, *HEADLESS, *(f"--{name}={value}" for name, value in BUSY[game].items())]


@pytest.mark.parametrize("game", GAMES)
def test_native_against_native(program, tmp_path, game):
    files = [tmp_path / "host", tmp_path / "guest"]
    host = program("host", game, *busy(game), "--record", files[0])
    guest = program("join", host.link(), HARD, *HEADLESS, "--record", files[1])
    assert_same_match(host.result(), guest.result())
    assert host.link().startswith(f"http://{LAN_ADDRESS}:3536/?join=C")
    assert files[0].read_bytes() == files[1].read_bytes()
    assert program("replay", files[1], *HEADLESS).result()["checksum"] == host.result()["checksum"]


@pytest.mark.parametrize("game", GAMES)
def test_native_against_chromium(program, tab, game):
    host = program("host", game, *busy(game))
    guest = tab(host.link() + IN_A_PAGE, size=(320, 200))
    assert_same_match(guest.result(), host.result())


def test_four_play_walker_in_real_time_and_one_of_them_in_chromium(program, tab):
    options = ["--mode=realtime", "--players=4", "--ticks=900", HARD, *HEADLESS]
    host = program("host", "walker", *options)
    guests = [program("join", host.link(), HARD, *HEADLESS) for _ in range(2)]
    page = tab(host.link() + IN_A_PAGE, size=(320, 200))
    # A busy page may not have all three of its direct paths at the end.
    for guest in [page, *guests]:
        assert_same_match(guest.result(), host.result(), transport=None)
    assert len(host.result()["scores"]) == 4 and sum(host.result()["scores"]) > 0


def test_chromium_against_chromium(server, tab):
    host = tab(f"{server}/?host=burst&{urlencode(BUSY['burst'])}{IN_A_PAGE}", size=(320, 200))
    guest = tab(host.link() + IN_A_PAGE, size=(320, 200))
    assert_same_match(host.result(), guest.result())


def test_a_guest_gets_the_level_from_the_host(program, server, tmp_path):
    level = tmp_path / "level.json"
    level.write_text('{"stacks": [{"columns": 1, "rows": 1, "x": 0, "z": 2}]}')
    options = ["--server", server, "--difficulty", "hard", *HEADLESS]
    host = program("host", "burst", *options, "--levels", level, "--ticks", 240, "--code", "CB10ZZ")
    host.link()
    guest = program("join", "cb-lo zz", *options)
    assert_same_match(host.result(), guest.result())
    assert sum(guest.result()["scores"]) == 100


def test_through_the_menus_from_hosting_to_leaving(window, tab):
    host = window()
    host.press("Host")
    host.press("Same network")
    code = host.sees("CB[0-9A-Z]{4}")["text"]
    host.press("Copy link")
    host.sees("The link is copied.")
    assert host.clipboard() == host.link() and "UTF8_STRING" in host.clipboard("TARGETS")

    guest = tab(host.link().split("?")[0])
    guest.press("Join")
    guest.sees("Room code or link")
    guest.page.wait_for_selector("#typing:focus")
    guest.type(code.lower())
    guest.sees(code.lower())
    guest.key("Enter")
    for player in [guest, host]:
        player.sees("What is your name.*")
        player.press("That's me")
    host.press("Start")

    for thrower, watcher, name in [(host, guest, "Player 1"), (guest, host, "Player 2")]:
        thrower.sees(r"\d+ ms")
        thrower.throw_until_it_scores()
        watcher.sees(rf"{name}: [1-9]\d*00")

    def ask(wish, words, answer):
        guest.press("Pause")
        guest.press(wish)
        host.sees(f"Player 2 asks {words}.")
        host.press(answer)

    ask("Change game", "to change the game", "No")
    guest.sees("Player 1 said no.")
    ask("Restart", "to restart", "Agree")
    host.sees("Player 2: 0")
    guest.sees("Score: 0")

    guest.press("Pause")
    guest.press(f"Room {code}")
    guest.sees("Copy link")
    for label in ["Back", "Pause", "Leave"]:
        guest.press(label)
    guest.sees("Solo")
    host.sees("Player 2 left.")
    host.sees(code)


def test_a_race_under_every_special_rule_agrees_with_chromium(program, tab):
    host = program("host", "cake", "--level=191", "--ticks=900", HARD, *HEADLESS)
    guest = tab(host.link() + IN_A_PAGE, size=(320, 200))
    assert_same_match(guest.result(), host.result())
    assert min(host.result()["scores"]) > 100


def test_a_window_that_a_cpu_plays_gives_its_result_once_and_closes_when_the_match_ends(window):
    host = window("host", "cake", "--level", 0, "--seat", "cpu", HARD, "--json")
    guest = window("join", host.link(), "--seat", "cpu", "--json")
    assert host.result()["checksum"] == guest.result()["checksum"]
    assert len(guest.lines) == 1


@pytest.mark.core
def test_two_sort_one_table_together(window, program):
    host = window()
    for label in ["Cake Sort", "Host", "Same network", "Games", "Together", "Done"]:
        host.press(label)
    guest = program("join", host.link(), HARD, *HEADLESS)
    host.sees("What is your name.*")
    host.press("That's me")
    host.press("Start")
    for moves_so_far, plates in [(0, "13"), (2, "23")]:
        host.sees(f"{moves_so_far} moves")
        host.sees(r"Your turn · \d+ s")
        host.type(plates)
    first, second = guest.result()["scores"]
    assert first == second > 0


def test_the_qr_code_holds_the_link(window, tmp_path):
    host = window("host", "burst", size=(360, 640))

    def scan():
        host.picture().save(tmp_path / "lobby.png")
        return host.on_display("zbarimg", "-q", "--raw", tmp_path / "lobby.png", check=False)

    assert wait_until(scan, "a QR code").decode().strip() == host.link()


def test_a_wrong_code_and_a_taken_code_are_named_and_a_third_person_is_let_in(
    program, server, tab, tmp_path
):
    options = ["--server", server, *HEADLESS]
    assert "Room CB0000: There is no such room" in program("join", "CB0000", *options).failure()
    page = tab(f"{server}/?join=CB0000")
    page.sees("Room CB0000: There is no such room.*")
    page.press("Back to the menu")
    page.press("Join")
    page.page.wait_for_selector("#typing:focus")
    page.type("cb0000")
    page.key("Enter")
    page.sees("Room CB0000: There is no such room.*")
    page.sees("cb0000")

    program("host", "burst", "--code", "CB0000", "--ticks", 100_000, *options).link()
    assert "already in use" in program("host", "burst", "--code", "CB0000", *options).failure()
    record = tmp_path / "guest.cubecade"
    program("join", "CB0000", "--record", record, *options)
    wait_until(record.exists, "the match to start")
    page.open(f"{server}/?join=CB0000&name=Cy").sees("Watching")


def test_a_server_that_is_down_or_mute_is_named(program, tab, server):
    with socket.create_server((LAN_ADDRESS, 0)) as mute:
        for port, cause in [(9999, "nothing is listening"), (mute.getsockname()[1], "not answer")]:
            url = f"http://{LAN_ADDRESS}:{port}"
            failure = program("join", "CB0000", "--server", url, *HEADLESS).failure()
            assert f"Cannot reach the room server at {url}" in failure and cause in failure
    tab(f"{server}/?host=burst&server={url}").sees("Cannot reach the room server.*")


def test_a_headless_host_stays_open_for_the_next_guest(program, window):
    host = program("host", "burst", "--ticks", 600, *HEADLESS)
    guest = window("join", host.link())
    guest.sees(r"\d+ ms")
    guest.press("Pause")
    guest.press("Leave")
    host.said("Player 2 left. The room stays open.")
    assert_same_match(program("join", host.link(), *HEADLESS).result(), host.result())


def test_serve_refuses_a_taken_port_and_stops_cleanly(program):
    server = program("serve")
    server.said("http://127.0.0.1:3536")
    assert "Cannot listen on 127.0.0.1:3536" in program("serve").failure()
    server.process.terminate()
    assert server.exit_status() == 0


@pytest.mark.parametrize("replay", sorted((ROOT / "tests/replays").iterdir()), ids=lambda p: p.stem)
def test_replays_give_their_snapshots_result_in_wasm(server, tab, replay):
    # `cargo test` holds the debug build to the same line.
    expected = (ROOT / "snapshots" / f"{replay.stem}.snap").read_text().splitlines()[3]
    page = tab()
    page.page.route("**/match.cubecade", lambda route: route.fulfill(path=replay))
    page.open(f"{server}/?replay=match.cubecade&headless&json")
    assert page.logged(r'\{"game".*')[0] == expected
