"""Windows by the names of `scipy.signal.get_window`. Only the rare ones need SciPy."""

import importlib
import numbers
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from . import _core
from ._cache import cached
from ._host import Array

Name: TypeAlias = str | tuple[Any, ...]

# In the order of gyre_window.
_COSINE_SUMS = [
    "hann han",
    "hamming hamm ham",
    "blackman black blk",
    "blackmanharris blackharr bkh",
    "flattop flat flt",
    "boxcar box ones rect rectangular",
]
_GYRE_WINDOWS = {name: code for code, names in enumerate(_COSINE_SUMS) for name in names.split()}


def _tukey(distance: Array, half: float, alpha: float = 0.5) -> Array:
    if alpha <= 0:
        return np.ones_like(distance)
    rise = np.minimum((1 - distance / half) / min(alpha, 1), 1)
    window: Array = np.sin(np.pi / 2 * rise) ** 2
    return window


def _kaiser(distance: Array, half: float, beta: float) -> Array:
    window: Array = np.i0(beta * np.sqrt(1 - (distance / half) ** 2)) / np.i0(beta)
    return window


# Functions of the distance from the middle, of its greatest value, and of so many parameters.
_SHAPES: dict[tuple[str, int], Callable[..., Any]] = {
    ("bartlett", 0): lambda distance, half: 1 - distance / half,
    ("cosine", 0): lambda distance, half: np.cos(np.pi * distance / (2 * half + 1)),
    ("gaussian", 1): lambda distance, half, deviation: np.exp(-((distance / deviation) ** 2) / 2),
    ("kaiser", 1): _kaiser,
    ("triang", 0): lambda distance, half: 1 - distance / (half + 1 - half % 1),
    ("tukey", 0): _tukey,
    ("tukey", 1): _tukey,
}


def _from_scipy(window: Name, n: int) -> Array:
    try:
        scipy_signal = importlib.import_module("scipy.signal")
    except ImportError as error:
        own = [names.split()[0] for names in _COSINE_SUMS] + sorted({name for name, _ in _SHAPES})
        raise ImportError(
            f"the window {window!r} needs SciPy, which is not installed; without it, give an "
            f"array, or one of {', '.join(own)} with its parameters"
        ) from error
    return np.asarray(scipy_signal.get_window(window, n), float)


def _is_plain(window: Name) -> bool:
    """Whether it is a name with numbers, and so cannot change."""
    if isinstance(window, str):
        return True
    has_name = len(window) > 0 and isinstance(window[0], str)
    return has_name and all(isinstance(parameter, numbers.Real) for parameter in window[1:])


def _values(window: Name, n: int) -> Array:
    if not _is_plain(window):
        return _from_scipy(window, n)
    name, *parameters = (window,) if isinstance(window, str) else window
    symmetric = name.endswith("_symmetric")
    name = name.removesuffix("_symmetric" if symmetric else "_periodic")
    values = np.ones(n)
    if name in _GYRE_WINDOWS and not parameters:
        _core.fill_window(values, n, _GYRE_WINDOWS[name], symmetric)
    elif (name, len(parameters)) not in _SHAPES:
        values = _from_scipy(window, n)
    elif n > 1:
        half = (n - symmetric) / 2
        shape = _SHAPES[name, len(parameters)]
        values = shape(abs(np.arange(n) - half), half, *map(float, parameters))
    return values


def centred_table(values: Array, length: int, dtype: np.dtype[Any]) -> bytes:
    """The values between zeros, of which an odd one comes last."""
    table = np.zeros(length, dtype)
    first = (length - len(values)) // 2
    table[first : first + len(values)] = values
    return table.tobytes()


def _table(window: Name, n: int, length: int, dtype: np.dtype[Any]) -> bytes:
    return centred_table(_values(window, n), length, dtype)


_cached_table = cached(_table)


def named_table(window: Name, n: int, length: int, dtype: np.dtype[Any]) -> bytes:
    """A window of `n` points, periodic unless its name says otherwise, amid `length` values."""
    return (_cached_table if _is_plain(window) else _table)(window, n, length, dtype)
