"""What both downloads must be and do."""

import os
import shutil
import subprocess
from pathlib import Path

from conftest import cannot_run
from harness import ROOT


def unpack(name, folder):
    """Checks the archive and each file in it against their checksums. Returns its folder."""
    if "CUBECADE_DOWNLOADS" not in os.environ:
        cannot_run("there are no downloads: run scripts/check-systems")
    downloads = Path(os.environ["CUBECADE_DOWNLOADS"])
    shutil.unpack_archive(downloads / name, folder)
    (unpacked,) = folder.iterdir()
    checked = [
        subprocess.check_output(["sha256sum", "--check", "SHA256SUMS"], cwd=it, text=True)
        for it in [downloads, unpacked]
    ]
    files = [path for path in unpacked.rglob("*") if path.is_file()]
    assert f"{name}: OK" in checked[0] and checked[1].count(": OK") == len(files) - 1
    return unpacked


def assert_has_notices(folder, *own_parts):
    notices = (folder / "NOTICES.txt").read_text()
    # The last two are in the browser version alone.
    for crate in ["macroquad", "ggrs", "ring", "webpki-roots", "wasm-bindgen", "ws_stream_wasm"]:
        assert f"\n{crate} " in notices
    assert all(part in notices for part in own_parts) and "\ninsta " not in notices
    assert (ROOT / "assets/fonts/OFL.txt").read_text() in notices
    assert (folder / "NOTICES-rust.html").exists()
    assert "{{" not in (folder / "README.txt").read_text()


def assert_a_browser_joins(host, tab):
    """From the host's menu."""
    for label in ["Host", "Same network"]:
        host.press(label)
    guest = tab(host.link() + "&name=Bo&quality=low")
    guest.sees("The host picks and starts.")
    host.press("That's me")
    host.stops_seeing("What is your name.*")
    host.press("Start")
    guest.sees("Score: 0")
    guest.throw_until_it_scores()
    host.sees(r"Bo: [1-9]\d*00")
