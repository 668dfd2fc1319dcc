import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import lifesimd
import pytest
from lifesimd._library import interruptibly
from numpy.testing import assert_array_equal
from plain import plain_step, soup

RESTLESS = "B1357/S0248"


def interrupt(call):
    """The timer can only run if the call has released the GIL, and the call would never end by itself."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.alarm(100)
    threading.Timer(0.2, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()
    signal.alarm(0)


@pytest.mark.parametrize("shape", [(25, 25), (3000, 25, 25), (4, 900, 900)])
def test_ctrl_c_stops_a_step_and_the_next_one_works(shape):
    cells = soup(shape)
    interrupt(lambda: lifesimd.step(cells, 10**15, rule=RESTLESS))
    assert_array_equal(lifesimd.step(cells, rule=RESTLESS), plain_step(cells, rule=RESTLESS))


def test_ctrl_c_leaves_a_board_whole():
    cells = soup((300, 301))
    board = lifesimd.Board(cells, rule=RESTLESS).advance(3)
    interrupt(lambda: board.advance(10**15))
    assert_array_equal(board.advance()[:, :], lifesimd.step(cells, board.generation, rule=RESTLESS))


def test_more_interrupts_do_not_end_the_wait_for_the_call():
    """A call that went on would share its board, or write its array, with whatever came next."""
    cancels, ended = threading.Semaphore(0), []

    def call():
        for _ in range(3):
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            cancels.acquire(timeout=20)
        ended.append(True)
        return 0

    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        interruptibly(call, cancels.release)
    assert ended


def test_threads_step_at_once_and_share_a_board():
    soups = [soup((600, 9, 9), seed) for seed in range(40)]
    board = lifesimd.Board(soups[0][0], edges="torus")
    with ThreadPoolExecutor(4) as pool:
        assert_array_equal(list(pool.map(lifesimd.step, soups)), plain_step(soups))
        list(pool.map(board.advance, [1] * 200))
    assert board.generation == 200
    assert_array_equal(board[:, :], plain_step(soups[0][0], 200, edges="torus"))
