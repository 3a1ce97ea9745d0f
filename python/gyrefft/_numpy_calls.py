"""Turns calls of `numpy.fft` into the package's, with the installed NumPy's types and layouts.

What Gyre refuses goes to NumPy, which computes it or raises its own exception.
"""

import functools
import warnings
from collections.abc import Callable
from operator import index
from typing import Any, NamedTuple

import numpy as np
from numpy import ndarray

from . import _calls, _numpy_own
from ._host import Array
from ._job import FFT, FOURIER, IFFT, Job, Norm, Operation, Shape, job_along_axes, job_along_axis
from ._numpy_own import IS_NUMPY_2, overrides_numpy

_OPERATIONS = {name: FOURIER[name.rstrip("2n")] for name in _numpy_own.DISPATCHERS}
_REFUSALS = (TypeError, ValueError, IndexError)

# Type codes. NumPy 2 has rules of its own for float16, and NumPy 1 computes all in double.
_TYPES_AS_THEY_ARE = "dDfF?bBhHiIlLqQ" if IS_NUMPY_2 else "dD?bBhHiIlLqQ"
_WIDER_TYPES = {} if IS_NUMPY_2 else {"e": "d", "f": "d", "F": "D"}

# NumPy rounds alike in every layout, while Gyre plans for each. Up to this many elements, copies to
# and from C order give that for little. For large arrays they would take longer than the transform.
_MOST_ELEMENTS_TO_PACK = 4096

_RFFTN_GOES_BACKWARD = _numpy_own.VERSION >= "2.1.2"


class _Step(NamedTuple):
    """One of the 1-D transforms by which NumPy defines a transform along several axes."""

    operation: Operation
    n: int | None
    axis: int


def _for_gyre(a: Array, out: Any) -> Array:
    if not (out is None or isinstance(out, ndarray)):
        raise TypeError("out is not a NumPy array")
    if a.dtype.char in _TYPES_AS_THEY_ARE:
        return a
    if a.dtype.char not in _WIDER_TYPES:
        raise TypeError(f"{a.dtype} is left to NumPy")
    return a.astype(_WIDER_TYPES[a.dtype.char])


def _new_result(job: Job, a: Array, last_axis: int) -> Array | None:
    """NumPy 2 keeps the input's memory order, and NumPy 1 has its last transform's axis innermost.

    None stands for C order, which the package allocates faster.
    """
    if IS_NUMPY_2:
        return (
            None if a.flags.c_contiguous else np.empty_like(a, job.out_dtype, shape=job.out_shape)
        )
    shape = list(job.out_shape)
    shape[last_axis], shape[-1] = shape[-1], shape[last_axis]
    return np.empty(shape, job.out_dtype).swapaxes(last_axis, -1)


def _run(
    call: Callable[..., Array],
    operation: Operation,
    a: Array,
    lengths: Any,
    axes: Any,
    norm: Norm,
    out: Array | None,
) -> Array:
    if (
        out is None
        or a.size > _MOST_ELEMENTS_TO_PACK
        or (a.flags.c_contiguous and out.flags.c_contiguous)
    ):
        return call(operation, a, lengths, axes, norm, False, None, None, out)
    return _numpy_own.fill(out, _run(call, operation, a.copy(), lengths, axes, norm, None))


def _run_step(operation: Operation, n: Any, axis: Any, a: Array, norm: Norm, out: Any) -> Array:
    if out is None:
        n, axis = None if n is None else index(n), index(axis)
        out = _new_result(job_along_axis(operation, a.dtype, a.shape, n, axis, norm), a, axis)
    return _run(_calls.along_axis, operation, a, n, axis, norm, out)


def along_axis(
    name: str, a: Any, n: Any, axis: Any, norm: Norm, out: Any = None, dispatches: bool = False
) -> Array:
    if type(a) is not ndarray or out is not None:
        if dispatches and (overrides_numpy(a) or overrides_numpy(out)):
            return _numpy_own.dispatch(name, a, n=n, axis=axis, norm=norm, out=out)
        a = np.asarray(a)
    try:
        if (
            out is None
            and a.dtype.char in _TYPES_AS_THEY_ARE
            and (a.ndim == 1 or (IS_NUMPY_2 and a.flags.c_contiguous))
        ):
            return _calls.along_axis(_OPERATIONS[name], a, n, axis, norm, False, None, None, None)
        return _run_step(_OPERATIONS[name], n, axis, _for_gyre(a, out), norm, out)
    except _REFUSALS:
        pass  # leaving the handler keeps Gyre's refusal out of NumPy's traceback
    return _numpy_own.compute(name, a, n, axis, norm, out)


