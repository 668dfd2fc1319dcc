"""A plain stepper, a byte per cell, that checks windows of boards too large to step whole."""

import random
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.uint8]


class WrongResult(Exception):
    pass


def expect(holds: bool, what: str) -> None:
    if not holds:
        raise WrongResult(what)


@dataclass
class Board:
    """Packed rows, mapped from the end of a PBM or raw bits file."""

    width: int
    rows: Cells

    @staticmethod
    def open(path: Path, width: int, height: int) -> "Board":
        shape = (height, (width + 7) // 8)
        header_bytes = path.stat().st_size - shape[0] * shape[1]
        expect(header_bytes >= 0, f"{path.name} is too short")
        return Board(width, np.memmap(path, np.uint8, "r", header_bytes, shape))

    def window(self, xs: NDArray[np.int64], ys: NDArray[np.int64]) -> Cells:
        """Coordinates wrap."""
        xs, ys = xs % self.width, ys % len(self.rows)
        return np.asarray(self.rows[np.ix_(ys, xs // 8)] >> (7 - xs % 8).astype(np.uint8) & 1)


def step_interior(cells: Cells, rule: str) -> Cells:
    """The next generation, without the outermost cells."""
    born, survive = re.findall(r"[BS](\d*)", rule)
    across = cells[..., :-2] + cells[..., 1:-1] + cells[..., 2:]
    live = cells[..., 1:-1, 1:-1]
    # The neighbours, and 10 if alive.
    state = across[..., :-2, :] + across[..., 1:-1, :] + across[..., 2:, :] + 9 * live
    following = np.zeros(state.shape, bool)
    for wanted in [int(n) for n in born] + [10 + int(n) for n in survive]:
        following |= state == wanted
    return following.view(np.uint8)


def step_tori(cells: Cells, generations: int, rule: str) -> Cells:
    """The last two axes are each board's."""
    for _ in range(generations):
        cells = step_interior(np.pad(cells, [(0, 0)] * (cells.ndim - 2) + [(1, 1)] * 2, "wrap"), rule)
    return cells


def check_window(
    before: Board, after: Board, box: tuple[int, int, int, int], generations: int, rule: str, torus: bool
) -> None:
    x, y, width, height = box
    xs = np.arange(x - generations, x + width + generations)
    ys = np.arange(y - generations, y + height + generations)
    inside = np.outer(torus | (ys >= 0) & (ys < len(before.rows)), torus | (xs >= 0) & (xs < before.width))
    cells = before.window(xs, ys) & inside
    for _ in range(generations):
        xs, ys, inside = xs[1:-1], ys[1:-1], inside[1:-1, 1:-1]
        cells = step_interior(cells, rule) & inside
    expect(
        np.array_equal(cells, after.window(xs, ys) & inside), f"the window at {x},{y} differs from the oracle"
    )


def check(before: Board, after: Board, generations: int, rule: str, torus: bool, bands: int) -> None:
    """A small board whole. Else two corners, and bands at seeded places: as wide as the board, if that is quick."""
    height = len(before.rows)
    if before.width * height <= 1024 * 1024:
        check_window(before, after, (0, 0, before.width, height), generations, rule, torus)
        return
    width = min(before.width, max(64, 10**9 // generations // (16 + generations) // 4 - generations))
    boxes = [(-32, -32, 64, 64), (before.width - 32, height - 32, 64, 64)]
    places = random.Random(before.width)
    for _ in range(bands):
        boxes.append((places.randint(0, before.width - width), places.randint(0, height - 16), width, 16))
    for box in boxes:
        check_window(before, after, box, generations, rule, torus)


def mix(z: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """The SplitMix64 finaliser."""
    z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return z ^ z >> np.uint64(31)


def soup_rows(width: int, top: int, height: int) -> Board:
    """Rows of the soup of --random 0.5, as a board of their own."""
    step = np.array([0x9E3779B97F4A7C15], np.uint64)
    keys = mix(mix(step) + np.arange(top, top + height, dtype=np.uint64) * step)
    words = ~mix(np.add.outer(keys, np.arange(1, width + 1, 64, dtype=np.uint64) * step))
    return Board(width, np.packbits(np.unpackbits(words.astype(">u8").view(np.uint8), 1, width), 1))
