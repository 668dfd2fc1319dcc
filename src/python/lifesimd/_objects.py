"""What a pattern is, and what boards become. Both run a job, whose input and census pass through files."""

import csv
import os
import tempfile
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import as_boards
from ._board import Board, FileName, as_bytes, option_text
from ._library import Job, c, c_string, failure

Start = Board | FileName | ArrayLike | None


def _is_name(start: Start) -> bool:
    return isinstance(start, str) and not os.path.exists(start) and not {".", "/"} & set(start)


def _input_file(start: Start, folder: str) -> FileName | None:
    if start is None or isinstance(start, (str, os.PathLike)):
        return start
    if isinstance(start, Board):
        path = Path(folder, "board.pbm" if start.shape else "board.mc")
        start.save(path)
        return path
    cells = as_bytes(as_boards(start))
    path = Path(folder, "cells.npy")
    np.save(path, cells if cells.ndim == 2 else cells.reshape(-1, *cells.shape[-2:]))
    return path


def _run(start: Start, folder: str, options: Mapping[str, object]) -> str:
    """Returns the job's summary."""
    given = {name: value for name, value in options.items() if value is not None and value is not False}
    if _is_name(start) and "pattern" not in given:
        given["pattern"], start = start, None
    path = _input_file(start, folder)
    job = Job(**{name: True if value is True else option_text(name, value) for name, value in given.items()})
    status = job.call_long(c.lifesimd_job_run, path and c_string(os.fsencode(path)), None)

    def in_python_terms(text: bytes) -> bytes:
        text = text.replace(b"-g ", b"generations=")
        return text.replace(os.fsencode(path) + b": ", b"") if path and path is not start else text

    if status:
        is_file = path is not None and path is start
        raise failure(status, in_python_terms(c.lifesimd_job_message(job.handle)), is_file)
    for line in in_python_terms(c.lifesimd_job_warnings(job.handle)).decode().splitlines():
        warnings.warn(line, stacklevel=3)
    return str(c.lifesimd_job_summary(job.handle).decode())


def _value(key: str, text: str) -> object:
    if key == "displacement":
        return tuple(map(int, text.split(",")))
    if key == "objects":
        return {name: int(count) for count, name in (item.split() for item in text.split(", "))}
    return int(text) if key in ("period", "lifespan", "population") else text


def identify(start: Start = None, generations: int | None = None, **options: object) -> dict[str, Any]:
    """Says what a pattern is, or how it ends, with those keys of --identify that apply.

    start: a two-dimensional array, a Board, a file, or a pattern's name or apgcode. An array lies on the plane.
    generations: the cap. What has not settled by then is "unsettled".
    options: those of the command line, such as rule and edges, or random, size and seed in place of start.

    period, lifespan and population are numbers, displacement is (x, y), and objects maps names to counts.
    """
    with tempfile.TemporaryDirectory() as folder:
        summary = _run(start, folder, {**options, "generations": generations, "identify": True})
    return {key: _value(key, text) for key, text in (line.split(": ", 1) for line in summary.splitlines())}


def census(start: Start = None, generations: int | None = None, **options: object) -> dict[str, int]:
    """Runs each board until it settles, and maps the apgcodes of the objects to their counts, the most common first.

    The arguments are those of identify, but an array may be (..., rows, columns), and soups may have a count, as
    in census(random=0.5, size=16, count=1000). results names a file for each board's lifespan.
    """
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "census.csv")
        _run(start, folder, {**options, "generations": generations, "census": table})
        with table.open(newline="") as rows:
            return {row["apgcode"]: int(row["count"]) for row in csv.DictReader(rows)}
