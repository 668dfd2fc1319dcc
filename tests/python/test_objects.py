"""identify and census."""

import lifesimd
import numpy as np
import pytest
from plain import soup

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def test_identify_gives_plain_values():
    assert lifesimd.identify(GLIDER) == {
        "kind": "spaceship",
        "period": 4,
        "displacement": (1, 1),
        "speed": "c/4 diagonal",
        "apgcode": "xq4_153",
        "name": "glider",
    }
    assert lifesimd.identify("pi-heptomino") == {
        "kind": "settles",
        "lifespan": 173,
        "population": 55,
        "objects": {"block": 6, "blinker": 5, "pond": 2},
    }
    assert lifesimd.identify("pi-heptomino", 172) == {"kind": "unsettled"}


def test_a_board_and_a_file_keep_their_worlds(tmp_path):
    board = lifesimd.Board(np.pad(GLIDER, 3))
    board.save(tmp_path / "dead.rle")
    assert lifesimd.identify(board)["objects"] == {"block": 1}
    assert lifesimd.identify(tmp_path / "dead.rle") == lifesimd.identify(board)
    assert lifesimd.identify(board, edges="torus")["name"] == "glider"
    assert "name" not in lifesimd.identify(board.set(rule="HighLife", edges="infinite"))


def test_the_census_of_a_batch_is_the_sum_of_its_boards():
    boards = soup((2, 3, 9, 11)).astype(float)[..., ::-1]
    alone = [lifesimd.census(board) for board in boards.reshape(-1, 9, 11)]
    whole = lifesimd.census(boards, threads=2)
    assert whole == {code: sum(each.get(code, 0) for each in alone) for each in alone for code in each}
    assert len(whole) > 3 and list(whole.values()) == sorted(whole.values(), reverse=True)


def test_soups_need_no_array(tmp_path):
    counts = lifesimd.census(random=0.5, size=(16, 16), count=3, seed=4, results=tmp_path / "ends.csv")
    assert counts["xs4_33"] > 0
    assert (tmp_path / "ends.csv").read_text().splitlines()[1] == "0,4,708,125,4"


def test_bad_input_raises_with_the_librarys_message(tmp_path):
    with pytest.raises(ValueError, match="neither 0 nor 1"):
        lifesimd.identify([[2]])
    with pytest.raises(ValueError, match="did you mean glider"):
        lifesimd.identify("glidr")
    with pytest.raises(ValueError, match="^identify is for one board"):
        lifesimd.identify(soup((2, 4, 4)))
    with pytest.raises(ValueError, match="explode.*generations=200"):
        lifesimd.census(random=0.5, size=16, count=100, rule="B2/S")
    with pytest.raises(FileNotFoundError):
        lifesimd.census(tmp_path / "none.rle")
