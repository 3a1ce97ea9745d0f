"""NumPy's own transforms, which stay within reach while `numpy.fft` is patched."""

import inspect
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numpy as np

from ._host import Array, check_destination

VERSION = np.lib.NumpyVersion(np.__version__)
IS_NUMPY_2 = VERSION.major >= 2

# These look for `__array_function__`, and else call the function that they wrap.
DISPATCHERS: dict[str, Callable[..., Any]] = {
    name: getattr(np.fft, name)
    for kind in ("fft", "ifft", "rfft", "irfft")
    for name in (kind, f"{kind}2", f"{kind}n")
} | {"hfft": np.fft.hfft, "ihfft": np.fft.ihfft}


def _copy(function: Any) -> Any:
    if not isinstance(function, FunctionType):
        return function
    return FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )


UNPATCHED = {name: _copy(inspect.unwrap(function)) for name, function in DISPATCHERS.items()}

_NO_OVERRIDE = np.ndarray.__array_function__


def overrides_numpy(x: object) -> bool:
    return getattr(type(x), "__array_function__", _NO_OVERRIDE) is not _NO_OVERRIDE


def dispatch(name: str, a: Any, **arguments: Any) -> Array:
    """Other libraries know NumPy's functions by identity, and not all of their keywords."""
    given = {
        key: value
        for key, value in arguments.items()
        if value is not None or (key == "axes" and name.endswith("2"))
    }
    result: Array = DISPATCHERS[name](a, **given)
    return result


def compute(name: str, a: Array, lengths: Any, axes: Any, norm: Any, out: Any) -> Array:
    """Also fills an `out` that NumPy lacks or ignores."""
    result: Array = UNPATCHED[name](a, lengths, axes, norm, *((out,) if IS_NUMPY_2 else ()))
    return result if out is None or result is out else fill(out, result)


def fill(out: Any, result: Array) -> Array:
    if not isinstance(out, np.ndarray):
        raise TypeError(f"out must be a NumPy array, not {type(out).__name__}")
    check_destination(out, result.shape, result.dtype)
    np.copyto(out, result)
    return out
