"""Patterns on the plane and on boards that are nearly empty."""

import shutil
from pathlib import Path

import cells
import oracle
from bench import Bench
from targets import Limit, Ratio, Skip, Target, peak_limit, time_limit
from timing import Run

GOSPER_GUN = (
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
)
BREEDER = Path("/usr/share/golly/Patterns/Life/Breeders/breeder.lif")


def gun(bench: Bench) -> Path:
    path = bench.scratch / "gun.rle"
    path.write_text(f"x = 36, y = 9, rule = B3/S23\n{GOSPER_GUN}\n")
    return path


def plane_soup(bench: Bench) -> Path:
    path = bench.scratch / "soup.rle"
    bench.lifesimd("-g", 0, "-e", "infinite", bench.soup(4096, 4096).path, path)
    return path


def runs_of_cells(path: Path) -> str:
    """An RLE file's pattern, without its position and its line ends."""
    return "".join(line for line in path.read_text().splitlines() if not line.startswith(("#", "x")))


def against_bgolly(bench: Bench, label: str, source: Path, generations: int) -> Target:
    """Tiles against QuickLife. bgolly's own result is the check."""
    if not shutil.which("bgolly") or not source.exists():
        return Skip(label, "Debian's golly is not installed")
    results: set[str] = set()

    def check(out: Path) -> None:
        results.add(runs_of_cells(out))
        oracle.expect(len(results) == 1, f"{label}: the result differs from bgolly's")

    out, count = bench.scratch / "golly.rle", str(generations)
    golly = Run(
        ["bgolly", "-q", "-q", "-a", "QuickLife", "-i", count, "-m", count, "-o", out, source],
        out,
        check,
        slow=True,
    )
    return Ratio(
        label,
        bench.run(["-t", 1, "--engine", "sparse", "-g", count, source], "out.rle", check),
        "bgolly",
        [golly],
        5,
    )


def gun_on_board(bench: Bench, width: int, height: int, suffix: str) -> Run:
    def live(path: Path) -> cells.Places:
        return cells.of_rle(path) if suffix == "rle" else cells.of_pbm(path, width, height)

    board = bench.scratch / f"gun-on-board.{suffix}"
    bench.lifesimd("-g", 0, "-s", f"{width}x{height}", gun(bench), board)
    wanted = cells.evolve(live(board), 300, width, height)
    return bench.run(
        ["-g", 300, board], f"out.{suffix}", lambda out: cells.expect_same(live(out), wanted, "the gun")
    )


def sparse(bench: Bench) -> list[Target]:
    holes, wide = gun_on_board(bench, 10**6, 10**6, "pbm"), gun_on_board(bench, 10**9, 10**6, "rle")
    return [
        against_bgolly(bench, "Breeder, 10,000 generations", BREEDER, 10000),
        time_limit("Gun on a 10⁶ x 10⁶ PBM, 300", holes, 1),
        peak_limit("  memory", holes, 64),
        Limit("  disk", holes, "MB", lambda: holes.disk_mb, 100),
        time_limit("  1000 times wider, as RLE", wide, 1),
        peak_limit("  memory", wide, 64),
    ]


def long_patterns(bench: Bench) -> list[Target]:
    return [
        against_bgolly(bench, "Gosper gun, 100,000 generations", gun(bench), 100000),
        against_bgolly(bench, "4096² soup on the plane, 10,000", plane_soup(bench), 10000),
    ]
