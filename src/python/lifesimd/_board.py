"""lifesimd_board as a class."""

import operator
import os
import tempfile
import threading
import warnings
from collections.abc import Callable
from ctypes import c_void_p
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._arrays import MoreThanCells, as_array, step
from ._library import Count, Job, Window, c, c_string, failure, interruptibly, is_long, whole_number

FileName = str | os.PathLike[str]
Index = int | slice


def _span(index: Index, first: int, length: int) -> tuple[int, int]:
    """Where an index starts and how far it goes, on an axis whose open ends are given."""
    if not isinstance(index, slice):
        start, stop = operator.index(index), operator.index(index) + 1
    elif index.step not in (None, 1):
        raise ValueError("a window has no step; take it whole, and slice the array")
    else:
        start = first if index.start is None else operator.index(index.start)
        stop = max(start, first + length) if index.stop is None else operator.index(index.stop)
    if stop < start:
        raise ValueError(
            f"the window {start}:{stop} ends before it starts; these are coordinates, and do not count from the end"
        )
    if max(-start, stop) >= 2**62:
        raise ValueError(f"the window {start}:{stop} lies more than 2^59 cells from the origin")
    return start, stop - start


def as_bytes(cells: ArrayLike) -> NDArray[np.uint8]:
    """The library checks the values first, since a cast would turn 0.5 and 256 into 0."""
    array = as_array(cells)
    return step(np.atleast_2d(array), 0).astype(np.uint8, copy=False).reshape(array.shape)


def option_text(name: str, value: object) -> str:
    if name == "size" and isinstance(value, (tuple, list)):
        return "x".join(map(str, value))
    return str(os.cpu_count() if name == "threads" and value == 0 else value)


