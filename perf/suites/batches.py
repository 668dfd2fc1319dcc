"""The Python package against NumPy, timed round their calls by arrays.py."""

import sys
from pathlib import Path

import numpy as np
import oracle
from baseline import SOURCE
from bench import LIFE, Bench, with_fresh_memory
from targets import Ratio, Target
from timing import Run

NUMPY_COPIES = 8  # Of the array, at the peak of its step.


def against_numpy(
    bench: Bench, label: str, shape: tuple[int, ...], generations: int, floor: float, goal: float
) -> Target:
    source, out = bench.scratch / f"{'x'.join(map(str, shape))}.npy", bench.scratch / "out.npy"
    cells = np.random.default_rng(0).integers(0, 2, shape, np.uint8)
    np.save(source, cells)
    wanted = oracle.step_tori(cells, generations, LIFE)

    def check(path: Path) -> None:
        oracle.expect(np.array_equal(np.load(path), wanted), f"{label} differs from the oracle")

    def run(way: str) -> Run:
        program = ["env", "PYTHONPATH=python", sys.executable, "-B", str(SOURCE / "perf/arrays.py")]
        timed = Run([*program, way, str(generations), source, out], out, check, prints_seconds=True)
        return with_fresh_memory(timed, NUMPY_COPIES * cells.nbytes)

    return Ratio(label, run("lifesimd"), "NumPy", [run("numpy")], floor, goal)


def batches(bench: Bench) -> list[Target]:
    return [
        against_numpy(bench, "Python, 100,000 x 25², 1 generation", (100000, 25, 25), 1, 8, 15),
        against_numpy(bench, "Python, 5,000 x 25², 100 generations", (5000, 25, 25), 100, 150, 400),
        against_numpy(bench, "Python, 25², 1 generation", (25, 25), 1, 3, 8),
        against_numpy(bench, "Python, 1920 x 1080, 1 generation", (1080, 1920), 1, 5, 15),
    ]
