"""Puts Gyre behind `numpy.fft`, by exchanging the code inside NumPy's functions.

Rebinding their names would miss every earlier `from numpy.fft import fft`, make those references
unpicklable, and break the libraries whose `__array_function__` knows a function by its identity.
"""

from __future__ import annotations

import functools
import inspect
from types import CodeType, FunctionType

from . import _children, _fork, _numpy_calls
from ._numpy_own import DISPATCHERS, UNPATCHED

_patches: set[NumpyPatch] = set()
_lock = _fork.make_lock()


@functools.cache
def _prepared(name: str) -> tuple[FunctionType, CodeType]:
    """The function that NumPy calls once no array has overridden it, and its code for Gyre."""
    function = inspect.unwrap(DISPATCHERS[name])
    if not getattr(function, "__globals__", {}).get("__name__", "").startswith("numpy.fft"):
        raise RuntimeError(
            f"cannot patch numpy.fft.{name}, which has been replaced by {function!r}"
        )
    # The code runs among NumPy's globals. The name stays, for calls in flight at a restore.
    function.__globals__["_gyrefft"] = _numpy_calls
    parameters = ", ".join(inspect.signature(function).parameters)
    target = "along_axis" if name.endswith("fft") else "along_axes"
    source = f"def {name}({parameters}): return _gyrefft.{target}({name!r}, {parameters})"
    definitions: dict[str, FunctionType] = {}
    exec(compile(source, "<gyrefft.patch_numpy>", "exec"), definitions)
    return function, definitions[name].__code__


class NumpyPatch:
    """What `patch_numpy` returns. Gyre stays behind `numpy.fft` until all are restored."""

    def restore(self) -> None:
        """Ends this patch. A second call does nothing."""
        with _lock:
            _patches.discard(self)
            if not _patches:
                for name, unpatched in UNPATCHED.items():
                    _prepared(name)[0].__code__ = unpatched.__code__
                _children.stop_repeating(patch_numpy)

    def __enter__(self) -> NumpyPatch:
        return self

    def __exit__(self, *exception: object) -> None:
        self.restore()


def patch_numpy() -> NumpyPatch:
    """Makes `numpy.fft` compute with Gyre from now on, however its functions were imported.

    This holds for all threads, and for the processes that `multiprocessing` starts meanwhile. It
    ends with the `with` block that is given the result, or with the result's `restore()`.
    """
    patch = NumpyPatch()
    with _lock:
        # All are checked before one changes.
        for function, code in [_prepared(name) for name in DISPATCHERS]:
            function.__code__ = code
        _patches.add(patch)
        _children.start_repeating(patch_numpy)
    return patch
