"""Old graphics, other keyboards, other scripts, and windows that are put away."""

import json
import os
import shutil
import subprocess
import time

import pytest
from PIL import Image, ImageChops, ImageStat

from conftest import need
from harness import share_of, wait_until
from plays import PLAYS, play_burst, shows
from test_burst import is_orange
from test_files import HALVES, SAMPLE_EXPORT, choose, move

# X11's codes for places on the keyboard, by what a US keyboard has there.
PLACE = {"1": 10, "3": 12, "q": 24, "e": 26, "[": 34, "=": 21, "z": 52, "v": 55, "n": 57}
NO_DIALOG = ["env", "PATH=/nowhere", "DBUS_SESSION_BUS_ADDRESS=disabled:"]
LOSE_CONTEXT = "gl.getExtension('WEBGL_lose_context').loseContext()"


def without_extension(name):
    return f"""{{
      const get = WebGLRenderingContext.prototype.getExtension;
      WebGLRenderingContext.prototype.getExtension = function (name) {{
        return name === "{name}" ? null : get.call(this, name);
      }};
    }}"""


def difference(one, other):
    """The mean, in levels out of 255."""
    return max(ImageStat.Stat(ImageChops.difference(one, other)).mean)


def strike(game, *places):
    for place in places:
        game.on_display("xdotool", "key", PLACE[place])


def name_field(game):
    game.press("Settings")
    game.press("What friends see")
    return game


@pytest.mark.parametrize("game", PLAYS)
def test_opengl_2_1_draws_what_a_later_one_does(window, tmp_path, game):
    pictures = []
    for env in [{}, {"MESA_GL_VERSION_OVERRIDE": "2.1"}]:
        options = ["--seats", "cpu", "--seed", 1, "--ticks", 1, "--screenshot", tmp_path / "a.png"]
        assert window("play", game, *options, env=env).exit_status() == 0
        pictures.append(Image.open(tmp_path / "a.png").copy())
    assert len(pictures[0].getcolors(1 << 24)) > 2000 and difference(*pictures) < 1


