"""arrays.py lifesimd|numpy GENERATIONS IN OUT: steps an npy file of tori, and prints the seconds of one call."""

import statistics
import sys
import time
from collections.abc import Callable

import lifesimd
import numpy as np
from oracle import Cells

TIMED_SECONDS = 0.15


def with_numpy(cells: Cells, generations: int) -> Cells:
    for _ in range(generations):
        rows = cells + np.roll(cells, 1, -2) + np.roll(cells, -1, -2)
        total = rows + np.roll(rows, 1, -1) + np.roll(rows, -1, -1)
        cells = (total == 3).view(np.uint8) | cells & (total == 4).view(np.uint8)
    return cells


def with_lifesimd(cells: Cells, generations: int) -> Cells:
    return lifesimd.step(cells, generations, edges="torus", threads=1)


def main(step: Callable[[Cells, int], Cells], generations: int, source: str, target: str) -> None:
    """Each call makes a new array. The first is not timed, as it warms the caches and the allocator."""
    cells = np.load(source)
    step(cells, 1)
    seconds: list[float] = []
    end = time.perf_counter() + TIMED_SECONDS
    while not seconds or time.perf_counter() < end:
        start = time.perf_counter()
        result = step(cells, generations)
        seconds.append(time.perf_counter() - start)
    np.save(target, result)
    print(statistics.median(seconds))


if __name__ == "__main__":
    main({"lifesimd": with_lifesimd, "numpy": with_numpy}[sys.argv[1]], int(sys.argv[2]), *sys.argv[3:])
