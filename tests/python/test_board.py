import copy
from pathlib import Path

import lifesimd
import numpy as np
import pytest
from lifesimd import Board
from numpy.testing import assert_array_equal
from plain import plain_step, soup

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def test_a_board_from_an_array():
    cells, world = soup((31, 70)), {"rule": "B36/S23", "edges": "torus"}
    board = Board(cells.astype(float), **world).advance(9)
    wanted = plain_step(cells, 9, **world)
    assert_array_equal(np.asarray(board), wanted)
    assert (board.shape, board.generation, board.population) == ((31, 70), 9, wanted.sum())
    assert_array_equal(board[-2:3, 60:], np.roll(wanted, 2, 0)[:5, 60:])
    assert_array_equal(board[4], wanted[4])
    assert [board[5, x] for x in range(70)] == list(wanted[5])


def test_the_plane():
    board = Board()
    assert (board.shape, board.bounds, board[:, :].shape) == (None, (0, 0, 0, 0), (0, 0))
    board[-103:-100, 10**12 : 10**12 + 3] = GLIDER
    kept = copy.deepcopy(board)
    assert board.advance(400).bounds == (10**12 + 100, -3, 3, 3)
    assert_array_equal(board[:, :], GLIDER)
    with pytest.raises(ValueError, match="both ends"):
        board[0:, 0:] = 1
    board[-3:0, 10**12 : 10**12 + 200] = 0
    assert (board.population, kept.population, kept.generation) == (0, 5, 0)


def test_files(tmp_path):
    cells = soup((9, 20))
    Board(cells, edges="torus").advance(2).save(tmp_path / "board.rle")
    board = Board(tmp_path / "board.rle").advance(3)
    assert board.generation == 5
    assert_array_equal(board[:, :], plain_step(cells, 5, edges="torus"))
    (tmp_path / "unended.rle").write_text("3o")
    with pytest.warns(UserWarning, match="unended.rle"):
        assert Board(str(tmp_path / "unended.rle")).population == 3


def test_files_that_fail(tmp_path):
    with pytest.raises(FileNotFoundError, match="missing.rle"):
        Board(tmp_path / "missing.rle")
    with pytest.raises(OSError, match="missing"):
        Board().save(tmp_path / "missing/out.rle")
    (tmp_path / "bad.pbm").write_text("P4 99 99 ")
    np.save(tmp_path / "batch.npy", soup((2, 3, 3)))
    for name in "bad.pbm", "batch.npy":
        with pytest.raises(OSError, match=name) as caught:
            Board(tmp_path / name)
        assert isinstance(caught.value, ValueError)


def test_bad_input_changes_nothing():
    board = Board(GLIDER)
    for key, value in (
        (np.s_[0, 0], 256),
        (np.s_[0], 0.5),
        (np.s_[2:4, :], 1),
        (np.s_[::2], 0),
        (np.s_[1:-1], 0),
    ):
        with pytest.raises(ValueError):
            board[key] = value
    for call in lambda: board.advance(-1), lambda: board.set(colour="red"), lambda: board[2**64, 0]:
        with pytest.raises(ValueError):
            call()
    assert_array_equal(board[:, :], GLIDER)


def test_a_board_that_outgrows_its_memory():
    board = Board(soup((200, 200)), edges="infinite", rule="B1/S", memory="1M")
    with pytest.raises(MemoryError):
        board.advance(10**6)
    assert 0 < board.generation < 10**6


@pytest.mark.parametrize("edges", ["dead", "infinite"])
def test_a_notebook_gets_a_picture(tmp_path, edges):
    (tmp_path / "shown.png").write_bytes(Board(GLIDER, edges=edges)._repr_png_())
    assert_array_equal(Board(tmp_path / "shown.png")[:, :], GLIDER)
    assert Board()._repr_png_().startswith(b"\x89PNG")


def test_the_package_is_typed_and_has_its_version():
    assert Path(lifesimd.__file__).with_name("py.typed").exists()
    assert lifesimd.__version__.count(".") == 2


def test_a_far_generation_is_edited_copied_and_shown(tmp_path):
    board = Board(rule="B1357/S1357")
    board[0, 0] = 1
    # Under this rule, a cell has 8 copies after any power of two.
    board.advance(2**40)
    assert (board.population, board[2**40, -(2**40)], board[0, 0]) == (8, 1, 0)
    board.advance(2**40 - 1)
    cells = board.population
    assert cells > 2**64 and board.bounds[2] == 2**42 - 1
    other = board.copy()
    other[2**50, 5] = 1
    other.save(tmp_path / "far.mc")
    assert (Board().load(tmp_path / "far.mc").population, board.population) == (cells + 1, cells)
    assert other._repr_png_().startswith(b"\x89PNG")
    with pytest.raises(OSError, match=r"\.mc"):
        other.save(tmp_path / "far.rle")
