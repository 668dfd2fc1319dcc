#!/usr/bin/env python3
"""Checks that the files in src depend on each other in one direction only.

Usage: .ci/structure.py BUILD_FOLDER, where make has run in that folder.
"""

import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# For each unit, the units that it needs and one reason for each. A unit is x.c together with x.h.
Needs = dict[Path, dict[Path, str]]


def c_files(*folders: str) -> list[Path]:
    return sorted(path.relative_to(ROOT) for folder in folders for path in (ROOT / folder).rglob("*.[ch]"))


def folder_order() -> list[str]:
    section = (ROOT / "docs/design.md").read_text().partition("\n## Folders\n")[2].partition("\n## ")[0]
    return re.findall(r"^\| `src/([\w-]+)", section, re.MULTILINE)


def includes(file: Path) -> Iterator[Path]:
    """The project's own files that a file includes."""
    for name in re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', (ROOT / file).read_text(), re.MULTILINE):
        for folder in (file.parent, Path("include"), Path("src")):
            if (path := ROOT / folder / name).is_file():
                yield path.resolve().relative_to(ROOT)
                break


def order_faults() -> Iterator[str]:
    order = folder_order()
    for folder in sorted({file.parts[1] for file in c_files("src")} - set(order)):
        yield f"src/{folder} is not in the table of folders in docs/design.md"
    for file in c_files("src"):
        folder = file.parts[1]
        if folder not in order:
            continue
        allowed = ["cli"] if folder == "cli" else order[: order.index(folder) + 1]
        for header in includes(file):
            if not any(header.is_relative_to(place) for place in ["include", *(f"src/{x}" for x in allowed)]):
                yield f"{file} may not include {header}"


def guard_faults() -> Iterator[str]:
    users: dict[str, list[str]] = defaultdict(list)
    for file in c_files("src", "include", "tests", "perf"):
        if guard := re.search(r"^#ifndef (\w+)\n#define \1$", (ROOT / file).read_text(), re.MULTILINE):
            users[guard[1]].append(str(file))
    for name, files in users.items():
        if len(files) > 1:
            yield f"the include guard {name} is in {' and '.join(files)}"


def objects_of(source: Path, build: Path) -> list[Path]:
    """Libtool hides objects in .libs, and automake may put a target's name before the source's."""
    patterns = [f"{folder}{target}{source.stem}.o" for folder in ("", ".libs/") for target in ("", "*-")]
    return [path for pattern in patterns for path in (build / source.parent).glob(pattern)]


def symbols(objects: list[Path], kind: str) -> list[str]:
    command = ["nm", "--extern-only", "--format=just-symbols", kind, *map(str, objects)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.split()


def needs_by_includes() -> Needs:
    return needs_of(
        (file, header, f"includes {header}") for file in c_files("src") for header in includes(file)
    )


def needs_by_symbols(build: Path) -> Needs:
    objects = {file: objects_of(file, build) for file in c_files("src") if file.suffix == ".c"}
    built = {file: paths for file, paths in objects.items() if paths}
    if not built:
        sys.exit(f"{build} holds no objects; run make there first")
    if unbuilt := [str(file) for file in objects if file not in built]:
        print("Not built, so their symbols are skipped:", *unbuilt)
    homes = {name: file for file, paths in built.items() for name in symbols(paths, "--defined-only")}
    return needs_of(
        (file, homes[name], f"uses {name} of {homes[name]}")
        for file, paths in built.items()
        for name in symbols(paths, "--undefined-only")
        if name in homes
    )


def needs_of(uses: Iterator[tuple[Path, Path, str]]) -> Needs:
    needs: Needs = {}
    for file, other, how in uses:
        unit, needed = file.with_suffix(""), other.with_suffix("")
        needs.setdefault(needed, {})
        if needed != unit:
            needs.setdefault(unit, {}).setdefault(needed, f"{file} {how}")
    return needs


def reachable(needs: Needs, start: Path) -> set[Path]:
    found: set[Path] = set()
    waiting = [start]
    while waiting:
        new = needs[waiting.pop()].keys() - found
        found |= new
        waiting += new
    return found


def circle_faults(needs: Needs) -> Iterator[str]:
    reach = {unit: reachable(needs, unit) for unit in needs}
    circles = {tuple(sorted(other for other in reach[unit] if unit in reach[other])) for unit in needs}
    for circle in sorted(circles - {()}):
        reasons = [reason for unit in circle for other, reason in needs[unit].items() if other in circle]
        yield "\n    ".join(["these files need each other in a circle:", *reasons])


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    faults = [*order_faults(), *guard_faults()]
    for needs in needs_by_includes(), needs_by_symbols(Path(sys.argv[1])):
        faults += circle_faults(needs)
    if faults:
        sys.exit("\n".join(faults))
    print("The folders are in order, and no files need each other in a circle.")


if __name__ == "__main__":
    main()
