import tracemalloc

import lifesimd
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from plain import plain_step, soup

DTYPES = "? i1 u1 <i2 >u2 <u4 >i4 <i8 >u8 <f2 <f4 >f4 <f8 >f8 g".split()


def test_random_shapes_rules_and_edges():
    random = np.random.default_rng(1)
    for seed in range(120):
        boards = [(), (1,), (700,), (3, 2, 50)][seed % 4]
        shape = (*boards, *random.integers(1, 12 if seed % 4 > 1 else 200, 2))
        rule = "B{}/S{}".format(*("".join(map(str, np.flatnonzero(soup(9, seed + i)))) for i in (0, 999)))
        world = {"rule": rule if seed % 3 else "B3/S23", "edges": random.choice(["dead", "torus"])}
        cells, generations = soup(shape, seed), random.integers(0, 5)
        got = lifesimd.step(cells, generations, threads=seed % 5, **world)
        assert_array_equal(got, plain_step(cells, generations, **world), f"{shape} {world}")
        assert_array_equal(cells, soup(shape, seed))


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("shape", [(300, 5, 7), (3, 4099)])
def test_every_dtype_is_kept_and_checked(dtype, shape):
    cells = soup(shape).astype(dtype)
    got = lifesimd.step(cells)
    assert got.dtype == cells.dtype
    assert_array_equal(got, plain_step(cells))
    if dtype != "?":
        cells[..., 2, 6] = 2
        with pytest.raises(ValueError, match="row 2, column 6"):
            lifesimd.step(cells)


@pytest.mark.parametrize("value", [np.nan, np.inf, 0.5, -1, 1e-30])
def test_no_float_is_rounded(value):
    with pytest.raises(ValueError, match="neither 0 nor 1"):
        lifesimd.step(np.full((40, 40), value))


def test_any_strides():
    cells = soup((6, 20, 30))
    for view in cells.T, cells[::2, ::-1, 3:], np.broadcast_to(cells[0], (4, 20, 30)), cells[0].tolist():
        assert_array_equal(lifesimd.step(view), plain_step(view))
    assert lifesimd.step(cells[:0]).shape == (0, 20, 30)


@pytest.mark.parametrize("shape", [(900, 9, 9), (3, 300, 301)])
def test_out_may_be_the_input_or_overlap_it_or_have_gaps(shape):
    for cut_cells, cut_out in [
        (np.s_[:], np.s_[:]),
        (np.s_[:-1], np.s_[1:]),
        (np.s_[1:], np.s_[:-1]),
        (np.s_[:, ::2], np.s_[:, ::2]),
        (np.s_[:], np.s_[::-1]),
    ]:
        memory = soup(shape)
        wanted, out = plain_step(memory[cut_cells], 2), memory[cut_out]
        assert lifesimd.step(memory[cut_cells], 2, out=out) is out
        assert_array_equal(out, wanted)


def test_a_bad_value_costs_no_cell():
    cells = soup((5000, 5, 5))
    cells[4999, 3, 1] = 7
    before = cells.copy()
    with pytest.raises(ValueError, match="board 4999, row 3, column 1"):
        lifesimd.step(cells, out=cells)
    assert_array_equal(cells, before)


def test_a_contiguous_array_is_not_copied():
    cells = soup((4000, 25, 25))
    out = np.empty_like(cells)
    cells.flags.writeable = False
    tracemalloc.start()
    lifesimd.step(cells, out=out)
    lifesimd.step(out, out=out)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < cells.nbytes / 10


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ({"cells": [0, 1]}, "shape"),
        ({"cells": np.zeros((3, 0))}, "width"),
        ({"cells": [["a"]]}, "dtype"),
        ({"cells": [[None]]}, "dtype"),
        ({"cells": [[1j]]}, "dtype"),
        ({"cells": lifesimd.Board([[0]])}, "advance"),
        ({"cells": np.ma.masked_equal([[0, 1]], 1)}, "masked"),
        ({"cells": [[2]]}, "value at row 0"),
        ({"generations": -1}, "generations"),
        ({"generations": 2**64}, "generations"),
        ({"generations": 1.5}, "generations"),
        ({"threads": -1}, "threads"),
        ({"rule": "B9/S"}, "rule"),
        ({"rule": "B3/S23\0 and more"}, "null"),
        ({"edges": "round"}, "^edges"),
        ({"edges": "infinite"}, "infinite"),
        ({"out": np.zeros((2, 3), np.uint8)}, "shape"),
        ({"out": np.zeros((3, 3))}, "dtype"),
        ({"out": np.broadcast_to(np.uint8(0), (3, 3))}, "read-only"),
    ],
)
def test_bad_arguments(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        lifesimd.step(**{"cells": soup((3, 3)), **arguments})


@pytest.mark.parametrize("generations, every, shown", [(0, 1, [0]), (2, 1, [0, 1, 2]), (7, 3, [0, 3, 6, 7])])
def test_frames(generations, every, shown):
    cells, world = soup((2, 3, 9, 11)).astype("f4"), {"rule": "B36/S23", "edges": "torus"}
    got = lifesimd.frames(cells, generations, every=every, **world)
    assert got.dtype == cells.dtype
    assert_array_equal(got, [plain_step(cells, generation, **world) for generation in shown])
    with pytest.raises(ValueError, match="every"):
        lifesimd.frames(cells, generations, every=0)
