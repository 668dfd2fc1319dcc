"""Stepping NumPy arrays."""

from ctypes import byref, c_char, c_void_p
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._library import Job, c, is_long, whole_number

# Setting a job's options takes longer than a small board's step, so jobs are kept for the next call like
# theirs. One that is at work is taken out, and so no two threads share it.
_idle_jobs: dict[tuple[int, str, str, int], Job] = {}
_MOST_IDLE_JOBS = 8


def _new_job(generations: int, rule: str, edges: str, threads: int) -> Job:
    if len(_idle_jobs) >= _MOST_IDLE_JOBS:
        _idle_jobs.clear()
    limit = {"threads": threads} if whole_number("threads", threads) else {}
    # A rule's suffix names the edges, and the default must not contradict it.
    grid = {} if edges == "dead" else {"edges": edges}
    return Job(generations=whole_number("generations", generations), rule=rule, **grid, **limit)


def _pointer(array: NDArray[Any]) -> object:
    """The first way is several times quicker, but takes only memory that can be written."""
    try:
        return byref(c_char.from_buffer(array))  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return array.ctypes.data_as(c_void_p)


class MoreThanCells:
    """What converts to an array, but would silently lose its rule and its edges on the way."""


def as_array(cells: ArrayLike) -> NDArray[Any]:
    if type(cells) is not np.ndarray:
        if isinstance(cells, MoreThanCells):
            raise ValueError(
                "a Board has its own rule and edges; use its advance, or give its cells as board[:, :]"
            )
        if isinstance(cells, np.ma.MaskedArray) and cells.mask.any():
            raise ValueError("some cells are masked; say what they are, as with cells.filled(0)")
    return np.asarray(cells, order="C")


def as_boards(cells: ArrayLike) -> NDArray[Any]:
    array = as_array(cells)
    if array.ndim < 2:
        raise ValueError(f"cells has the shape {array.shape}; give (rows, columns), or (..., rows, columns)")
    return array


def _target_for(out: NDArray[Any], cells: NDArray[Any]) -> NDArray[Any]:
    """The array that the library writes: `out`, unless that has gaps or overlaps only a part of the cells."""
    if not isinstance(out, np.ndarray) or out.shape != cells.shape or out.dtype != cells.dtype:
        raise ValueError(f"out must be an array of the shape {cells.shape} and the dtype {cells.dtype}")
    if not out.flags.writeable:
        raise ValueError("out is read-only")
    apart_or_same = (
        out is cells or not np.may_share_memory(out, cells) or out.ctypes.data == cells.ctypes.data
    )
    return out if out.flags.c_contiguous and apart_or_same else np.empty_like(cells)


def step(
    cells: ArrayLike,
    generations: int = 1,
    *,
    rule: str = "B3/S23",
    edges: str = "dead",
    out: NDArray[Any] | None = None,
    threads: int = 0,
) -> NDArray[Any]:
    """Runs each board of an array for so many generations, and returns an array of the same shape and dtype.

    cells: 0 and 1 in any bool, integer or float type, of the shape (..., rows, columns).
    rule: such as "B36/S23", "B2-a/S12", "B2/S34H", a MAP or Larger than Life, perhaps with Golly's suffix.
    edges: "dead", "torus", "cylinder", "klein", "cross" or "sphere".
    out: an array for the result. It may be `cells`.
    threads: the most to use, or 0 for every CPU.
    """
    array = as_boards(cells)
    shape, dtype = array.shape, array.dtype
    target = np.empty(shape, dtype) if out is None else _target_for(out, array)
    height, width = shape[-2:]
    size = array.size
    if type(generations) is not int or type(threads) is not int:
        generations, threads = whole_number("generations", generations), whole_number("threads", threads)
    settings = (generations, rule, edges, threads)
    job = _idle_jobs.pop(settings, None) or _new_job(*settings)
    arguments = (
        _pointer(target),
        _pointer(array),
        dtype.str.encode(),
        size and size // (height * width),
        width,
        height,
    )
    if is_long(size, generations):
        job.run_long(c.lifesimd_job_run_array, *arguments)
    else:
        job.check(c.lifesimd_job_run_array(job.handle, *arguments))
    _idle_jobs[settings] = job
    if out is None or out is target:
        return target
    out[...] = target
    return out


def frames(
    cells: ArrayLike,
    generations: int,
    *,
    every: int = 1,
    rule: str = "B3/S23",
    edges: str = "dead",
    threads: int = 0,
) -> NDArray[Any]:
    """Returns the first generation, one after each `every`, and the last, as (frames, ..., rows, columns).

    The other arguments are those of step.
    """
    array = as_boards(cells)
    generations, every = whole_number("generations", generations), whole_number("every", every, 1)
    made = np.empty((1 + -(-generations // every), *array.shape), array.dtype)
    step(array, 0, rule=rule, edges=edges, out=made[0], threads=threads)
    for i, done in enumerate(range(0, generations, every)):
        step(
            made[i], min(every, generations - done), rule=rule, edges=edges, out=made[i + 1], threads=threads
        )
    return made
