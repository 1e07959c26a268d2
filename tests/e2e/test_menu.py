"""The menu of a new player, and of one who comes back."""

import re

from harness import wait_until
from test_cake import FIRST_LEVEL, plates_on, play, solution


def test_the_menu_remembers_a_player(window, tmp_path):
    game = window("--check-layout", folder=tmp_path / "data")
    game.sees("Cake Sort · next in .*min")
    assert not game.find("Continue|Copy result|Friends")
    for label in ["Cake Sort", "Solo"]:
        game.press(label)
    play(game.seeing("0 moves"), FIRST_LEVEL)
    game.press("Next.*")
    game.sees("Level 2")
    for label in ["Pause", "Leave"]:
        game.press(label)
    game.sees("Cake Sort · Level 2")
    game.sees(r"1( of |/)\d+.* · 3 stars")

    game.press("Today.*")
    deal = game.sees(r"Deal D\d{6}")["text"].split()[1]
    moves = solution(plates_on(game), tmp_path)
    play(game, moves[:2])
    game.sees("2 moves")
    for label in ["Pause", "Leave", "Cube Burst", f"Cake Sort · Deal {deal}"]:
        game.press(label)
    play(game.seeing("2 moves"), moves[2:])
    game.sees("Next.*")
    progress = game.folder / "cake-progress.json"
    wait_until(lambda: f'"{deal}":[' in "".join(progress.read_text().split()), "the win's save")
    game.kill()

    game = window("--check-layout", folder=game.folder)
    game.sees("1-day streak · next in .*min")
    game.press("Copy result")
    result = rf"Cubecade Cake Sort {deal}\n★★★ {len(moves)} moves, par {len(moves)}\n\d+:\d\d"
    assert re.fullmatch(result, wait_until(game.clipboard, "the result"))
    assert "Layout" not in "".join(game.errors)
