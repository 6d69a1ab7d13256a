"""Prints the licences of the crates that go into the program on this system."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

Package = dict[str, Any]

CHECKOUT = Path(__file__).resolve().parent.parent
LICENCE_WORDS = ("LICEN", "COPYING", "COPYRIGHT", "NOTICE")
RULE = "=" * 79


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=CHECKOUT, encoding="utf-8")


def dependencies() -> list[Package]:
    tree = cargo("tree", "--package=zeddy", "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo("metadata", "--format-version=1", "--filter-platform=host-tuple"))["packages"]
    return [it for it in packages if it["source"] and (it["name"], "v" + it["version"]) in linked]


def licence_texts(package: Package) -> list[str]:
    """Fonts have licences of their own, in text files beside them."""
    folder = Path(package["manifest_path"]).parent
    named = [path for path in folder.iterdir() if any(word in path.name.upper() for word in LICENCE_WORDS)]
    paths = [*named, *(inner for path in named if path.is_dir() for inner in path.iterdir())]
    paths += folder.glob("fonts/*.txt")
    return [path.read_text("utf-8", "replace").strip() for path in sorted(paths) if path.is_file()]


def main() -> None:
    lines = ["Zeddy includes these crates. The licence files that come with them follow, each text once.", ""]
    users: dict[str, list[str]] = {}
    for package in dependencies():
        name = f"{package['name']} {package['version']}"
        lines.append(f"{name}: {package['license'] or 'see its file'}")
        texts = licence_texts(package)
        if not texts:
            source = package["repository"] or "its source"
            authors = ", ".join(package["authors"]) or "its authors"
            lines.append(f"    By {authors}. It comes with no licence file; see {source}")
        for text in texts:
            users.setdefault(text, []).append(name)
    for text, names in users.items():
        lines += ["", RULE, ", ".join(names), RULE, text]
    sys.stdout.buffer.write("\n".join([*lines, ""]).encode())


if __name__ == "__main__":
    main()
