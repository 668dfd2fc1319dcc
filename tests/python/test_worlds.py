import lifesimd
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from plain import plain_step, soup

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
COPIES_NORTH = "MAPAAD//w"  # Each cell becomes the one above it.


def klein_step(cells):
    framed = np.concatenate([cells[..., -1:, ::-1], cells, cells[..., :1, ::-1]], axis=-2)
    return plain_step(framed, edges="torus")[..., 1:-1, :]


@pytest.mark.parametrize("shape", [(9, 14), (600, 9, 14)])
def test_arrays_take_other_grids_by_name_or_by_suffix(shape):
    cells = soup(shape)
    want = klein_step(klein_step(cells))
    assert_array_equal(lifesimd.step(cells, 2, edges="klein"), want)
    assert_array_equal(lifesimd.frames(cells, 2, rule="B3/S23:K14*,9")[-1], want)


@pytest.mark.parametrize("shape", [(9, 14), (600, 9, 14)])
def test_a_rule_keeps_its_direction_in_any_layout(shape):
    for cells in soup(shape), np.asfortranarray(soup(shape)):
        assert_array_equal(lifesimd.step(cells, 3, rule=COPIES_NORTH, edges="wrap"), np.roll(cells, 3, -2))


def test_larger_than_life_counts_its_square():
    cells = soup((30, 41))
    counts = sum(np.roll(cells, (y, x), (0, 1)) for y in range(-2, 3) for x in range(-2, 3))
    assert_array_equal(lifesimd.step(cells, rule="R2,C0,M1,S13..25,B13..25,NM", edges="torus"), counts >= 13)


@pytest.mark.parametrize(
    "world, cause",
    [
        ({"rule": "B3/S23:T5,5"}, "disagrees with the size 14x9"),
        ({"rule": "B3/S23:T14,9", "edges": "klein"}, "disagrees with edges klein"),
        ({"rule": "B3/S23:T0,9"}, "outgrow"),
        ({"edges": "sphere"}, "must be square"),
        ({"rule": "B2x/S"}, "letter 'x'"),
    ],
)
def test_a_world_that_does_not_suit_the_array_is_refused(world, cause):
    with pytest.raises(ValueError, match=cause):
        lifesimd.step(soup((9, 14)), **world)


def test_a_board_takes_its_size_and_grid_from_a_suffix():
    cells = soup((9, 14))
    board = lifesimd.Board(rule="Life:K14*,9")
    board[:, :] = cells
    assert_array_equal(board.advance()[:, :], klein_step(cells))
    with pytest.raises(ValueError, match="must be square"):
        board.set(edges="sphere")
    assert_array_equal(board.set(rule="Life").advance()[:, :], klein_step(klein_step(cells)))
    assert board.set(rule="Life:S20").shape == (20, 20)


def test_a_tube_has_one_side(tmp_path):
    board = lifesimd.Board(rule="Life:T0,5")
    board[4:7, -3:0] = GLIDER
    board.advance(400).save(tmp_path / "tube.rle")
    for tube in board, lifesimd.Board(tmp_path / "tube.rle"):
        assert (tube.shape, tube[:, :].shape, tube.bounds[0]) == (None, (5, 3), 97)
        assert_array_equal(tube[4:7, :], GLIDER)
        tube[:, 97:100] = 0
        assert tube.population == 0
        with pytest.raises(ValueError, match="no edge"):
            tube[0:1, :] = 1


def test_a_suffix_must_agree_with_what_is_given_beside_it():
    cells = soup((8, 10))
    assert lifesimd.Board(cells, rule="Life:K10*,8", edges="klein").shape == (8, 10)
    assert_array_equal(lifesimd.Board(cells, rule="Life:T0,8")[:, 0:10], cells)
    for options in {"rule": "Life:T20,20"}, {"rule": "Life:T0,30"}, {"rule": "Life:T10,8", "edges": "dead"}:
        with pytest.raises(ValueError, match="disagrees"):
            lifesimd.Board(cells, **options)


def test_the_order_of_size_and_edges_does_not_matter():
    board = lifesimd.Board(size=(6, 7), edges="torus")
    assert board.set(edges="sphere", size=8).shape == (8, 8)
    assert board.set(size=(5, 6), edges="torus").shape == (6, 5)
