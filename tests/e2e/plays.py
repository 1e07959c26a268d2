"""A short game of each kind by real clicks, for the systems that are not tested in every detail."""

from harness import share_of, wait_until
from test_burst import is_orange
from test_files import move
from test_topple import is_gem
from test_walker import steady


def shows(screen, is_color, share, what):
    wait_until(lambda: share_of(screen.picture(), is_color) > share, what)


def play_burst(screen):
    screen.sees("Score: 0")
    shows(screen, is_orange, 0.015, "the cubes")
    screen.throw_until_it_scores()
    # The last ball may score after the first reset.
    wait_until(lambda: screen.key("r") or screen.find("Score: 0"), "a reset")


def play_cake(screen):
    screen.sees("Level 1")
    shows(screen, lambda red, green, blue: red > 180 and green < 70 and blue < 90, 0.003, "a cake")
    move(screen, 1, 3, 2, 1, 2, 3)
    screen.press("Next level")
    screen.sees("Level 2")


def play_walker(screen):
    screen.sees("First Steps · round 1")
    shows(screen, lambda red, green, blue: green > 1.2 * max(red, blue), 0.004, "grass")
    screen.move(*steady(screen, "Red Mouse Wizard"))
    screen.sees("Hit Mouse Wizard for 30.*")
    screen.press("Red Mouse Wizard")
    screen.press("End turn")
    screen.sees("First Steps · round 2")


def play_topple(screen):
    screen.sees("Gems: 1")
    shows(screen, is_gem, 0.001, "the gem")
    screen.move(screen.size[0] / 2, screen.size[1] / 2)
    screen.hold_mouse(1.2)
    screen.press("Next level")
    screen.sees(r"2\. .*")


PLAYS = {"burst": play_burst, "cake": play_cake, "walker": play_walker, "topple": play_topple}
