"""The Game of Life and other two-state rules, on NumPy arrays, boards and the infinite plane."""

from ._arrays import frames, step
from ._board import Board
from ._library import version as __version__

__all__ = ["Board", "__version__", "frames", "step"]
