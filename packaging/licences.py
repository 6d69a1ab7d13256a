"""Prints the licences of what goes into a build: by default, the program on this system."""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

Package = dict[str, Any]

CHECKOUT = Path(__file__).resolve().parent.parent
LICENCE_WORDS = ("LICEN", "COPYING", "COPYRIGHT", "NOTICE")
RULE = "=" * 79
# What a build for the web has besides its crates. All are under the MIT licence.
OTHERS_ON_THE_WEB = [
    "Rust's standard library: Copyright (c) The Rust Project Contributors",
    "dlmalloc: Copyright (c) 2014 Alex Crichton",
    "xz-decompress: from xzwasm, (c) Steve Sanderson, and walloc, (c) 2020 Igalia, S.L.; its xz-embedded is public domain",
]


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=CHECKOUT, encoding="utf-8")


def dependencies(package: str, features: str, target: str) -> list[Package]:
    choices = [f"--package={package}", f"--features={features}", f"--target={target}"]
    tree = cargo("tree", *choices, "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = cargo("metadata", "--format-version=1", "--all-features", f"--filter-platform={target}")
    return [it for it in json.loads(metadata)["packages"] if it["source"] and (it["name"], "v" + it["version"]) in linked]


def licence_texts(package: Package) -> list[str]:
    """Fonts have licences of their own, in text files beside them."""
    folder = Path(package["manifest_path"]).parent
    named = [path for path in folder.iterdir() if any(word in path.name.upper() for word in LICENCE_WORDS)]
    paths = [*named, *(inner for path in named if path.is_dir() for inner in path.iterdir())]
    paths += folder.glob("fonts/*.txt")
    return [path.read_text("utf-8", "replace").strip() for path in sorted(paths) if path.is_file()]


def in_full(packages: list[Package], others: list[str]) -> list[str]:
    lines = ["Zeddy includes these crates. The licence files that come with them follow, each text once.", ""]
    users: dict[str, list[str]] = {}
    for package in packages:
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
    if others:
        lines += ["", RULE, "Zeddy itself, and these", RULE, *others, "", own_licence("MIT")]
    return lines


def as_comment(packages: list[Package], others: list[str]) -> list[str]:
    """The same in few bytes, for the top of a script. Where a crate offers the MIT licence, that is taken."""
    under_mit, rest = ["Zeddy: " + copyrights_in(own_licence("MIT")), *others], {}
    for package in packages:
        name, terms, texts = package["name"], package["license"], licence_texts(package)
        if "MIT" in terms:
            notices = [copyrights_in(text) for text in texts if "Permission is hereby granted, free of charge" in text]
            under_mit.append(f"{name}: {next(filter(None, notices), 'by its authors')}")
        if terms == "Apache-2.0":
            rest[name] = "Apache-2.0, as below"
        elif "MIT" not in terms or " AND " in terms:
            is_usual = re.compile(r"Apache License|MIT licen|obtaining a copy of this software")
            rest[name] = " ".join(text for text in map(on_one_line, texts) if not is_usual.search(text))
    permission = own_licence("MIT").partition("Permission")
    apache = own_licence("APACHE").partition("END OF TERMS AND CONDITIONS")[0]
    lines = ["/*! Zeddy's player. These parts of it are under the MIT licence:", *sorted(set(under_mit))]
    lines += [on_one_line(permission[1] + permission[2]), "These have other terms:"]
    lines += [f"{name}: {text}" for name, text in rest.items()]
    return [*(line.replace("<", "(").replace(">", ")") for line in lines), on_one_line(apache), "*/"]


def own_licence(name: str) -> str:
    return (CHECKOUT / f"LICENSE-{name}").read_text("utf-8").strip()


def copyrights_in(text: str) -> str:
    return "; ".join(re.findall(r"^\s*(Copyright .*)", text, re.MULTILINE))


def on_one_line(text: str) -> str:
    return " ".join(text.split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--package", default="zeddy")
    parser.add_argument("--features", default="")
    parser.add_argument("--target", default="host-tuple")
    parser.add_argument("--comment", action="store_true", help="as a short comment for a script")
    args = parser.parse_args()
    others = OTHERS_ON_THE_WEB if args.target.startswith("wasm") else []
    lines = (as_comment if args.comment else in_full)(dependencies(args.package, args.features, args.target), others)
    sys.stdout.buffer.write("\n".join([*lines, ""]).encode())


if __name__ == "__main__":
    main()
