"""The Linux download, unpacked in an empty folder."""

import os
import re
import shlex
import subprocess

import pytest
from archives import assert_a_browser_joins, assert_has_notices, unpack

from conftest import need


@pytest.fixture
def folder(tmp_path):
    return unpack("cubecade-linux-x86_64.tar.gz", tmp_path / "my games")


def test_the_menu_opens_and_a_browser_joins(folder, window, tab):
    assert_a_browser_joins(window("--quality", "low", binary=folder / "cubecade"), tab)


def test_it_has_its_notices_and_states_the_glibc_that_it_needs(folder):
    assert_has_notices(folder, "\nevdev ")
    versions = subprocess.check_output(["readelf", "-V", folder / "cubecade"], text=True)
    newest = max(int(minor) for minor in re.findall(r"GLIBC_2\.(\d+)", versions))
    assert f"glibc 2.{newest} or later" in (folder / "README.txt").read_text()


def test_it_goes_into_the_menu_and_out_again(folder, window, tmp_path):
    need("desktop-file-validate", "xprop")
    home = tmp_path / "Zoë's home"
    env = {"PATH": os.environ["PATH"], "HOME": str(home)}
    subprocess.run([folder / "add-to-menu.sh"], env=env, check=True)
    entry = home / ".local/share/applications/cubecade.desktop"
    assert not subprocess.check_output(["desktop-file-validate", entry])
    fields = dict(re.findall(r"(?m)^(\w+)=(.*)", entry.read_text()))
    assert list(home.rglob(f"apps/{fields['Icon']}.png"))

    game = window(binary=shlex.split(fields["Exec"])[0]).seeing("Solo")
    properties = game.on_display("xprop", "-name", "Cubecade", "WM_CLASS").decode()
    assert f'"{fields["StartupWMClass"]}"' in properties
    subprocess.run([folder / "add-to-menu.sh", "--remove"], env=env, check=True)
    assert not [path for path in home.rglob("*") if path.is_file()]
