"""Other rules against bgolly, and Life on other grids against a plain torus. Each run is RLE to RLE."""

import random
import shutil
import string
import zlib
from dataclasses import replace
from pathlib import Path

import oracle
from bench import LIFE, Bench, as_command
from targets import Ratio, Skip, Target
from timing import Run

SIDE = 2048
GENERATIONS = 2000
# On a bounded grid bgolly gets slower as the run goes on, so it is judged by its speed at the start.
GOLLY_GENERATIONS = 200
TORUS = f"T{SIDE},{SIDE}"

# Golly only imitates B0, so the first bit is 0.
RANDOM_MAP = (
    "MAPA" + "".join(random.Random(1).choices(string.ascii_letters + string.digits + "+/", k=84)) + "A"
)

# The label, the rule, the floor and the goal.
RULES = [
    ("Hensel", "B34-ek/S2-c34ik", 40, 100),
    ("a random MAP", RANDOM_MAP, 40, 100),
    ("hexagonal", "B24/S35H", 100, 200),
    ("von Neumann", "B13/S012V", 100, 200),
    ("Larger than Life", "R5,C0,M1,S34..58,B34..45,NM", 20, 40),
]

GRIDS = [
    ("Klein bottle", f"K{SIDE}*,{SIDE}", 0.7),
    ("Klein bottle, sides twisted", f"K{SIDE},{SIDE}*", 0.7),
    ("shifted torus", f"T{SIDE}+5,{SIDE}", 0.7),
    ("shifted torus, sides shifted", f"T{SIDE},{SIDE}+5", 0.7),
    ("cross-surface", f"C{SIDE},{SIDE}", None),
    ("sphere", f"S{SIDE}", None),
]


def soup_in(bench: Bench, rule: str, grid: str) -> Path:
    path = bench.scratch / f"soup-{zlib.crc32(f'{rule}:{grid}'.encode())}.rle"
    bench.lifesimd("--random", 0.5, "-r", f"{rule}:{grid}", "-g", 0, "--sync", path)
    return path


def live_cells(bench: Bench, path: Path) -> int:
    """A checksum of the box round them, since bgolly's RLE drops their position."""
    box = bench.scratch / "box.rle"
    bench.lifesimd("-g", 0, "-r", LIFE, "-e", "infinite", "--no-sync", path, box)
    return zlib.crc32(bench.lifesimd("-g", 0, "--to", "txt", box).encode())


def stepping(bench: Bench, source: Path, *options: object, generations: int = GENERATIONS) -> Run:
    """All results of one job, from any program, must have the same cells."""

    def check(out: Path) -> None:
        checksum = live_cells(bench, out)
        known = bench.checksums.setdefault((source, generations), checksum)
        oracle.expect(known == checksum, f"two results of {source.name} differ")

    arguments = ["-t", 1, "-g", generations, *options, source]
    return bench.run(arguments, "out.rle", check, SIDE * SIDE * generations)


def bgolly(bench: Bench, source: Path, rule: str) -> Run:
    """An untimed run of ours gives the cells that it must have."""
    run = stepping(bench, source, generations=GOLLY_GENERATIONS)
    replace(run, build=bench.build).time()
    algorithm = "Larger than Life" if rule.startswith("R") else "QuickLife"
    return as_command(
        run, "bgolly", "-q", "-q", "-a", algorithm, "-m", GOLLY_GENERATIONS, "-o", run.out, source
    )


def other_rules(bench: Bench) -> list[Target]:
    if not shutil.which("bgolly"):
        return [Skip("Other rules", "Debian's golly is not installed")]
    kernels = bench.kernels()
    rows: list[Target] = []
    for label, rule, floor, goal in RULES:
        source = soup_in(bench, rule, TORUS)
        golly = [bgolly(bench, source, rule)]
        # The floors are for AVX-512.
        limits = (floor, goal) if kernels[0] == "avx512" else (None, None)
        rows.append(Ratio(f"{label}, {kernels[0]}", stepping(bench, source), "bgolly", golly, *limits))
        if "avx2" in kernels[1:]:
            rows.append(Ratio(f"{label}, avx2", stepping(bench, source, "--kernel", "avx2"), "bgolly", golly))
    return rows


def grids(bench: Bench) -> list[Target]:
    torus = stepping(bench, soup_in(bench, LIFE, TORUS))
    rows: list[Target] = []
    for label, grid, floor in GRIDS:
        source = soup_in(bench, LIFE, grid)
        # bgolly would take a minute for each. The portable kernel has other strips, and halos of another depth.
        replace(stepping(bench, source, "--kernel", "portable"), build=bench.build).time()
        rows.append(Ratio(f"Life, {label}", stepping(bench, source), "a torus", [torus], floor))
    return rows