class Board(MoreThanCells):
    """A board or the infinite plane, kept in the library from one call to the next.

    Board() is an empty plane. Board(file) loads any format, and Board(array) is a board of the array's size,
    with dead edges unless others are given. The options are those of set.

    board[top:bottom, left:right] reads or writes a window. Its numbers are coordinates, and may be negative on
    the plane and on a torus. An open end is the board's edge. On the plane it is the last live cell, and
    only for reading.
    """

    __iter__ = None  # Python would otherwise count through the rows of the plane for ever.

    def __init__(self, start: FileName | ArrayLike | None = None, **options: object) -> None:
        self._own(c.lifesimd_board_new())
        if start is None:
            self.set(**options)
        elif isinstance(start, (str, os.PathLike)):
            self.set(**options).load(start)
        else:
            cells = as_bytes(start)
            if cells.ndim != 2:
                raise ValueError(f"the array has the shape {cells.shape}; give (rows, columns)")
            height, width = cells.shape
            options.setdefault("size", (width, height))
            self.set(**options)._call(c.lifesimd_board_put, Window(0, 0, width, height), cells.ctypes)

    def _own(self, handle: int | None) -> None:
        self._free = c.lifesimd_board_free  # It outlives the module's names when Python exits.
        self._handle = c_void_p(handle)
        self._lock = threading.RLock()  # The library allows one thread at a time.
        if not handle:
            raise MemoryError

    def __del__(self) -> None:
        self._free(self._handle)

    def _call(
        self, function: Callable[..., int], *arguments: object, long: bool = False, about_file: bool = False
    ) -> None:
        def call() -> int:
            return function(self._handle, *arguments)

        with self._lock:
            try:
                status = (
                    interruptibly(call, lambda: c.lifesimd_board_cancel(self._handle)) if long else call()
                )
            except BaseException:
                # A cancel that came too late would hit the next call.
                c.lifesimd_board_advance(self._handle, 0)
                raise
            if status:
                raise failure(status, c.lifesimd_board_message(self._handle), about_file)

    def _call_with_file(self, function: Callable[..., int], path: FileName) -> None:
        with self._lock:
            self._call(function, c_string(os.fsencode(path)), long=True, about_file=True)
            for line in c.lifesimd_board_warnings(self._handle).decode().splitlines():
                warnings.warn(line, stacklevel=3)

    def set(self, **options: object) -> "Board":
        """Sets rule, size, edges, threads, memory, engine, kernel, live or variable, as the command line takes them.

        size may also be (width, height), and threads may be 0 for every CPU. A rule's suffix sets the size and
        the edges, and must agree with any that are given with it.
        """
        texts = {name: option_text(name, value) for name, value in options.items()}
        shape = {name: texts[name] for name in ("size", "edges") if name in texts}
        if shape and ":" in texts.get("rule", ""):
            # A board takes one option after another, but a job judges them together.
            job = Job(random=0, generations=0, rule=texts["rule"], **shape, **{"dry-run": True})
            job.check(c.lifesimd_job_run(job.handle, None, None))
        # A sphere must be square, so it comes after the size, and other edges replace it before that.
        first = ("size", "edges") if texts.get("edges", "").lower() == "sphere" else ("edges", "size")
        for name in dict.fromkeys([*(name for name in first if name in texts), *texts]):
            self._call(c.lifesimd_board_set, name.encode(), c_string(texts[name].encode()))
        return self

    def load(self, path: FileName) -> "Board":
        """Replaces the cells, size, rule, edges and generation by a file's. An option that was set beats it."""
        self._call_with_file(c.lifesimd_board_load, path)
        return self

    def save(self, path: FileName) -> None:
        """Writes the format that the suffix names. The file appears whole or not at all."""
        self._call_with_file(c.lifesimd_board_save, path)

    def advance(self, generations: int = 1) -> "Board":
        """Runs so many more generations. After Ctrl-C the board is whole, at some generation on the way."""
        generations = whole_number("generations", generations)
        self._call(c.lifesimd_board_advance, generations, long=self._takes_long(generations))
        return self

    def copy(self) -> "Board":
        """A board of its own, with the same cells, generation and options."""
        made = Board.__new__(Board)
        with self._lock:
            made._own(c.lifesimd_board_copy(self._handle))
        return made

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Board":
        return self.copy()

    def __reduce__(self) -> Any:
        raise TypeError("a Board cannot be pickled; save it to a file")

    @property
    def generation(self) -> int:
        with self._lock:
            return int(c.lifesimd_board_generation(self._handle))

    @property
    def population(self) -> int:
        count = Count()
        self._call(c.lifesimd_board_population, count)
        return int(count.high << 64 | count.low)

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        """The box round the live cells, as (x, y, width, height). It is all zero if there are none."""
        box = Window()
        self._call(c.lifesimd_board_bounds, box)
        return box.x, box.y, box.width, box.height

    @property
    def shape(self) -> tuple[int, int] | None:
        """(rows, columns), or None for the plane, a tube or a strip."""
        width, height = self._sides()
        return (height, width) if width and height else None

    def _sides(self) -> tuple[int, int]:
        """One that is infinite is 0."""
        with self._lock:
            area = c.lifesimd_board_area(self._handle)
        return area.width, area.height

    def _extent(self) -> tuple[int, int, int, int]:
        width, height = self._sides()
        box = (0, 0, 0, 0) if width and height else self.bounds
        return 0 if width else box[0], 0 if height else box[1], width or box[2], height or box[3]

    def _takes_long(self, generations: int) -> bool:
        """On the plane, the work lies within the growing box, and also near the live cells."""
        shape = self.shape
        if shape:
            return is_long(shape[0] * shape[1], generations)
        _, _, width, height = self.bounds
        growth = 2 * generations
        return is_long((width + growth) * (height + growth), generations) and is_long(
            self.population * (64 + growth) ** 2, generations
        )

    def _window(
        self, key: Index | tuple[Index, Index], writing: bool = False
    ) -> tuple[Window, tuple[int, ...]]:
        """With the shape of its array, which has no axis for a plain number."""
        if isinstance(key, tuple) and len(key) != 2:
            raise IndexError("a board has two axes; give board[rows, columns]")
        rows, columns = key if isinstance(key, tuple) else (key, slice(None))
        opens = [isinstance(index, slice) and None in (index.start, index.stop) for index in (columns, rows)]
        if (
            writing
            and any(opens)
            and any(is_open and not side for is_open, side in zip(opens, self._sides()))
        ):
            raise ValueError("the plane has no edge; give both ends of the rows and of the columns to write")
        x, y, width, height = self._extent() if any(opens) else (0, 0, 0, 0)
        (y, height), (x, width) = _span(rows, y, height), _span(columns, x, width)
        shape = (height,) * isinstance(rows, slice) + (width,) * isinstance(columns, slice)
        return Window(x, y, width, height), shape

    def __getitem__(self, key: Index | tuple[Index, Index]) -> Any:
        window, shape = self._window(key)
        cells = np.empty(shape, np.uint8)
        if cells.size:
            self._call(c.lifesimd_board_get, window, cells.ctypes)
        return cells if shape else int(cells)

    def __setitem__(self, key: Index | tuple[Index, Index], value: ArrayLike) -> None:
        window, shape = self._window(key, writing=True)
        cells = np.empty(shape, np.uint8)
        cells[...] = as_bytes(value)
        if cells.size:
            self._call(c.lifesimd_board_put, window, cells.ctypes)

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a Board's cells are packed, so an array of them is always a copy")
        return np.asarray(self[:, :], dtype)

    def __repr__(self) -> str:
        width, height = self._sides()
        kind = f"{width or '∞'}x{height or '∞'}" if width or height else "infinite"
        return f"<lifesimd.Board: {kind}, generation {self.generation}, population {self.population}>"

    def _repr_png_(self) -> bytes:
        """For notebooks. Saving a picture keeps every cell, whereas a job shades a large board to fit."""
        with tempfile.TemporaryDirectory() as folder:
            cells, picture = Path(folder, "cells.pbm" if self.shape else "cells.mc"), Path(
                folder, "picture.png"
            )
            self.save(cells)
            Job(generations=0).run_long(c.lifesimd_job_run, bytes(cells), bytes(picture))
            return picture.read_bytes()
