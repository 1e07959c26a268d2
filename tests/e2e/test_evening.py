"""A room of several friends, through its real screens."""

import re
import signal

from harness import HEADLESS, assert_same_match, wait_until

PHONE = {"size": (320, 560), "touch": True}
LOW = "&quality=low"


def scoreboard(screen):
    rows = (re.fullmatch(r"(.+): (\d+) points", text) for text in screen.texts())
    return {row[1]: int(row[2]) for row in rows if row}


def arrive(tab, link, name):
    phone = tab(link + LOW, **PHONE)
    phone.press("Your name")
    phone.page.keyboard.insert_text(name)
    phone.sees(name)
    phone.press("That's me")
    return phone


def start(host, *choices):
    for label in ["Games", *choices, "Done", "Start"]:
        host.press(label)


def test_an_evening_of_three_games_with_a_latecomer_a_reload_and_a_leaver(window, tab, program):
    host = window("--quality", "low", size=(560, 360))
    for label in ["Host", "Same network"]:
        host.press(label)
    cpu = program("join", host.link(), "--name=Robo", "--matches=3", "--difficulty=hard", *HEADLESS)
    host.sees("What is your name.*")
    host.type("Ana")
    host.key("Enter")
    bo = arrive(tab, host.link(), "Bo")
    for label in ["I'm ready", "Say", "Nice one!"]:
        bo.press(label)
    host.sees("Said: Nice one!")
    host.sees("2 of 2 friends ready")

    start(host, "1 arena")
    bo.sees("Score: 0")
    host.sees("Robo takes the arena")
    host.sees("Robo: 3 points")

    start(host, "Cake Sort")
    bo.sees("0 moves")
    cy = arrive(tab, host.link(), "Cy")
    cy.sees("Watching")
    bo.page.reload()
    bo.sees("Undo")
    host.sees("Robo: 6 points")

    start(host, "Cube Walker")
    cy.sees(".*round 1")
    # Seats go in the order of coming, so Ana and Bo are blue, and Robo and Cy red.
    give_up = ["Options", "Resign", "Give up"]
    for label in [*give_up, "Pause", "Leave"]:
        bo.press(label)
    bo.sees("Solo")
    for label in ["Give to CPU", *give_up]:
        host.press(label)
    host.sees("Robo: 9 points")

    totals = scoreboard(host)
    assert set(totals) == {"Robo", "Ana", "Cy", "Bo"}
    wait_until(lambda: scoreboard(cy) == totals, "the same scoreboard")
    assert cpu.exit_status() == 0 and len(cpu.lines) == 3
    last_line = [line for line in cpu.errors if line.startswith("Scoreboard")][-1]
    assert all(f"{name} {points}" in last_line for name, points in totals.items())

    bo.open(host.link() + LOW)
    host.press("Podium")
    for screen in [host, bo, cy]:
        screen.sees("Play on|Stay here.*")
        assert scoreboard(screen) == totals


def test_a_race_of_eight_over_webrtc_goes_on_without_a_frozen_player(program, tmp_path):
    record = tmp_path / "host.cubecade"
    options = ["--players", 8, "--level", 40, "--ticks", 900, "--record", record]
    host = program("host", "cake", *options, *HEADLESS)
    frozen, *others = [program("join", host.link(), *HEADLESS) for _ in range(7)]
    wait_until(lambda: record.exists() and record.stat().st_size > 700, "the race to get going")
    frozen.process.send_signal(signal.SIGSTOP)
    result = host.result()
    assert len(result["scores"]) == 8 and min(result["scores"]) > 0
    for guest in others:
        assert guest.result()["checksum"] == result["checksum"]
    assert program("replay", record, *HEADLESS).result()["checksum"] == result["checksum"]


def test_each_pair_takes_webrtc_or_the_relay_by_itself(program, here, machine):
    walled = machine().plug_into(here)
    walled.block_udp()
    host = program("host", "burst", "--players", 3, "--ticks", 300, *HEADLESS)
    guests = [program("join", host.link(), *HEADLESS, prefix=it) for it in [[], walled.prefix]]
    for guest in guests:
        assert_same_match(host.result(), guest.result(), "relay")


def test_a_new_tab_takes_over_and_the_old_one_says_so(program, tab):
    host = program("host", "burst", "--ticks", 100_000, *HEADLESS)
    old = tab(host.link() + LOW, size=(320, 200))
    old.sees("Score: 0")
    new = old.another().open(host.link() + LOW)
    old.sees(".*from another tab or copy.*")
    new.sees(r"\d+ ms")
    assert not new.find("Watching")


def test_a_guest_waits_for_a_host_who_is_away_and_is_told_once_they_have_left(window, server, tab):
    host = window("host", "cake", "--server", server, "--players", 3, "--name", "Ana")
    code = host.link()[-6:]
    host.kill()
    guest = tab(f"{server}/?join={code}&name=Bo")
    guest.sees(".*its host is away.*")

    host = window("join", code, "--name", "Ana", folder=host.folder)
    guest.sees("It starts once 3 are here.")
    for label in ["Back", "Leave it"]:
        host.press(label)
    guest.sees(".*The host has left.*")
    guest.open(f"{server}/?join={code}").sees(".*The host has left.*")