class _Recipe(NamedTuple):
    steps: tuple[_Step, ...]
    # All steps at once, unless an axis is repeated or a length is left to its step.
    job: Job | None
    s: Shape | None
    axes: Shape


def _ordered(steps: list[_Step], operation: Operation) -> tuple[_Step, ...]:
    """As NumPy takes them, which matters where an axis is repeated."""
    *others, last = steps
    last = last._replace(operation=operation)
    if operation.family == "c2r":
        return *others, last
    is_backward = operation.family == "c2c" or _RFFTN_GOES_BACKWARD
    return last, *(others[::-1] if is_backward else others)


@functools.lru_cache(maxsize=1024)
def _recipe(
    operation: Operation,
    dtype: np.dtype[Any],
    shape: Shape,
    s: tuple[int | None, ...] | None,
    axes: Shape | None,
    norm: Norm,
) -> _Recipe:
    named_axes = range(-len(shape if s is None else s), 0) if axes is None else axes
    axes = tuple(range(len(shape))[axis] for axis in named_axes)
    lengths: list[int | None]
    if s is None:
        lengths = [shape[axis] for axis in axes]
        if operation.family == "c2r":
            lengths[-1] = 2 * (shape[axes[-1]] - 1)
    else:
        pairs = zip(s, axes, strict=True)
        lengths = [shape[axis] if n == -1 and IS_NUMPY_2 else n for n, axis in pairs]
    known = tuple(n for n in lengths if n is not None)
    if any(n < 1 for n in known):
        raise ValueError(f"the lengths are {lengths}")
    whole = IFFT if operation.inverse else FFT
    steps = _ordered([_Step(whole, *pair) for pair in zip(lengths, axes, strict=True)], operation)
    if len(set(axes)) < len(axes) or None in lengths:
        return _Recipe(steps, None, None, axes)
    # Without lengths, the shortcut of `_calls` serves all shapes.
    given = None if s is None else known
    return _Recipe(steps, job_along_axes(operation, dtype, shape, given, axes, norm), given, axes)


def _warn_if_deprecated(s: tuple[int | None, ...], axes: Shape | None) -> None:
    messages = []
    if axes is None:
        messages.append("`axes` should not be `None` if `s` is given: name an axis for each length")
    if None in s:
        messages.append("Passing an array containing `None` values to `s`: give every length")
    for message in messages:
        warnings.warn(f"{message} (deprecated in NumPy 2.0)", DeprecationWarning, stacklevel=4)


def _follow(recipe: _Recipe, a: Array, norm: Norm, out: Any) -> Array:
    steps, job, s, axes = recipe
    if job is None:
        for step in steps[:-1]:
            a = _run_step(*step, a, norm, None)
        return _run_step(*steps[-1], a, norm, out)
    if out is None:
        out = _new_result(job, a, steps[-1].axis)
    return _run(_calls.along_axes, job.operation, a, s, axes, norm, out)


def along_axes(
    name: str, a: Any, s: Any, axes: Any, norm: Norm, out: Any = None, dispatches: bool = False
) -> Array:
    if type(a) is not ndarray or out is not None:
        if dispatches and (overrides_numpy(a) or overrides_numpy(out)):
            return _numpy_own.dispatch(name, a, s=s, axes=axes, norm=norm, out=out)
        a = np.asarray(a)
    try:
        x = _for_gyre(a, out)
        s = None if s is None else tuple([None if n is None else index(n) for n in s])
        axes = None if axes is None else tuple(map(index, axes))
        result = _follow(_recipe(_OPERATIONS[name], x.dtype, x.shape, s, axes, norm), x, norm, out)
    except _REFUSALS:
        pass
    else:
        if s is not None and IS_NUMPY_2:
            _warn_if_deprecated(s, axes)
        return result
    return _numpy_own.compute(name, a, s, axes, norm, out)
