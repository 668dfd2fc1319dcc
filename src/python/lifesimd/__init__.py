"""The Game of Life and other two-state rules, on NumPy arrays, boards and the infinite plane."""

from ._arrays import frames, step
from ._board import Board
from ._library import version as __version__
from ._objects import census, identify

__all__ = ["Board", "__version__", "census", "frames", "identify", "step"]
