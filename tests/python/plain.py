"""A plain stepper, and soups for it."""

import numpy as np


def soup(shape, seed=0):
    return np.random.default_rng(seed).integers(0, 2, shape, np.uint8)


def plain_step(cells, generations=1, rule="B3/S23", edges="dead"):
    born, survive = ([int(digit) for digit in part[1:]] for part in rule.split("/"))
    cells = np.asarray(cells).astype(np.uint8)
    height, width = cells.shape[-2:]
    margins = [(0, 0)] * (cells.ndim - 2) + [(1, 1)] * 2
    for _ in range(generations):
        framed = np.pad(cells, margins, "wrap" if edges == "torus" else "constant")
        around = sum(framed[..., y : y + height, x : x + width] for y in range(3) for x in range(3)) - cells
        cells = np.where(cells, np.isin(around, survive), np.isin(around, born)).astype(np.uint8)
    return cells
