"""The C library: its functions, its failures as exceptions, and calls that Ctrl-C can stop."""

import ctypes
import errno
import operator
import os
import re
import threading
from collections.abc import Callable
from concurrent.futures import Future
from ctypes import POINTER, c_char_p, c_int, c_int64, c_size_t, c_uint64, c_void_p
from enum import IntEnum
from pathlib import Path

# A call through CDLL releases the GIL.
c = ctypes.CDLL(str(Path(__file__).with_name("liblifesimd.so")))


class Window(ctypes.Structure):
    _fields_ = [("x", c_int64), ("y", c_int64), ("width", c_int64), ("height", c_int64)]


class Count(ctypes.Structure):
    _fields_ = [("low", c_uint64), ("high", c_uint64)]


def _declare(name: str, result: type | None, *arguments: type) -> None:
    function = getattr(c, f"lifesimd_{name}")
    function.restype, function.argtypes = result, arguments


_declare("version", c_char_p)
for _kind in ("job", "board"):
    _declare(f"{_kind}_new", c_void_p)
    _declare(f"{_kind}_free", None, c_void_p)
    _declare(f"{_kind}_cancel", None, c_void_p)
    _declare(f"{_kind}_set", c_int, c_void_p, c_char_p, c_char_p)
    _declare(f"{_kind}_message", c_char_p, c_void_p)
    _declare(f"{_kind}_warnings", c_char_p, c_void_p)
_declare("job_summary", c_char_p, c_void_p)
_declare("job_run", c_int, c_void_p, c_char_p, c_char_p)
_declare("job_run_array", c_int, c_void_p, c_void_p, c_void_p, c_char_p, c_size_t, c_size_t, c_size_t)
_declare("board_copy", c_void_p, c_void_p)
_declare("board_load", c_int, c_void_p, c_char_p)
_declare("board_save", c_int, c_void_p, c_char_p)
_declare("board_put", c_int, c_void_p, Window, c_void_p)
_declare("board_get", c_int, c_void_p, Window, c_void_p)
_declare("board_advance", c_int, c_void_p, c_uint64)
_declare("board_generation", c_uint64, c_void_p)
_declare("board_population", c_int, c_void_p, POINTER(Count))
_declare("board_bounds", c_int, c_void_p, POINTER(Window))
_declare("board_area", Window, c_void_p)

version: str = c.lifesimd_version().decode()


class Status(IntEnum):
    """The values of lifesimd_status that are not a plain ValueError."""

    EDATA = 2
    EIO = 3
    ENOMEM = 4


class BadFile(OSError, ValueError):
    """A file's content is wrong, which is both a matter of a file and bad input."""


def _os_error(message: str) -> OSError:
    """The library ends its message with the system's, which tells a subclass such as FileNotFoundError."""
    for code in errno.errorcode:
        if message.endswith(f": {os.strerror(code)}"):
            return OSError(code, message)
    return OSError(message)


def failure(status: int, message: bytes, about_file: bool = False) -> Exception:
    kinds: dict[int, Callable[[str], Exception]] = {
        Status.EDATA: BadFile if about_file else ValueError,
        Status.EIO: _os_error,
        Status.ENOMEM: MemoryError,
    }
    # Here an option has no dashes. A file's name might.
    text = message.decode() if about_file else re.sub(r"(^| )--(?=[a-z])", r"\1", message.decode())
    return kinds.get(status, ValueError)(text)


def c_string(text: bytes) -> bytes:
    """C would silently stop at a null byte."""
    if b"\0" in text:
        raise ValueError(f"{text!r} holds a null byte")
    return text


def whole_number(name: str, value: int, least: int = 0) -> int:
    """ctypes would silently cut a number that does not fit."""
    if not hasattr(value, "__index__") or not least <= operator.index(value) < 2**64:
        raise ValueError(f"{name}: {value!r} is not valid; give a whole number from {least} to 2^64 - 1")
    return operator.index(value)


def is_long(cells: int, generations: int) -> bool:
    """Whether a user might not want to wait. A generation of the smallest board takes some time, too."""
    return (cells + 4096) * (generations + 1) > 10**9


def interruptibly(call: Callable[[], int], cancel: Callable[[], object]) -> int:
    """Python handles signals only on the main thread and between calls, so that thread waits for another.

    However often it is interrupted, the call has ended or will never start by the time that it raises.
    """
    if threading.current_thread() is not threading.main_thread():
        return call()
    outcome: Future[int] = Future()

    def work() -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(call())
            except Exception as error:
                outcome.set_exception(error)

    try:
        threading.Thread(target=work).start()
        return outcome.result()
    except BaseException:
        while not outcome.done():
            try:
                if not outcome.cancel():
                    cancel()
                    outcome.exception()
            except BaseException:
                pass
        raise


class Job:
    """A lifesimd_job with its options set. One that takes no value is given as True."""

    def __init__(self, **options: object) -> None:
        self.free = c.lifesimd_job_free  # It outlives the module's names when Python exits.
        self.handle = c_void_p(c.lifesimd_job_new())
        if not self.handle:
            raise MemoryError
        for name, value in options.items():
            text = None if value is True else c_string(os.fsencode(str(value)))
            self.check(c.lifesimd_job_set(self.handle, name.encode(), text))

    def __del__(self) -> None:
        self.free(self.handle)

    def check(self, status: int) -> None:
        if status:
            raise failure(status, c.lifesimd_job_message(self.handle))

    def call_long(self, function: Callable[..., int], *arguments: object) -> int:
        return interruptibly(
            lambda: function(self.handle, *arguments), lambda: c.lifesimd_job_cancel(self.handle)
        )

    def run_long(self, function: Callable[..., int], *arguments: object) -> None:
        self.check(self.call_long(function, *arguments))