def test_a_driver_that_is_too_old_is_named(program, window):
    env = window().env | {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLSL_VERSION_OVERRIDE": "110"}
    env["MESA_EXTENSION_OVERRIDE"] = "-GL_ARB_ES2_compatibility"
    assert "needs a graphics driver with OpenGL 2.1" in program(env=env).failure()


def test_a_page_has_shadows_with_no_depth_texture_and_names_what_it_cannot_do_without(tab, server):
    def floor(quality):
        page = tab()
        page.page.add_init_script(without_extension("WEBGL_depth_texture"))
        page.open(f"{server}/?play=burst&quality={quality}")
        shows(page, is_orange, 0.015, "the cubes")
        return page.picture().crop((0, 200, 640, 290))

    # Low has none.
    darkening = ImageChops.subtract(floor("low"), floor("medium"))
    assert share_of(darkening, lambda red, green, blue: 8 < blue < 40 and red < blue) > 0.04
    page = tab()
    page.page.add_init_script(without_extension("ANGLE_instanced_arrays"))
    page.open(server).page.get_by_text("WebGL lacks ANGLE_instanced_arrays").wait_for()


def test_a_lost_context_costs_nothing(tab, server):
    page = tab(f"{server}/?quality=low")
    page.sees("Solo")
    menu = page.picture()
    page.page.evaluate(LOSE_CONTEXT)
    wait_until(lambda: page.page.evaluate("!gl.isContextLost()"), "a new context")
    wait_until(lambda: difference(page.picture(), menu) < 1, "the menu's pictures")
    page.press("Solo")
    page.throw_until_it_scores()
    no_canvas = (
        "window.make = document.createElement; document.createElement = () => ({ getContext() {} })"
    )
    page.page.evaluate(f"{no_canvas}; {LOSE_CONTEXT}")
    page.page.get_by_text("The browser has taken the graphics away.").wait_for()
    page.page.evaluate("void (document.createElement = make)")
    shows(page, is_orange, 0.005, "the cubes")
    assert not page.find("Score: 0")


def test_the_automatic_quality_starts_where_it_settled(tab, server):
    page = tab(f"{server}/?play=burst&seats=cpu,cpu", size=(900, 600), density=2)
    saved = 'Object.values(localStorage).some((it) => it.includes(\'"automatic_quality":["low"\'))'
    wait_until(lambda: page.page.evaluate(saved), "the quality to fall")
    page.page.reload()
    page.sees("Pause")
    # High would have needed a context with antialiasing first.
    state = "[cubecadeGraphics.generation(), gl.getContextAttributes().antialias]"
    assert page.page.evaluate(state) == [0, False]


@pytest.mark.parametrize(("layout", "undo"), [("fr", "W"), ("de", "Y"), ("ru", "Я")])
def test_keys_go_by_place_and_hints_by_what_is_on_them(window, layout, undo):
    need("setxkbmap")
    game = window("play", "cake", layout=layout)
    game.sees("Level 1")
    strike(game, "1", "3")
    game.sees("1 move")
    strike(game, "z")
    game.sees("0 moves")
    game.key("Escape")
    game.sees(f"{undo}\\b.*")


@pytest.mark.parametrize(
    ("layout", "places", "typed"),
    [("fr", "q[en", "aên"), ("de", "z=en", "yén"), ("ru", "qen", "йут")],
)
def test_fields_take_the_layouts_letters_dead_keys_and_a_paste(window, layout, places, typed):
    need("setxkbmap", "xclip")
    game = name_field(window(layout=layout))
    strike(game, *places)
    game.sees(typed)
    assert not game.find("Sound off")
    game.copy(" Zoë")
    game.on_display("xdotool", "keydown", "Control_L", "key", PLACE["v"], "keyup", "Control_L")
    game.sees(f"{typed}Zoë")


def test_an_ime_types_in_fields_and_stays_out_of_play(window, keep, tmp_path):
    need("uim-xim")
    # The IME serves only its own language, for which any UTF-8 locale can stand in.
    shutil.copytree("/usr/lib/locale/C.utf8", tmp_path / "ko_KR.UTF-8")
    env = {"XMODIFIERS": "@im=uim", "LC_ALL": "ko_KR.UTF-8"}
    env |= {"LOCPATH": str(tmp_path)}
    game = window(env=env)
    ime = keep(
        lambda _: subprocess.Popen(["uim-xim", "--engine=byeoru"], env=os.environ | game.env)
    )
    wait_until(lambda: b"uim" in game.on_display("xprop", "-root", "XIM_SERVERS"), "the IME")
    name_field(game).key("shift+space")
    game.type("gksrmf ")
    game.sees("한글 ?")
    for label in ["Back", "Solo"]:
        game.press(label)
    game.sees("Score: 0")
    game.looks_up_while_held(lambda: game.key_down("w"))
    game.key_up("w")
    ime.terminate()
    for label in ["Pause", "Settings", "한글"]:
        game.press(label)
    game.type("ok")
    game.sees("한글ok")


def test_a_page_leaves_the_browser_its_keys_and_shows_the_layouts_letters(tab, server):
    page = tab()
    layout = "navigator.keyboard = { getLayoutMap: async () => new Map([['KeyZ', 'y']]) }"
    page.page.add_init_script(layout)
    page.open(f"{server}/?play=cake&level=3&seats=human,human").sees("Table 2 plate 1: .*")
    page.key("/")
    page.sees(".* · hinted")
    cancelled = """(init) => !canvas.dispatchEvent(
      new KeyboardEvent("keydown", { ...init, bubbles: true, cancelable: true }))"""
    keys = [{"code": "F5"}, {"code": "ArrowLeft", "altKey": True}, {"code": "ArrowLeft"}]
    assert [page.page.evaluate(cancelled, key) for key in keys] == [False, False, True]
    page.key("Escape")
    page.sees("Y\\b.*")


def test_a_page_types_through_an_ime(tab, server):
    page = name_field(tab(server))
    page.page.wait_for_selector("#typing:focus")
    page.devtools.send(
        "Input.imeSetComposition", {"text": "さ", "selectionStart": 1, "selectionEnd": 1}
    )
    page.sees("さ")
    page.devtools.send("Input.insertText", {"text": "桜"})
    page.sees("桜")


@pytest.mark.parametrize("is_native", [True, False], ids=["native", "browser"])
def test_names_in_any_script_are_drawn_with_the_systems_fonts(request, tmp_path, is_native):
    def field(name):
        """How the name's field looks, with `name` in it."""
        if is_native:
            game.on_display("xdotool", "key", "ctrl+BackSpace")
            game.copy(name)
            game.on_display("xdotool", "key", "ctrl+v")
        else:
            game.page.fill("#typing", name)
        area = game.sees(name)
        game.next_frame()
        game.next_frame()
        box = (area["x"], area["y"], area["x"] + area["width"], area["y"] + area["height"])
        return game.picture().crop(box)

    def inked_width(picture):
        return picture.convert("L").point(lambda level: level < 128).getbbox()[2]

    start = request.getfixturevalue("window" if is_native else "tab")
    game = name_field(start() if is_native else start(request.getfixturevalue("server")))
    # Boxes would look alike.
    assert difference(field("さくら"), field("王小明")) > 1
    # Joined letters are narrower than those that stand alone.
    assert inked_width(field("سسسسسسس")) < 0.85 * inked_width(
        field("س\u200cس\u200cس\u200cس\u200cس\u200cس\u200cس")
    )
    assert share_of(field("🍓🍓"), lambda red, green, _: red > 180 and green < 90) > 0.01


def test_a_path_can_be_typed_where_there_is_no_dialog(window, tmp_path):
    (tmp_path / "my level.json").write_text(json.dumps({"name": "Mine", "plates": HALVES}))
    game = window(prefix=NO_DIALOG)
    game.press("Files")
    game.press("Open a level file")
    game.sees("Path")
    game.type("'~/my level.jso")
    game.key("Enter")
    game.sees("Cannot read my level.jso: .*")
    game.type("n'")
    game.press("Open")
    game.sees("1. Mine")


def test_an_export_that_is_opened_as_a_level_offers_its_import(tab, server):
    page = tab(server)
    page.press("Files")
    choose(page, "Open a level file", SAMPLE_EXPORT)
    page.press("Import it")
    page.sees("The progress in .* is merged with yours.")


def test_a_refused_copy_is_not_announced_and_a_room_keeps_the_screen_on(tab, server):
    page = tab()
    page.page.add_init_script("""
      document.execCommand = () => false;
      window.locks = 0;
      navigator.wakeLock = { request: async () => (locks++, { release: () => locks-- }) };
    """)
    page.open(f"{server}/?host=burst").press("Copy link")
    page.sees("Nothing was copied.*")
    assert page.page.evaluate("locks") == 1
    page.press("Back")
    wait_until(lambda: page.page.evaluate("locks") == 0, "the lock to end")


def test_sound_returns_after_its_context_has_died(tab, server):
    page = tab()
    page.listen()
    page.page.add_init_script("""navigator.audioSession = {};
      window.AudioContext = class extends AudioContext {
        constructor(options) { super(options); window.latest = this; }
      }""")
    page.open(f"{server}/?play=cake").sees("Level 1")
    move(page, 1)
    wait_until(lambda: page.loudest() > 0.01, "the music")
    page.page.evaluate(
        "Object.defineProperty(window.dead = latest, 'state', { value: 'interrupted' })"
    )
    move(page, 1)
    time.sleep(2)
    page.page.evaluate("loudest = 0")
    wait_until(lambda: page.loudest() > 0.01, "the music again")
    assert page.page.evaluate("[latest === dead, navigator.audioSession.type]") == [
        False,
        "playback",
    ]


@pytest.mark.parametrize("cause", ["pause", "focus"])
def test_a_charge_that_is_cut_off_throws_nothing(window, cause):
    game = window("play", "burst")
    game.sees("Score: 0")
    game.key_down("Space")
    time.sleep(0.5)
    if cause == "pause":
        game.key("Escape")
        game.sees("Resume")
        game.key_up("Space")
        game.press("Resume")
    else:
        game.on_display("xdotool", "windowfocus", 0, check=False)
        game.key_up("Space")
        game.do_to_window("windowfocus")
    for _ in range(15):
        game.next_frame()
        assert game.find("Balls: 0")
    play_burst(game)


def test_a_minimised_window_pauses_and_draws_nothing(window):
    need("openbox")
    game = window("play", "walker", desktop=(800, 600))
    game.sees("First Steps · round 1")
    game.do_to_window("windowminimize")
    game.sees("Resume")
    frames, start = set(), time.monotonic()
    while time.monotonic() < start + 2:
        frames.add(game.text_file.stat().st_mtime_ns)
        time.sleep(0.005)
    assert len(frames) <= 7
    game.do_to_window("windowactivate")
    shows(
        game,
        lambda red, green, blue: red > 240 and 180 < green < 220 and blue < 110,
        0.01,
        "Resume",
    )
