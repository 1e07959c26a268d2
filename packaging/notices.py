"""Prints the licence notices of every crate in the program for these targets, as they ship them.

Usage: notices.py TARGET...
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

Package = dict[str, Any]

HEAD = """\
Cubecade contains the work of others, under the licences below. The source of each crate is
published under its name and version in Rust's public registry. SQLite is in the public domain.
The notices of Rust's standard library are in NOTICES-rust.html."""
NOTICE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
# These ask for none with a compiled program.
NEED_NO_NOTICE = {"0BSD", "BSL-1.0", "CC0-1.0", "Unlicense", "Zlib"}


def output(*command: str) -> str:
    return subprocess.check_output(command, encoding="utf-8")


def linked_packages(targets: list[str]) -> list[Package]:
    tree = ["cargo", "tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none"]
    lines = output(*tree, *(f"--target={target}" for target in targets))
    linked = set(re.findall(r"(?m)^(\S+) v(\S+)", lines))
    packages = json.loads(output("cargo", "metadata", "--locked", "--format-version=1"))["packages"]
    return [it for it in packages if it["source"] and (it["name"], it["version"]) in linked]


def notice_files(package: Package, standard_texts: Path) -> list[Path]:
    """A crate that ships none gets the standard text of a licence that it offers."""
    folder = Path(package["manifest_path"]).parent
    named = (path for path in folder.rglob("*") if NOTICE.match(path.name))
    found = [file for path in named for file in [path, *path.glob("*")] if file.is_file()]
    offered = re.findall(r"[\w.-]+", package["license"] or "")
    standard = [path for name in offered if (path := standard_texts / f"{name}.txt").exists()]
    files = sorted({file for file in found if file.suffix != ".rs"}) or standard[:1]
    if not files and not NEED_NO_NOTICE.intersection(offered):
        sys.exit(f"There is no text for the licence of {package['name']}: {package['license']}.")
    return files


def main(targets: list[str]) -> None:
    standard_texts = Path(output("rustc", "--print", "sysroot").strip(), "share/doc/rust/licenses")
    users: defaultdict[str, set[str]] = defaultdict(set)
    for package in linked_packages(targets):
        authors = f", by {', '.join(package['authors'])}" if package["authors"] else ""
        credit = f"{package['name']} {package['version']} ({package['license']}){authors}"
        files = notice_files(package, standard_texts)
        for text in [file.read_text("utf-8", errors="replace").strip() for file in files] or [""]:
            users[text].add(credit)
    sections = ("\n".join(["========", *sorted(names), "", text]) for text, names in users.items())
    sys.stdout.buffer.write("\n\n".join([HEAD, *sections, ""]).encode())


if __name__ == "__main__":
    main(sys.argv[1:])
